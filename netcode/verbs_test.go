package netcode_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) spawn(o level.Object) ecs.Entity {
	r.t.Helper()
	e, err := r.state.Spawn(&o)
	r.must(err)
	return e
}

func facing(yaw, x, y, z float32) physics.Pose {
	return physics.Pose{Position: physics.Vec3{X: x, Y: y, Z: z}, Rotation: physics.QuatFromYaw(yaw)}
}

func (p *player) expectYaw(want float32) {
	p.rig.t.Helper()
	own, rooms := p.view().Gaze.Yaw, p.rig.state.Gazes.Get(p.self).Yaw
	if math.Abs(float64(own-want)) > 0.01 || math.Abs(float64(rooms-want)) > 0.01 {
		p.rig.t.Errorf("the player faces %v, and in the room %v, want %v", own, rooms, want)
	}
}

func TestEvenAShortTeleportIsACutAndNoCorrection(t *testing.T) {
	r := newRig(t, 0)
	moved, other := r.join(phone, 0, 0, 0), r.join(phone, 5, 0, 0)
	serial, arrived := r.state.SerialOf(moved.self), map[*player]bool{}
	r.run(2 * time.Second)
	for _, p := range r.players {
		p.frame = func(v *netcode.View) {
			x := v.Thing(serial).Pose.Position.X
			if x > 0.01 && x < 0.99 || arrived[p] && x < 0.99 {
				t.Fatalf("the traveler is drawn on the way, at %v", x)
			}
			arrived[p] = x > 0.5
		}
	}
	r.run(time.Second)
	corrections := moved.corrections()
	r.must(r.state.Teleport(moved.self, physics.Pose{Position: physics.Vec3{X: 1}}))
	if r.run(time.Second); !arrived[moved] || !arrived[other] || corrections(100) > 0.02 {
		t.Errorf("it shows to the player: %v, and to another: %v, with a correction of %v m", arrived[moved], arrived[other], corrections(100))
	}
}

func TestATeleportTurnsItsPlayerOnce(t *testing.T) {
	r := newRig(t, 1<<32-100)
	p := r.join(phone, 0, 0, 0)
	p.frame = func(*netcode.View) {}
	r.must(r.state.Teleport(p.self, facing(1, 9, 0, 0))) // As a game does when they join.
	r.run(time.Second)
	p.expectYaw(1)

	p.Look(0.5, 0)
	r.must(r.state.Teleport(p.self, physics.Pose{}))
	r.run(time.Second)
	p.expectYaw(1.5)

	r.must(r.state.Teleport(p.self, facing(-2, 0, 0, 9)))
	r.run(time.Second)
	p.expectYaw(-2)

	p.Look(0.5, 0)
	r.run(time.Second)
	p.viewer = r.broadcaster.Admit(p.session, p.self, p.viewer.Handover)
	r.run(time.Second)
	p.expectYaw(-1.5)
}

func TestAPlayerIsSeatedInASpawnedCartAndDrivesAsPredicted(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(phone, 0, 0, 0)
	p.frame = func(*netcode.View) {}
	r.run(time.Second)
	kart := cart("kart", 30, 0, 8)
	kart.Pose.Rotation = physics.QuatFromYaw(2)
	e := r.spawn(kart)
	r.must(r.state.Seat(p.self, e, 0))
	r.run(2 * time.Second)
	p.expectYaw(2)

	r.must(r.state.Teleport(e, facing(-1, -30, 0.6, 0)))
	r.run(2 * time.Second)
	p.expectYaw(-1)

	corrections := p.corrections()
	p.Steer(1, 0.2)
	r.run(3 * time.Second)
	if p.expectNoDesync(); corrections(99) > 0.02 || p.motion().Velocity.Length() < 5 || p.view().Self.Vehicle != r.state.SerialOf(e) {
		t.Errorf("at %v m/s the corrections' p99 is %v m", p.motion().Velocity.Length(), corrections(99))
	}
}

func TestAWorldsOwnMovementAndAPushArePredicted(t *testing.T) {
	r := newRigOf(t, nil, 0, &level.Level{Movement: &level.Movement{WalkSpeed: 9, JumpSpeed: 7, Gravity: 3}})
	p := r.join(steady, 0, 0, 0)
	r.run(2 * time.Second)
	corrections := p.corrections()
	p.Steer(1, 0)
	r.run(time.Second)
	p.Press(sim.Jump)
	if r.run(2 * time.Second); corrections(100) > 0.002 || p.view().Self.Pose.Position.Y < 7 || p.view().Self.Velocity.Z > -8.9 {
		t.Errorf("the player is corrected by %v m, and is %+v", corrections(100), p.view().Self.State)
	}
	r.must(r.state.Push(p.self, physics.Vec3{Y: 10}))
	r.run(200 * time.Millisecond)
	corrections = p.corrections()
	if r.run(time.Second); corrections(100) > 0.002 || p.view().Self.Velocity.Y < 6 {
		t.Errorf("after a push they are corrected by %v m, and rise at %v m/s", corrections(100), p.view().Self.Velocity.Y)
	}
}

