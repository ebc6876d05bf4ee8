package netcode

import (
	"errors"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

// ReceiveStream takes the next bytes of the control stream, cut anywhere.
func (c *Client) ReceiveStream(data []byte) {
	if c.link == nil {
		return
	}
	c.stream, c.stats.BytesReceived = append(c.stream, data...), c.stats.BytesReceived+len(data)
	for c.link != nil {
		message, rest, err := protocol.NextMessage(c.stream, protocol.MaxServerFrame)
		if err == nil && message == nil {
			return
		}
		c.stream = rest
		if err == nil {
			err = c.handle(message)
		}
		c.closeOn(err)
	}
}

var (
	errNoRoom  = errors.New("news of a room came before any room")
	errNoVista = errors.New("news came of a room that is not in view")
)

func (c *Client) handle(message protocol.Message) error {
	switch m := message.(type) {
	case protocol.Enter:
		if m.Rules != c.book().Digest() {
			c.close(Closed{Reason: "The room runs other rules than this client's, as its server is of another build.", Retry: true})
			return nil
		}
		c.enter(m)
	case protocol.Roster, protocol.Heartbeat, protocol.Outlook, protocol.Sights, protocol.Ground, protocol.Commons, protocol.Revised, protocol.Redefined:
		if !c.entered {
			return errNoRoom
		}
		return c.hearOfRoom(message)
	case protocol.Notice:
		c.emit(Notice{Text: m.Text})
	case protocol.Heard:
		c.emit(Chat{Person{Key: m.Key, Name: m.Name}, m.Text})
	case protocol.Effect:
		c.emit(effectOf(m))
	case protocol.Show:
		c.hearShow(m)
	case protocol.Said:
		c.emit(Message{rules.Envelope(m)})
	case protocol.Underway:
		c.excused = c.stats.Silence
	case protocol.Status:
		c.hearStatus(m)
	case protocol.Listing:
		c.emit(Listing(m))
	case protocol.Purse:
		c.purse = Purse(m)
		c.emit(c.purse)
	case protocol.Goodbye:
		c.close(Closed(m))
	default:
		return fmt.Errorf("unexpected message %T", m)
	}
	return nil
}

func (c *Client) hearOfRoom(message protocol.Message) error {
	switch m := message.(type) {
	case protocol.Roster:
		if err := c.replica.takeRoster(m, c.emit); err != nil {
			return err
		}
		return c.arrive()
	case protocol.Heartbeat:
		c.hearHeartbeat(&m)
	case protocol.Revised:
		c.hearRevised(m)
	case protocol.Redefined:
		return c.hearRedefined(m)
	case protocol.Outlook:
		c.replica.takeOutlook(m)
		c.stock()
	case protocol.Ground:
		if err := c.replica.takeGround(m); err != nil {
			return err
		}
		c.stock()
	case protocol.Commons:
		return c.replica.takeCommons(m.Components)
	case protocol.Sights:
		return c.replica.takeSights(m)
	}
	return nil
}

func (c *Client) enter(m protocol.Enter) {
	crossed := c.entered && c.replica.Room != m.Room
	if c.shown != c.replica {
		c.show() // It was left before it was ready.
	}
	c.replica, c.entered, c.doubting, c.stats.Silence = newReplica(m, c.config.Rules), true, false, 0
	if c.arrival.since = c.updated; c.shown == nil {
		c.show()
	}
	c.emit(Entered{Room: m.Room, Title: m.Title, Release: m.World.Release, Self: m.Self, Crossed: crossed})
	for _, release := range c.library.failed {
		c.command(protocol.ReportFailed, release, "")
	}
	c.stock()
}

func (c *Client) hearHeartbeat(beat *protocol.Heartbeat) {
	p := c.replica
	c.stats.TickTime, c.doubting = beat.TickTime, false
	c.hearRevised(protocol.Revised{World: beat.World})
	if doubt, wrong := p.audit(beat); wrong {
		c.doubt(doubt)
	}
}

// doubt asks to start afresh. The answer may be lost with a room, so each heartbeat allows another.
func (c *Client) doubt(doubt protocol.Doubt) {
	if !c.doubting {
		c.doubting = true
		c.stats.Desyncs++
		c.send(doubt)
	}
}

// ReceiveDatagram takes a datagram. It reports whether that was a fresh snapshot, as opposed
// to one overtaken by another or left over from the last room, or a glimpse through a window.
func (c *Client) ReceiveDatagram(datagram []byte, now time.Duration) bool {
	if c.link == nil || !c.entered {
		return false
	}
	c.stats.BytesReceived += len(datagram)
	if len(datagram) > 0 && datagram[0]&protocol.GlimpseBit != 0 {
		c.closeOn(c.replica.takeGlimpse(datagram, now))
		return false
	}
	fresh, err := c.applySnapshot(datagram, now)
	c.closeOn(err)
	return fresh && err == nil
}

func (c *Client) applySnapshot(datagram []byte, now time.Duration) (fresh bool, err error) {
	p, r := c.replica, wire.NewReader(datagram)
	header, last := protocol.ReadHeader(&r), p.snapshots.header.Capture
	if r.Err() != nil || len(datagram) > protocol.MaxSnapshot {
		return false, protocol.ErrMalformed
	}
	if header.Era != p.Era || header.Capture <= last {
		return false, nil
	}
	updates, sound, err := p.snapshots.read(&header, r.Take(r.Len()), p.coder)
	if !sound {
		if err == nil {
			c.doubt(p.doubtOfSnapshot(header.Capture, updates))
		}
		return false, err
	}
	p.overlay.current = false
	if err := p.update(updates, header.Capture); err != nil {
		return false, err
	}
	if self := p.entities.BySerial(p.Self); !self.IsZero() {
		p.entities.Apply(p.snapshots.private, self, sim.Owner)
		c.faceAsTold(p.entities.Teleports.Get(self))
	}
	p.clock.observe(header.Capture, header.Stride, maxBridgedTicks, now)
	c.stats.noteSnapshot(header.Capture, last)
	if roundTrip, ok := c.pilot.hear(&header, now); ok {
		c.stats.noteRoundTrip(roundTrip)
	}
	if p != c.shown {
		return true, c.arrive()
	}
	if p.predictor != nil {
		correction, err := p.predictor.reconcile()
		c.stats.noteCorrection(correction)
		return true, err
	}
	return true, nil
}
