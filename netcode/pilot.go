package netcode

import (
	"time"

	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

const tickLength = time.Second / physics.TickRate

// Steer sets the axes, each from -1 to 1, which hold until the next call. They
// are relative to the gaze; for a driver they are throttle and steering.
func (c *Client) Steer(forward, right float32) {
	c.pilot.next.Forward, c.pilot.next.Right = forward, right
}

// Handbrake pulls or releases the handbrake, which holds like the axes.
func (c *Client) Handbrake(on bool) { c.pilot.next.Handbrake = on }

// Look turns the gaze by some radians: left and up are positive. The gaze also
// turns with whatever carries the traveler; [View] has the result.
func (c *Client) Look(yaw, pitch float32) {
	gaze := &c.pilot.next.Gaze
	gaze.Yaw += yaw
	gaze.Pitch += pitch
	c.pilot.next = c.pilot.next.Clamped()
}

// Press presses buttons, once, however short the tap was.
func (c *Client) Press(buttons sim.Buttons) {
	if c.entered {
		c.pilot.next.Buttons |= buttons
	}
}

// pilot turns the controls into one input a tick, whatever the frame rate.
type pilot struct {
	next     sim.Input
	due      time.Duration
	packet   protocol.Inputs
	unsent   int
	datagram []byte
}

func (p *pilot) update(now time.Duration, ack protocol.Ack, link Link) {
	// After a stall, the ticks that were missed are not worth saying.
	if p.packet.Newest == 0 || now-p.due >= protocol.Redundancy*tickLength {
		p.due = now
	}
	for ; p.due <= now; p.due += tickLength {
		p.record()
		if p.unsent == protocol.TicksPerDatagram {
			p.packet.Ack, p.unsent = ack, 0
			p.datagram = p.packet.Append(p.datagram[:0])
			link.SendDatagram(p.datagram)
		}
	}
}

func (p *pilot) record() {
	packet := &p.packet
	if packet.Count == protocol.Redundancy {
		copy(packet.Recent[:], packet.Recent[1:])
		packet.Count--
	}
	packet.Recent[packet.Count] = p.next
	packet.Count++
	packet.Newest++
	p.unsent++
	p.next.Buttons = 0
}
