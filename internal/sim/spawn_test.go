package sim_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestSpawnedThingsCollideAndSurviveARestart(t *testing.T) {
	r := newRoom(t, floor())
	shelf, ball := r.spawn(box("shelf", vec(2, 1, 2), vec(5, 0.5, 0))), r.spawn(crate("ball", vec(5, 3, 0)))
	r.run(150)
	nearPoint(t, "the crate on the shelf", r.position(ball), vec(5, 1.25, 0), 0.01)
	next := r.restart(func(l *level.Level) { l.Objects = append(l.Objects, box("new", vec(1, 1, 1), vec(30, 0, 0))) })
	next.Wake()
	next.run(60)
	nearPoint(t, "it after a restart", next.position(next.ByKey(r.KeyOf(ball))), vec(5, 1.25, 0), 0.01)
	next.must(next.Destroy(next.ByKey(r.KeyOf(shelf))))
	next.run(60)
	near(t, "its height with the shelf gone", next.position(next.ByKey(r.KeyOf(ball))).Y, 0.25, 0.01)
}

func TestAKeyIsNotGivenAgainAfterACrash(t *testing.T) {
	keys := map[string]bool{}
	for epoch := range int64(12) {
		r := newRoom(t, floor())
		r.SetEpoch(epoch)
		for range 12 {
			keys[r.KeyOf(r.spawn(crate("crate", vec(0, 1, 0))))] = true
		}
	}
	if len(keys) != 144 || !keys["crate~3.11@a"] {
		t.Errorf("144 crates have %d keys", len(keys))
	}
}

func TestATemplateIsCopiedWholeAndCrossesAsOne(t *testing.T) {
	l := &level.Level{ID: "test", Objects: []level.Object{floor()}, Templates: kit(), Doorways: []level.Doorway{arch()}}
	r, beyond := roomOf(t, "a", l), roomOf(t, "b", l)
	r.must(second(r.SpawnTemplate("kit", at(-20, 0.55, 0))))
	car, err := r.SpawnTemplate("kit", facing(math.Pi/2, 20, 0.55, 0))
	r.must(err)
	nearPoint(t, "the second flag", r.position(r.ByKey("flag~0.2@a")), vec(21, 2, 0), 1e-4)
	key := r.KeyOf(car)
	r = r.restart()
	if n := len(r.checkpoint()); n != 8 {
		t.Fatalf("two copies of four parts are %d things after a restart", n)
	}
	ada := r.add("ada", vec(0, 0, 0))
	r.must(r.Seat(ada, r.ByKey(key), 0))
	r.run(30)
	landed := r.cross(r.ByKey(key), beyond)
	beyond.hold(beyond.ByKey("ada"), sim.Input{Forward: 1, Right: 0.5}, 120)
	frame := beyond.motion(landed[0]).Pose()
	nearPoint(t, "the flag", frame.ApplyInverse(beyond.position(beyond.ByKey("flag~0.2@a"))), vec(0, 1.45, 1), 1e-3)
	near(t, "the tail's distance", frame.ApplyInverse(beyond.position(beyond.ByKey("tail~0.2@a"))).Length(), 2.6, 0.2)
	if len(landed) != 5 || len(r.checkpoint()) != 4 || beyond.VelocityOf(landed[0]).Length() < 1 {
		t.Errorf("%d things crossed, %d stayed, and the cart moves at %v", len(landed), len(r.checkpoint()), beyond.VelocityOf(landed[0]))
	}
	refused(t, second(r.SpawnTemplate("mast", at(0, 0, 0))), `no template "mast" to spawn; it has: kit`)
}

func TestSpawningAnItemsTemplateSaysHowItemsAreMade(t *testing.T) {
	gem := level.Object{ID: "gem", Item: &level.Item{}}
	r := roomOf(t, "a", &level.Level{ID: "test", Objects: []level.Object{floor()}, Templates: []level.Object{gem}})
	refused(t, second(r.SpawnTemplate("gem", at(0, 0, 0))), `"gem" is an item, which only a durable change makes`)
}

