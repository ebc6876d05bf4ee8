package bots

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

func TestP99IsByRankAcrossBots(t *testing.T) {
	var odd, all histogram
	if all.p99() != nil {
		t.Error("no readings have a p99")
	}
	for i := 1; i < 600; i += 2 {
		odd.add(float32(i), 1)
		all.add(float32(i+1), 1)
	}
	if all.merge(odd); *all.p99() != 594 {
		t.Errorf("got %v, want the 594th smallest", *all.p99())
	}
}

func TestOnlyWalkersCountAsStale(t *testing.T) {
	walking := physics.Vec3{X: 4}
	// Each has an update with every so many snapshots.
	others := []struct {
		every    int
		distance float32
		kind     sim.Kind
		state    netcode.State
	}{
		{9, 0, sim.KindTraveler, netcode.State{Velocity: walking}}, // The bot itself.
		{1, 5, sim.KindTraveler, netcode.State{Velocity: walking}},
		{3, 20, sim.KindTraveler, netcode.State{Velocity: walking}},
		{6, 50, sim.KindTraveler, netcode.State{Velocity: walking}},
		{20, 3, sim.KindTraveler, netcode.State{}},
		{20, 60, sim.KindTraveler, netcode.State{Velocity: walking, Support: 9}},
		{20, 70, sim.KindScenery, netcode.State{Velocity: walking}},
	}
	view := &netcode.View{}
	for i, o := range others {
		o.state.Pose.Position.X = o.distance
		view.Things = append(view.Things, netcode.Thing{Description: &netcode.Description{Serial: uint32(i), Kind: o.kind}, State: o.state})
	}
	view.Self = &view.Things[0]
	var f freshness
	for snapshot := range 61 {
		ages := map[uint32]time.Duration{}
		for i, o := range others {
			ages[uint32(i)] = time.Duration(snapshot%o.every) * snapshotEvery
		}
		f.note(func(yield func(uint32, time.Duration) bool) {
			for _, serial := range slices.Sorted(maps.Keys(ages)) {
				yield(serial, ages[serial])
			}
		}, view)
	}
	if near, far := *f.nearbyMs.p99(), *f.farthestMs.p99(); near < 33 || near > 34 || far < 199 || far > 200 {
		t.Errorf("nearby %v ms and farthest %v ms, want 33 and 200", near, far)
	}
}

type countingLink struct{ stream, datagrams int }

func (c *countingLink) SendStream([]byte)   { c.stream++ }
func (c *countingLink) SendDatagram([]byte) { c.datagrams++ }

func TestABadLinkLosesOnlyWhatItsTransportCan(t *testing.T) {
	for _, kind := range []transport.Kind{transport.WebTransport, transport.WebSocket} {
		var now time.Duration
		var out, in countingLink
		link := newBadLink(&out, kind, lossy.Conditions{Delay: time.Second, Loss: 0.2}, 1, func() time.Duration { return now })
		for range 1000 {
			link.SendStream(nil)
			link.SendDatagram(nil)
			link.streamIn.Send(nil, now)
			link.datagramsIn.Send(nil, now)
		}
		if wait := link.deliver(in.SendStream, in.SendDatagram); wait != time.Second || in != out || in != (countingLink{}) {
			t.Errorf("%s: at once, %+v came and %+v went, and the wait is %v", kind, in, out, wait)
		}
		now = 3 * time.Second
		link.deliver(in.SendStream, in.SendDatagram)
		for _, got := range []countingLink{in, out} {
			fifthLost := got.datagrams > 750 && got.datagrams < 850
			if got.stream != 1000 || kind == transport.WebSocket && got.datagrams != 1000 || kind == transport.WebTransport && !fifthLost {
				t.Errorf("%s: %+v of 1000 arrived", kind, got)
			}
		}
	}
}

func TestAStuckCartBacksAwayAndThenGoesOn(t *testing.T) {
	var d driver
	cart := &netcode.Thing{State: netcode.State{Pose: physics.Pose{Rotation: physics.IdentityQuat()}}}
	var throttles []float32
	for now := time.Second; now < 5*time.Second; now += steerEvery {
		throttle, right := d.axes(cart, 0.5, now)
		if throttles = append(throttles, throttle); throttle > 0 && right >= 0 {
			t.Fatalf("steered %v for a heading to the left", right)
		}
	}
	if got := slices.Compact(throttles); !slices.Equal(got, []float32{1, -1, 1}) {
		t.Errorf("the throttle went %v", got)
	}
}
