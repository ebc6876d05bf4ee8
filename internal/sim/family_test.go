package sim_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestAChildFollowsAVehicleWithoutPushingItOrKeepingItAwake(t *testing.T) {
	plain, r := newRoom(t, floor(), cart()), newRoom(t, floor(), cart(), child("mast", "cart", vec(0, 0.6, 1)), child("flag", "mast", vec(0, 2, 1)))
	for _, r := range []*room{plain, r} {
		r.hold(r.board("driver"), sim.Input{Forward: 1, Right: 0.5}, 120)
	}
	wagon, flag := r.Find("cart"), r.Find("flag")
	nearPoint(t, "the cart", r.position(wagon), plain.position(plain.Find("cart")), 0)
	nearPoint(t, "the flag", r.motion(wagon).Pose().ApplyInverse(r.position(flag)), vec(0, 1.45, 1), 1e-4)
	sent, _ := r.Relative(flag)
	nearPoint(t, "what clients are sent", sent.Position, vec(0, 1.4, 0), 1e-4)
	r.run(400)
	r.Remove([]ecs.Entity{r.ByKey("driver")})
	r.run(200)
	r.TakeChanges()
	if r.Step(); len(r.TakeChanges()) != 0 {
		t.Error("a parked cart's family still changes")
	}
}

func TestASolidChildCarriesATravelerAsAClientPredicts(t *testing.T) {
	wing := child("wing", "hub", vec(4, 1, 0))
	wing.Box = vec(3, 0.2, 3)
	r := newRoom(t, floor(), kinematic("hub", vec(0, 1, 0)), wing)
	ada, p := r.add("ada", vec(4, 1.1, 0)), sim.NewPrediction(r.blueprint, "a")
	r.run(5)
	r.must(r.Move(r.Find("hub"), facing(math.Pi/2, 0, 3, 0), 2))
	for tick := range 150 {
		if tick%20 == 1 {
			r.must(p.Rewind(r.Tick, r.premises(ada, r.Find("wing"), r.Find("hub"))))
		}
		r.Step()
		if p.Step(r.SerialOf(ada), sim.Input{}); tick > 0 {
			nearPoint(t, "the prediction", p.Entities().Motions.Get(p.Entities().ByKey("ada")).Position, r.position(ada), 1e-5)
		}
	}
	nearPoint(t, "the traveler", r.position(ada), vec(0, 3.1, -4), 0.1)
}

func TestACarriedCrateTurnsWithItsTravelerCrossesAndFallsWhenLetGo(t *testing.T) {
	r := newRoom(t, floor(), crate("crate", vec(0, 1, -1)))
	beyond := roomOf(t, "b", &level.Level{Objects: []level.Object{floor()}, Doorways: []level.Doorway{arch()}})
	ada := r.add("ada", vec(0, 0, 0))
	r.must(r.SetParent(r.Find("crate"), ada))
	r.hold(ada, sim.Input{Gaze: sim.Gaze{Yaw: math.Pi / 2}, Looking: true}, 30)
	nearPoint(t, "the crate", r.position(r.Find("crate")), vec(-1, 1, 0), 0.01)

	r = r.restart()
	landed := r.cross(r.ByKey("ada"), beyond)
	beyond.hold(landed[0], sim.Input{Forward: 1}, 30)
	pose, _ := beyond.PoseOf(landed[0])
	nearPoint(t, "the crate beyond", pose.ApplyInverse(beyond.position(landed[1])), vec(0, 1, -1), 0.01)
	beyond.must(beyond.SetParent(landed[1], ecs.Entity{}))
	beyond.run(120)
	near(t, "its height", beyond.position(landed[1]).Y, 0.25, 0.01)
}

func TestAChildIsMovedInItsParentsFrame(t *testing.T) {
	r := newRoom(t, floor(), kinematic("hub", vec(10, 1, 0)), child("arm", "hub", vec(11, 1, 0)))
	r.must(r.Move(r.Find("hub"), facing(math.Pi/2, 10, 1, 0), 0))
	nearPoint(t, "the arm", r.position(r.Find("arm")), vec(10, 1, -1), 1e-5)
	r.must(r.Move(r.Find("arm"), at(3, 0, 0), 0.5))
	r.run(40)
	nearPoint(t, "the arm, moved", r.position(r.Find("arm")), vec(10, 1, -3), 1e-5)
}

func TestChildrenOutliveAnEditOfTheirParentButNotItsRemoval(t *testing.T) {
	r := newRoom(t, floor(), kinematic("hub", vec(10, 1, 0)), child("arm", "hub", vec(11, 1, 0)))
	r.must(r.Move(r.Find("hub"), at(20, 1, 0), 0))
	lamp := r.KeyOf(r.spawn(child("lamp", "hub", vec(20, 3, 0))))
	edited := r.restart(func(l *level.Level) { l.Objects[1].Box.X++ })
	nearPoint(t, "the authored child", edited.position(edited.Find("arm")), vec(11, 1, 0), 1e-5)
	nearPoint(t, "the spawned child", edited.position(edited.Find(lamp)), vec(10, 3, 0), 1e-5)
	if left := r.restart(func(l *level.Level) { l.Objects = l.Objects[:1] }).checkpoint(); len(left) != 0 {
		t.Errorf("%d things are left", len(left))
	}
}