func TestAnObjectIsSpawnedAboutItsCentreOfMass(t *testing.T) {
	r := newRoom(t, floor())
	e := r.spawn(level.Object{Pose: at(10, 0, 0), Parts: []level.Part{{Size: vec(1, 1, 1), Pose: at(0, 0.5, 0)}, {Size: vec(1, 1, 1), Pose: at(0, 2.5, 0)}}})
	bounds, err := r.Bounds(e, false)
	r.must(err)
	nearPoint(t, "the centre", r.position(e), vec(10, 1.5, 0), 1e-4)
	nearPoint(t, "the lowest corner", bounds.Min, vec(9.5, 0, -0.5), 1e-4)
}

func TestADestroyedObjectStaysSoUntilItIsEdited(t *testing.T) {
	r := newRoom(t, floor(), cart(), child("mast", "cart", vec(0, 1, 1)), kinematic("gate", vec(9, 1, 0)))
	driver := r.board("driver")
	r.must(errors.Join(r.Destroy(r.Find("cart")), r.Destroy(r.Find("gate"))))
	if r.run(5); r.Seats.Has(driver) {
		t.Error("the driver sits in nothing")
	}
	r = r.restart().restart(func(l *level.Level) { l.Objects[3].Box.X++ })
	for id, want := range map[string]bool{"cart": false, "mast": false, "gate": true, "!cart@a": false} {
		if got := !r.Find(id).IsZero(); got != want {
			t.Errorf("%s is here: %v", id, got)
		}
	}
}

func TestWhatTheEngineOwnsIsNotDestroyed(t *testing.T) {
	platform := box("platform", vec(1, 1, 1), vec(20, 0, 0))
	platform.Path = &level.Path{To: vec(20, 5, 0), Seconds: 2}
	r := busyRoom(t, platform, child("mast", "cart", vec(0, 1, 1)))
	r.Give(r.Find("lantern"), r.Find("walker"))
	r.Hold(r.Find("crate"))
	r.SetVersion(r.Find("mast"), 1)
	for name, why := range map[string]string{
		"walker": "is a traveler", sim.TerrainKey: "terrain belongs to the engine", "floor": `"kinematic": true`, "platform": "doors and platforms",
		"lantern": "a traveler carries", "crate": "on hold", "sleeper": "has a row", "cart": "mast@a has a row", "nothing": "no such thing",
	} {
		refused(t, r.Destroy(r.Find(name)), why)
	}
}

func TestASpawnedBodyThatFallsOutOfTheWorldIsGone(t *testing.T) {
	r := newRoom(t, floor())
	junk, car := r.spawn(crate("junk", vec(900, -500, 0))), r.spawn(cart(func(o *level.Object) { o.Pose.Position = vec(900, -720, 9) }))
	r.must(r.Teleport(junk, at(900, -720, 0)))
	r.run(2)
	if r.World.Alive(junk) || r.position(car).Length() > 2 {
		t.Errorf("the junk is here: %v, and the vehicle at %v", r.World.Alive(junk), r.position(car))
	}
}

func TestARoomHoldsOnlySoManySpawnedThingsAndProjectiles(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	var last ecs.Entity
	for i := range sim.MaxSpawned {
		last = r.spawn(box("brick", vec(1, 1, 1), vec(float32(i%64*2), 0, float32(i/64*2))))
	}
	refused(t, second(r.Spawn(&level.Object{Box: vec(1, 1, 1)})), "at most 4096")
	r.must(r.Destroy(last))
	r.spawn(box("brick", vec(1, 1, 1), vec(0, 9, 0)))
	for range sim.MaxProjectiles {
		r.must(second(r.Launch(sim.Projectile{})))
	}
	refused(t, second(r.Launch(sim.Projectile{})), "at most 1024")
}