func TestAProjectileIsDrawnAllTheWayToItsWall(t *testing.T) {
	const speed, wall = 60, -20
	r := newRig(t, 0, level.Object{ID: "wall", Box: physics.Vec3{X: 9, Y: 9, Z: 1}, Pose: at(0, 4, wall-0.5)})
	p := r.join(phone, 0, 0, 0)
	p.frame = func(*netcode.View) {}
	r.run(2 * time.Second)
	corrections := p.corrections()
	for range 4 {
		e, err := r.state.Launch(sim.Projectile{From: physics.Vec3{Y: 1}, Velocity: physics.Vec3{Z: -speed}, By: p.self})
		r.must(err)
		serial, drawn := r.state.SerialOf(e), []float32(nil)
		p.frame = func(v *netcode.View) {
			if thing := v.Thing(serial); thing != nil {
				drawn = append(drawn, thing.Pose.Position.Z)
			}
		}
		r.run(time.Second + tickLength)
		if len(drawn) < 12 || math.Abs(float64(drawn[len(drawn)-1]-wall)) > 2*speed*physics.TickSeconds || p.view().Thing(serial) != nil {
			t.Errorf("it is drawn at %v", drawn)
		}
	}
	if p.expectNoDesync(); corrections(100) > 0 {
		t.Errorf("its shooter is corrected by %v m", corrections(100))
	}
}

func TestChildrenAreDrawnOnTheirParentsInEveryFrame(t *testing.T) {
	r := newRig(t, 0)
	small := physics.Vec3{X: 0.2, Y: 0.2, Z: 0.2}
	// The last link is the first thing in the room, so nothing is drawn right by luck of its order.
	var chain [4]ecs.Entity
	for i := range chain {
		chain[i] = r.spawn(level.Object{ID: fmt.Sprint("link", i), Box: small, Pose: at(0, 2, float32(len(chain)-i))})
	}
	bearer, other := r.join(phone, 0, 0, 0), r.join(phone, 5, 0, 0)
	for i, parent := range append(chain[1:], bearer.self) {
		r.must(r.state.SetParent(chain[i], parent))
	}
	r.run(time.Second)
	corrections := bearer.corrections()
	bearer.Steer(1, 0)
	bearer.steer = func() { bearer.Look(0.005, 0) }
	for p, most := range map[*player]float32{bearer: 0.03, other: 0.01} { // A player's own gaze is a tick ahead of their body's.
		p.frame = func(v *netcode.View) {
			head := v.Thing(r.state.SerialOf(bearer.self))
			want := physics.Pose{Position: head.Pose.Position, Rotation: physics.QuatFromYaw(head.Gaze.Yaw)}.Apply(physics.Vec3{Y: 2, Z: 4})
			if got := v.Thing(r.state.SerialOf(chain[0])).Pose.Position; got.Sub(want).Length() > most {
				t.Fatalf("the last link is drawn at %v, want %v", got, want)
			}
		}
	}
	if r.run(3 * time.Second); corrections(90) > 0.002 {
		t.Errorf("the corrections' p90 is %v m", corrections(90))
	}
}

func TestWhatIsSpawnedAndDestroyedComesAndGoes(t *testing.T) {
	r := newRig(t, 0, crates(2, 0)...)
	p := r.join(steady, 0, 0, 0)
	p.frame = func(*netcode.View) {}
	crate, _ := r.thing("crate0")
	r.run(time.Second)
	r.must(r.state.Destroy(crate))
	wall := r.spawn(level.Object{Box: physics.Vec3{X: 9, Y: 3, Z: 1}, Pose: at(0, 1.5, -3)})
	r.spawn(level.Object{Box: physics.Vec3{X: 2, Y: 2, Z: 1}, Pose: at(0, 1, -1), Sensor: true})
	r.run(time.Second)
	corrections := p.corrections()
	p.Steer(1, 0)
	if r.run(2 * time.Second); corrections(100) > 0.002 || p.motion().Position.Z < -2.5 || p.motion().Position.Z > -2 {
		t.Errorf("the player has walked to %v, with corrections of %v m", p.motion().Position, corrections(100))
	}
	r.must(r.state.Destroy(wall))
	r.run(time.Second)
	p.Steer(0, 0)
	r.run(2 * time.Second)
	p.expectAgreement()
	if p.expectNoDesync(); p.motion().Position.Z > -4 {
		t.Errorf("with the wall gone, the player has only come to %v", p.motion().Position)
	}
}