func TestChildrenNestOnlySoDeepAndNeverInARing(t *testing.T) {
	r := newRoom(t, floor())
	head := r.spawn(kinematic("head", vec(0, 1, 0)))
	last := head
	for range 8 {
		last = r.spawn(child("link", r.KeyOf(last), vec(0, 1, 0)))
	}
	refused(t, second(r.Spawn(&level.Object{Box: vec(1, 1, 1), Parent: r.KeyOf(last)})), "8 deep")
	refused(t, r.SetParent(head, r.Find("floor")), "8 deep")
	r.must(r.Destroy(head))

	// Records from two saves can each name the other.
	a, b := r.spawn(crate("a", vec(0, 1, 0))), r.spawn(crate("b", vec(2, 1, 0)))
	r.must(r.SetParent(a, b))
	refused(t, r.SetParent(b, a), "its own children")
	saved := []sim.Saved{{Record: r.AppendRecord(nil, a)}}
	r.must(r.SetParent(a, ecs.Entity{}))
	r.must(r.SetParent(b, a))
	next := emptyRoom(t, "a", r.blueprint.Level, 0)
	next.must(next.Populate(append(saved, sim.Saved{Record: r.AppendRecord(nil, b)}), nil))
	if next.run(5); next.Attachments.Has(next.Find(r.KeyOf(a))) == next.Attachments.Has(next.Find(r.KeyOf(b))) {
		t.Error("the ring was not broken in just one place")
	}
}

// Whatever the verbs are given, none panics, the room can be restored, and a replay agrees.
func TestAnyRunOfVerbsReplaysAndRestores(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		r, random := busyRoom(t, sensor("zone", vec(0, 1, 0)), kinematic("lift", vec(9, 1, 0)), child("mast", "cart", vec(0, 1, 1))), rand.New(rand.NewPCG(seed, 8))
		r.KeepHistory()
		things := []ecs.Entity{{}, r.Find("floor"), r.Find(sim.TerrainKey)}
		r.EachResident(func(e ecs.Entity, _ *sim.Identity) { things = append(things, e) })
		for range 500 {
			if made := r.anyVerb(random, things); !made.IsZero() {
				things = append(things, r.Family(made)...)
			}
			r.run(random.IntN(2))
		}
		r.Step()
		if s, err := r.replay(r.recorded.Bytes()); err != nil || s.Hash() != r.Hash() {
			t.Fatalf("seed %d: the replay differs: %v", seed, err)
		}
		next := r.restart()
		if next.run(5); len(next.checkpoint()) != len(r.checkpoint()) {
			t.Errorf("seed %d: %d things are %d after a restart", seed, len(r.checkpoint()), len(next.checkpoint()))
		}
	}
}

func (r *room) anyVerb(random *rand.Rand, things []ecs.Entity) (made ecs.Entity) {
	thing := func() ecs.Entity { return things[random.IntN(len(things))] }
	point := func() physics.Vec3 { return vec(20*random.Float32()-10, 4*random.Float32(), 20*random.Float32()-10) }
	pose := physics.Pose{Position: point(), Rotation: physics.QuatFromEuler(point().Scale(float32(random.IntN(2))))}
	verbs := []func(){
		func() { _ = r.Teleport(thing(), pose) },
		func() { _ = r.Respawn(thing()) },
		func() { _ = r.Push(thing(), point()) },
		func() { _ = r.Move(thing(), pose, float32(random.IntN(3))/4) },
		func() { _ = r.Destroy(thing()) },
		func() { _, _ = r.Seat(r.Find("walker"), thing(), sim.AnySeat), r.Unseat(thing()) },
		func() { _ = r.SetParent(thing(), thing()) },
		func() { _ = r.SetParent(thing(), thing()) },
		func() {
			_, _ = r.RayAsSeen(sim.Ray{From: point(), Direction: point(), Length: 30, Radius: float32(random.IntN(2)), Ignore: thing()}, behind(9.5))
		},
		func() { _, _ = r.Bounds(thing(), true) },
		func() { made, _ = r.Launch(sim.Projectile{From: point(), Velocity: point(), Gravity: 1, By: thing()}) },
		func() { made, _ = r.SpawnTemplate("kit", pose) },
		func() {
			o := []level.Object{crate("a", point()), kinematic("b", point()), sensor("c", point()), child("d", r.KeyOf(thing()), point())}
			made, _ = r.Spawn(&o[random.IntN(len(o))])
		},
	}
	verbs[random.IntN(len(verbs))]()
	return made
}
