package netcode_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// fidget changes a player's keys about three times a second, and keeps their mouse moving.
func (p *player) fidget(buttons sim.Buttons) {
	random := rand.New(rand.NewPCG(7, 7))
	p.steer = func() {
		if p.Look(0.02*random.Float32(), 0); random.IntN(20) == 0 {
			p.Steer([...]float32{1, 1, 1, 0, -1}[random.IntN(5)], float32(random.IntN(3)-1))
		}
		if random.IntN(120) == 0 && buttons != 0 {
			p.Press(buttons)
		}
	}
}

func TestInputShowsOnTheNextFrame(t *testing.T) {
	for _, fps := range []float64{30, 60, 144, 240} {
		r := newRig(t, 0)
		p := r.join(phone, 0, 0, 0)
		p.fps, p.frame = fps, func(*netcode.View) {}
		r.run(3 * time.Second)
		nextFrame := func() physics.Vec3 {
			before := p.view().Self.Pose.Position
			r.run(p.due - r.now)
			return p.view().Self.Pose.Position.Sub(before)
		}
		for range 10 {
			nextFrame()
			p.Steer(1, 0)
			if step := -nextFrame().Z * float32(fps); step < 3.5 || step > 4.5 {
				t.Fatalf("at %v frames a second, the frame after a key moved at %v m/s", fps, step)
			}
			r.run(337 * time.Millisecond)
			r.run(p.due - r.now)
			p.Steer(0, 0)
			if step := nextFrame().Length(); step > 0.005 {
				t.Fatalf("at %v frames a second, the frame after its release moved %v m", fps, step)
			}
			r.run(611 * time.Millisecond)
		}
		p.Press(sim.Jump)
		if rise := nextFrame().Y; rise <= 0 {
			t.Errorf("at %v frames a second, the frame after a jump rose %v m", fps, rise)
		}
	}
}

func TestALoneWalkerIsHardlyCorrected(t *testing.T) {
	r := newRig(t, 0, level.Object{ID: "step", Box: physics.Vec3{X: 12, Y: 0.3, Z: 12}, Pose: at(0, 0.15, -9), Friction: 0.6})
	p := r.join(phone, 0, 0, 0)
	r.run(3 * time.Second)
	p.fidget(sim.Jump)
	corrections := p.corrections()
	r.run(time.Minute)
	if p.expectNoDesync(); corrections(99) > 0.02 || corrections(90) > 0 || p.Stats().Predicted != 1 {
		t.Errorf("p90 %v m, p99 %v m, with %+v", corrections(90), corrections(99), p.Stats())
	}
}

func TestALoneDriverIsHardlyCorrectedEvenWithCargoAndATrailer(t *testing.T) {
	cargo := level.Object{ID: "cargo", Box: physics.Vec3{X: 0.5, Y: 0.5, Z: 0.5}, Mass: 20, Friction: 1, Pose: at(2, 1.05, 0.5)}
	trailer := cart("trailer", 2, 4.6, 1)
	trailer.Vehicle.Drive, trailer.Vehicle.Seats, trailer.Mass = level.Towed, nil, 100
	trailer.Joint = &level.Joint{Type: level.Ball, To: "cart", Own: at(0, 0, -2.3), Other: at(0, 0, 2.3)}
	for predicted, load := range map[int][]level.Object{2: nil, 4: {cargo, trailer}} {
		r := newRig(t, 0, append(load, cart("cart", 2, 0, 9))...)
		p := r.join(phone, 0, 0, -1)
		r.board(p)
		p.fidget(0)
		corrections, most := p.corrections(), 0
		p.frame = func(*netcode.View) { most = max(most, p.Stats().Predicted) }
		r.run(time.Minute)
		if p.expectNoDesync(); corrections(99) > 0.02 || most != predicted {
			t.Errorf("p99 %v m, with up to %d things of %d", corrections(99), most, predicted)
		}
	}
}

