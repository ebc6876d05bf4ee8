package netcode_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
)

// busyRoom returns a driver with a crate nearby, and the next snapshot and stream that they would get.
func busyRoom(t testing.TB) (p *player, stream, datagram []byte) {
	t.Helper()
	r := newRig(t, 0, append(crates(2, 1), cart("cart", -2, 0, 4))...)
	p = r.join(steady, 0, 0, 0)
	r.run(100 * time.Millisecond)
	p.Press(sim.Interact)
	r.run(200 * time.Millisecond)
	r.add("newcomer", 1, 1, 1)
	r.tick()
	r.tick()
	p.streamDown.Deliver(time.Hour, func(data []byte) { stream = append(stream, data...) })
	p.down.Deliver(time.Hour, func(data []byte) { datagram = bytes.Clone(data) })
	return p, stream, datagram
}

func FuzzClient(f *testing.F) {
	_, stream, datagram := busyRoom(f)
	f.Add(stream, datagram)
	f.Add(protocol.Frame(protocol.Roster{Gone: []uint32{3}}), datagram)
	f.Add(protocol.Frame(protocol.Heartbeat{Checked: true, Capture: 99, Unsettled: []uint32{1}}), datagram)
	f.Add(protocol.Frame(protocol.Enter{Era: datagram[0], Self: 1}), datagram)
	outlook := protocol.Outlook{Openings: []protocol.Opening{{Passage: protocol.Reserved, Room: "b"}}, Vistas: []protocol.Vista{{Number: 1, Room: "b"}}}
	f.Add(append(protocol.Frame(outlook), protocol.Frame(protocol.Sights{Vista: 1})...), []byte{protocol.GlimpseBit | datagram[0], 1, 9, 1, 0})
	f.Fuzz(func(t *testing.T, stream, datagram []byte) {
		p, _, _ := busyRoom(t)
		p.ReceiveStream(stream)
		p.ReceiveDatagram(datagram, p.clock())
		p.Steer(1, 1)
		p.Press(sim.Interact)
		p.rig.run(100 * time.Millisecond)
		for _, thing := range p.view().Things {
			if !thing.Pose.IsFinite() {
				t.Errorf("%s is at %v", thing.Key, thing.Pose)
			}
		}
	})
}

func FuzzSession(f *testing.F) {
	p, _, _ := busyRoom(f)
	_, _, snapshot := busyRoom(f)
	p.up.Deliver(time.Hour, func(datagram []byte) {
		f.Add(protocol.Frame(protocol.Doubt{Era: snapshot[0], Capture: 5, Things: []byte{1, 0}}), datagram)
	})
	f.Fuzz(func(t *testing.T, stream, datagram []byte) {
		p, _, _ := busyRoom(t)
		bystander := p.rig.join(steady, 5, 0, 5)
		p.session.ReceiveStream(stream)
		p.session.Receive(datagram)
		p.rig.run(200 * time.Millisecond)
		if bystander.expectNoDesync(); bystander.Stats().Snapshots < 3 {
			t.Errorf("another player got %+v", bystander.Stats())
		}
	})
}
