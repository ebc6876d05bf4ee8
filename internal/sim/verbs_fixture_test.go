package sim_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func at(x, y, z float32) physics.Pose { return physics.Pose{Position: vec(x, y, z)} }

func facing(yaw, x, y, z float32) physics.Pose {
	return physics.Pose{Position: vec(x, y, z), Rotation: physics.QuatFromYaw(yaw)}
}

func kinematic(id string, at physics.Vec3) level.Object {
	o := box(id, vec(3, 0.2, 3), at)
	o.Kinematic = true
	return o
}

func sensor(id string, at physics.Vec3) level.Object {
	o := box(id, vec(4, 4, 4), at)
	o.Sensor = true
	return o
}

func child(id, parent string, at physics.Vec3) level.Object {
	o := box(id, vec(0.4, 0.4, 0.4), at)
	o.Parent = parent
	return o
}

// kit is the templates of a cart with a mast, a flag on that, and a crate on a hitch behind.
func kit() []level.Object {
	tail := crate("tail", vec(0, 0.25, 2.6))
	upright := physics.IdentityQuat()
	tail.Joint = &level.Joint{Type: level.Ball, To: "kit", Own: physics.Pose{Position: vec(0, 0.3, -1), Rotation: upright}, Other: physics.Pose{Position: vec(0, 0, 1.6), Rotation: upright}}
	return []level.Object{child("flag", "mast", vec(0, 2, 1)), cart(func(o *level.Object) { o.ID = "kit" }), child("mast", "kit", vec(0, 0.8, 1)), tail}
}

// behind sees everything some ticks ago.
type behind float32

func (b behind) TicksBehind(ecs.Entity) float32 { return float32(b) }

func (r *room) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *room) spawn(o level.Object) ecs.Entity {
	r.t.Helper()
	e, err := r.Spawn(&o)
	r.must(err)
	return e
}

func (r *room) position(e ecs.Entity) physics.Vec3 {
	r.t.Helper()
	pose, ok := r.PoseOf(e)
	if !ok {
		r.t.Fatal("the thing is not here")
	}
	return pose.Position
}

// restart returns the room that a checkpoint of this one makes, under a level that may have been edited.
func (r *room) restart(edits ...func(*level.Level)) *room {
	r.t.Helper()
	l := *r.blueprint.Level
	l.Objects = slices.Clone(l.Objects)
	for _, edit := range edits {
		edit(&l)
	}
	next := emptyRoom(r.t, r.name, &l, r.Tick)
	next.SetEpoch(int64(r.Tick) + 1)
	next.must(next.Populate(r.checkpoint(), nil))
	return next
}

// cross takes a root's island to another room.
func (r *room) cross(root ecs.Entity, to *room) []ecs.Entity {
	r.t.Helper()
	island := r.Island(root)
	landed, _, err := to.Land(r.records(island), sim.Entry{Way: sim.ByDoorway, Doorway: "arch"})
	r.must(err)
	r.Remove(island)
	return landed
}

// watch steps, and returns the events of a kind or two that came.
func (r *room) watch(ticks int, kinds ...sim.EventKind) (events []sim.Event) {
	for range ticks {
		r.Step()
		for _, e := range r.Events() {
			if slices.Contains(kinds, e.Kind) {
				events = append(events, e)
			}
		}
	}
	return events
}

func refused(t *testing.T, err error, why string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), why) {
		t.Errorf("got %v, want a refusal with %q", err, why)
	}
}

func second[T any](_ T, err error) error { return err }