func TestBadArgumentsAreRefusedAndChangeNothing(t *testing.T) {
	r := newRoom(t, floor(), cart(), crate("crate", vec(5, 0.25, 0)), lantern("lantern", vec(7, 0, 0)), child("mast", "cart", vec(0, 1, 1)))
	driver, loose, wall := r.board("driver"), r.Find("crate"), r.spawn(box("wall", vec(1, 1, 1), vec(9, 0, 0)))
	lift, dead := r.spawn(kinematic("lift", vec(20, 0, 0))), r.spawn(crate("dead", vec(0, 9, 0)))
	r.must(r.Destroy(dead))
	nan, hash := float32(math.NaN()), r.Hash()
	spawn := func(change func(*level.Object)) error {
		o := crate("x", vec(0, 5, 0))
		change(&o)
		return second(r.Spawn(&o))
	}
	for why, errs := range map[string][]error{
		"no such thing": {
			r.Teleport(dead, at(0, 0, 0)), r.Respawn(dead), r.Push(dead, vec(0, 0, 0)), r.Move(dead, at(0, 0, 0), 0), r.Seat(driver, dead, 0), r.Unseat(dead),
			r.SetParent(loose, dead), second(r.Bounds(dead, true)), second(r.Launch(sim.Projectile{By: dead})), spawn(func(o *level.Object) { o.Parent = "none" }),
		},
		"must be finite": {
			r.Teleport(loose, at(nan, 0, 0)), r.Teleport(loose, at(2e6, 0, 0)), r.Push(loose, vec(0, nan, 0)), r.SetVelocity(loose, vec(201, 0, 0)),
			second(r.Ray(sim.Ray{From: vec(nan, 0, 0), Direction: vec(1, 0, 0), Length: 1})), second(r.Launch(sim.Projectile{Velocity: vec(3000, 0, 0)})),
			spawn(func(o *level.Object) { o.Box.X = nan }), spawn(func(o *level.Object) { o.Parts = []level.Part{{Size: vec(1e7, 1, 1)}} }),
		},
		"must be from": {
			r.Move(lift, at(0, 0, 0), nan), second(r.Launch(sim.Projectile{Seconds: 31})), second(r.Overlap(sim.Volume{Radius: nan}, nil)),
			second(r.Overlap(sim.Volume{Box: vec(1, 0, 1)}, nil)), spawn(func(o *level.Object) { o.Mass = -1 }), spawn(func(o *level.Object) { o.Friction = nan }),
			spawn(func(o *level.Object) { o.Vehicle = &level.Vehicle{Travel: -1} }),
		},
		"length 1":           {r.Teleport(loose, physics.Pose{Rotation: physics.Quat{W: nan}}), r.Move(lift, physics.Pose{Rotation: physics.Quat{W: 2}}, 1)},
		"is seated":          {r.Push(driver, vec(1, 0, 0))},
		"is attached":        {r.Push(r.Find("mast"), vec(1, 0, 0))},
		"has no velocity":    {r.Push(wall, vec(1, 0, 0)), r.Push(r.Find("lantern"), vec(1, 0, 0))},
		"is static":          {r.Move(wall, at(0, 0, 0), 1)},
		"by the physics":     {r.Move(loose, at(0, 0, 0), 1), r.Move(driver, at(0, 0, 0), 0)},
		"faster than":        {r.Move(lift, at(900, 0, 0), 1)},
		"fixed scenery":      {r.Teleport(r.Find("floor"), at(0, 0, 0))},
		"is not a vehicle":   {r.Seat(driver, loose, 0)},
		"cannot be a child":  {r.SetParent(driver, loose), r.SetParent(r.Find("cart"), loose)},
		"cannot be a parent": {r.SetParent(loose, r.Find("lantern"))},
		"to itself":          {r.SetParent(loose, loose)},
		"no place":           {r.Respawn(wall)},
		"needs a direction":  {second(r.Ray(sim.Ray{Length: 1})), second(r.Ray(r.LineOfSight(loose, 1)))},
		"call KeepHistory":   {second(r.RayAsSeen(r.LineOfSight(driver, 1), behind(1)))},
		"no size":            {spawn(func(o *level.Object) { o.Box = physics.Vec3{} })},
		"at most 1000 m":     {spawn(func(o *level.Object) { o.Box.X = 2000 })},
		"letters, digits":    {spawn(func(o *level.Object) { o.ID = "a~1" })},
		"too many seats":     {spawn(func(o *level.Object) { o.Vehicle = &level.Vehicle{Seats: make([][2]float32, 5)} })},
		"bytes to describe":  {spawn(func(o *level.Object) { o.Label = string(slices.Repeat([]byte("x"), 40_000)) })},
		"by a commit":        {spawn(func(o *level.Object) { o.Item = &level.Item{} })},
		"no object":          {second(r.Spawn(nil))},
	} {
		for _, err := range errs {
			refused(t, err, why)
		}
	}
	if r.Hash() != hash {
		t.Error("a refusal changed the room")
	}
}
