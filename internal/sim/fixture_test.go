package sim_test

import (
	"cmp"
	"math"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func vec(x, y, z float32) physics.Vec3 { return physics.Vec3{X: x, Y: y, Z: z} }

func box(id string, size, at physics.Vec3) level.Object {
	return level.Object{ID: id, Label: id, Box: size, Pose: physics.Pose{Position: at, Rotation: physics.IdentityQuat()}, Friction: 0.6}
}

func floor() level.Object { return box("floor", vec(400, 1, 400), vec(0, -0.5, 0)) }

func crate(id string, at physics.Vec3) level.Object {
	o := box(id, vec(0.5, 0.5, 0.5), at)
	o.Mass = 10
	return o
}

func lantern(id string, at physics.Vec3) level.Object {
	o := box(id, physics.Vec3{}, at)
	o.Item = &level.Item{Slot: "lantern"}
	return o
}

// cart has two seats, and a deck long enough for cargo behind them.
func cart(changes ...func(*level.Object)) level.Object {
	o := box("cart", vec(1.6, 0.3, 3.2), vec(0, 0.55, 0))
	o.Mass = 200
	o.Vehicle = &level.Vehicle{Speed: 4, Acceleration: 2, Steering: 0.5, Travel: 0.25, Grip: 0.8, EyeHeight: 1.1, Seats: [][2]float32{{0, -1}, {0, -0.2}}}
	for _, change := range changes {
		change(&o)
	}
	return o
}

func arch() level.Doorway {
	return level.Doorway{ID: "arch", Position: vec(0, 0, -20), Width: 4, Height: 3.2, Reach: 4.2}
}

// room is a State with shorthands for tests. Things are known by their ids.
type room struct {
	*sim.State
	t         *testing.T
	name      string
	blueprint *sim.Blueprint
}

func emptyRoom(t *testing.T, name string, l *level.Level, tick uint64) *room {
	t.Helper()
	blueprint, err := sim.NewBlueprint(l)
	if err != nil {
		t.Fatal(err)
	}
	return &room{sim.NewState(blueprint, name, tick), t, name, blueprint}
}

func roomOf(t *testing.T, name string, l *level.Level) *room {
	t.Helper()
	r := emptyRoom(t, name, l, 0)
	if err := r.Populate(nil, nil); err != nil {
		t.Fatal(err)
	}
	return r
}

func newRoom(t *testing.T, objects ...level.Object) *room {
	t.Helper()
	return roomOf(t, "a", &level.Level{ID: "test", Objects: objects, Doorways: []level.Doorway{arch()}})
}

func (r *room) enter(name string, feet physics.Vec3, way sim.Way) ecs.Entity {
	r.t.Helper()
	island, _, err := r.Land([][]byte{sim.NewTraveler(name, name, feet, 0)}, sim.Entry{Way: way})
	if err != nil {
		r.t.Fatal(err)
	}
	return island[0]
}

func (r *room) add(name string, feet physics.Vec3) ecs.Entity {
	return r.enter(name, feet, sim.Exactly)
}

// board adds a traveler beside the cart, and has them press interact.
func (r *room) board(name string) ecs.Entity {
	r.t.Helper()
	e := r.add(name, r.motion(r.object("cart")).Pose().Apply(vec(1.3, -0.3, -0.5)))
	if r.press(e, sim.Interact); !r.Seats.Has(e) {
		r.t.Fatalf("%s did not get a seat", name)
	}
	return e
}

func (r *room) object(id string) ecs.Entity {
	return cmp.Or(r.ByKey(id+"@"+r.name), r.ByKey(id+"#"+r.name))
}

func (r *room) motion(e ecs.Entity) *sim.Motion { return r.Motions.Get(e) }

func (r *room) press(e ecs.Entity, buttons sim.Buttons) { r.hold(e, sim.Input{Buttons: buttons}, 1) }

func (r *room) hold(e ecs.Entity, in sim.Input, ticks int) {
	for range ticks {
		r.SetInput(e, in)
		r.Step()
	}
}

func (r *room) run(ticks int) {
	for range ticks {
		r.Step()
	}
}

func (r *room) records(things []ecs.Entity) (records [][]byte) {
	for _, e := range things {
		records = append(records, r.AppendRecord(nil, e))
	}
	return records
}

func (r *room) checkpoint() (saved []sim.Saved) {
	r.EachResident(func(e ecs.Entity, id *sim.Identity) {
		saved = append(saved, sim.Saved{Record: r.AppendRecord(nil, e), Version: id.Version})
	})
	return saved
}

func (r *room) requested(kind sim.RequestKind) *sim.Request {
	for _, request := range r.Requests() {
		if request.Kind == kind {
			return &request
		}
	}
	return nil
}

func near(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(math.Abs(float64(got-want)) <= float64(tolerance)) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func nearPoint(t *testing.T, what string, got, want physics.Vec3, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Length() <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}