func TestAWalkerPushesARestingCrateWithoutWaitingForTheServer(t *testing.T) {
	r := newRig(t, 0, level.Object{ID: "crate", Box: physics.Vec3{X: 1, Y: 1, Z: 1}, Mass: 10, Friction: 0.3, Pose: at(0, 0.5, -20)})
	p := r.join(phone, 0, 0, 0)
	crate, serial := r.thing("crate")
	r.run(3 * time.Second)
	p.Steer(1, 0)
	corrections, foreseen := p.corrections(), false
	p.frame = func(v *netcode.View) {
		z := v.Thing(serial).Pose.Position.Z
		if foreseen = foreseen || z < -20.05 && r.state.Motions.Get(crate).Asleep; v.Self.Pose.Position.Z-z < 0.75 {
			t.Fatalf("the traveler is drawn at %v, inside the crate at %v", v.Self.Pose.Position.Z, z)
		}
	}
	if r.run(7 * time.Second); !foreseen || corrections(100) > 0.02 {
		t.Errorf("foreseen: %v, with corrections up to %v m", foreseen, corrections(100))
	}
}

func TestCollidingCartsNeitherOverlapNorJumpOnScreen(t *testing.T) {
	oncoming := cart("b", 2.5, -40, 8)
	oncoming.Pose.Rotation = physics.QuatFromYaw(math.Pi)
	r := newRig(t, 0, cart("a", 2, 0, 8), oncoming)
	a, b := r.join(phone, 0, 0, 0), r.join(phone, 0.5, 0, -40)
	r.board(a)
	r.board(b)
	a.Steer(1, 0)
	b.Steer(1, 0)
	_, own := r.thing("a")
	_, other := r.thing("b")
	corrections, nearest, last := a.corrections(), float32(40), a.view().Thing(other).Pose.Position
	a.frame = func(v *netcode.View) {
		position := v.Thing(other).Pose.Position
		if speed := position.Sub(last).Length() * 60; speed > 18 {
			t.Fatalf("the other cart is drawn moving at %v m/s", speed)
		}
		nearest, last = min(nearest, position.Sub(v.Thing(own).Pose.Position).Length()), position
	}
	if r.run(6 * time.Second); nearest < 3.5 || nearest > 3.8 || corrections(100) > 0.1 {
		t.Errorf("the carts came within %v m, with corrections up to %v m", nearest, corrections(100))
	}
}

func TestARiderStandsStillOnAnotherPlayersDeck(t *testing.T) {
	link := lossy.Conditions{Delay: 75 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.02}
	r := newRig(t, 0, cart("cart", 2, 0, 6))
	driver, rider, onlooker := r.join(link, 0, 0, -1), r.join(link, 2.3, 1, 0.8), r.join(link, 30, 0, 0)
	r.board(driver)
	_, deck := r.thing("cart")
	random := rand.New(rand.NewPCG(3, 3))
	driver.steer = func() {
		if random.IntN(40) == 0 {
			driver.Steer(1, float32(random.IntN(3)-1)/2)
		}
	}
	var drift [3]float32
	for i, p := range []*player{rider, driver, onlooker} {
		onDeck := func(v *netcode.View) physics.Vec3 {
			return v.Thing(deck).Pose.ApplyInverse(v.Thing(r.state.SerialOf(rider.self)).Pose.Position)
		}
		first := onDeck(p.view())
		p.frame = func(v *netcode.View) { drift[i] = max(drift[i], onDeck(v).Sub(first).Length()) }
	}
	if r.run(20 * time.Second); max(drift[0], drift[1], drift[2]) > 0.02 || rider.motion().Velocity.Length() < 5.5 {
		t.Errorf("at %v m/s the rider drifts by %v m for themselves, the driver and an onlooker", rider.motion().Velocity.Length(), drift)
	}

	// A jump is drawn from the deck too, though the driver sees it late and the deck early.
	driver.steer, drift = nil, [3]float32{}
	driver.Steer(1, 0)
	r.run(2 * time.Second)
	rider.Press(sim.Jump)
	if r.run(2 * time.Second); drift[1] < 1.1 || drift[1] > 1.35 {
		t.Errorf("the driver saw a jump of 1.27 m reach %v m", drift[1])
	}
}

func TestALiftIsPredictedWithItsRider(t *testing.T) {
	lift := level.Object{ID: "lift", Box: physics.Vec3{X: 6, Y: 0.2, Z: 6}, Pose: at(0, 0.1, 0), Friction: 0.6, Path: &level.Path{To: physics.Vec3{X: 9, Y: 6}, Seconds: 3}}
	r := newRig(t, 0, lift)
	p := r.join(phone, 0, 0.3, 0)
	r.run(3 * time.Second)
	corrections := p.corrections()
	p.frame = func(v *netcode.View) {
		if height := v.Self.Pose.Position.Y - v.Things[0].Pose.Position.Y; math.Abs(float64(height)-0.1) > 0.01 {
			t.Fatalf("the traveler is drawn %v m above the lift's centre", height)
		}
	}
	if r.run(12 * time.Second); corrections(99) > 0.001 {
		t.Errorf("p99 %v m", corrections(99))
	}
}

func TestACorrectionFadesAndATeleportCuts(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(phone, 0, 0, 0)
	p.frame = func(*netcode.View) {}
	r.run(2 * time.Second)
	for pushes, want := range map[int][2]float32{2: {0.01, 0.03}, 60: {3.9, 4.1}} {
		var longest float32
		last := p.view().Self.Pose.Position
		p.frame = func(v *netcode.View) {
			longest, last = max(longest, v.Self.Pose.Position.Sub(last).Length()), v.Self.Pose.Position
		}
		// The server walks the traveler against the client's wishes.
		for range pushes {
			r.state.SetInput(p.self, sim.Input{Forward: 1})
			r.state.Step()
		}
		r.run(2 * time.Second)
		if p.expectAgreement(); longest < want[0] || longest > want[1] {
			t.Errorf("after a push of %d ticks, the longest step on screen was %v m", pushes, longest)
		}
	}
}

func TestASeatIsTakenAtOnceAndOnlyAsThePlayerSawIt(t *testing.T) {
	r := newRig(t, 0, cart("cart", 2, 0, 6))
	p := r.join(phone, 0, 0, -1)
	r.run(3 * time.Second)
	p.Press(sim.Interact)
	if r.run(2 * tickLength); p.view().Self.Vehicle == 0 || r.state.Seats.Has(p.self) {
		t.Error("the seat was not foreseen")
	}

	r = newRig(t, 0, cart("cart", 2, 0, 6))
	impatient := r.watch(phone, 0, 0, -1)
	r.run(3 * time.Second)
	for range 2 {
		impatient.Press(sim.Interact)
		r.run(60 * time.Millisecond)
	}
	if r.run(time.Second); !r.state.Seats.Has(impatient.self) {
		t.Error("a second press, made before the first had shown, undid it")
	}
}

func TestAnItemInReachIsNotMistakenForBoarding(t *testing.T) {
	lantern := level.Object{ID: "lantern", Pose: at(-0.5, 0.5, -1), Item: &level.Item{Slot: "hand"}}
	r := newRig(t, 0, cart("cart", 2, 0, 6), lantern)
	p := r.join(phone, 0, 0, -1)
	r.run(3 * time.Second)
	p.Press(sim.Interact)
	if r.run(2 * tickLength); p.view().Self.Vehicle != 0 {
		t.Error("the client boarded, where the server takes the item")
	}
	r.run(time.Second)
	item, _ := r.thing("lantern")
	r.state.Give(item, p.self)
	r.run(time.Second)
	p.Press(sim.Interact)
	if r.run(2 * tickLength); p.view().Self.Vehicle == 0 {
		t.Error("with the item in hand, the client did not board")
	}
}
