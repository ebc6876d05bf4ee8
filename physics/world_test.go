package physics

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
)

var nan = float32(math.NaN())

func TestHandlesAreNeverReused(t *testing.T) {
	s := newStage(t)
	old := s.AddBody(BodySettings{Shape: Box(cube), Tag: 1})
	s.RemoveBody(old)
	heir := s.AddBody(BodySettings{Shape: Box(cube), Tag: 2})
	s.expect(heir != old && s.HasBody(heir) && !s.HasBody(old) && !s.HasBody(BodyID{}), "old = %v, heir = %v", old, heir)
	s.expect(s.Tag(heir) == 2, "tag = %d", s.Tag(heir))
	hit, _ := s.CastRay(v(0, 2, 0), v(0, -2, 0), Filter{Ignore: old})
	s.expect(hit.Body == heir, "ignoring a removed body hid its heir")
	m := s.AddMover(MoverSettings{Radius: 1, Height: 2, Mass: 1, Tag: 3})
	s.expect(s.MoverTag(m) == 3 && !m.IsNull() && MoverID{}.IsNull(), "mover = %v", m)
}

func TestBodiesComeAndGoWithoutDisturbingOthers(t *testing.T) {
	s, random := newStage(t), seeded(3)
	s.floor()
	crates := map[int]BodyID{}
	place := func(i int) Vec3 { return v(1.05*float32(i%6), 0.5, 1.05*float32(i/6)) }
	s.watch(600, func() {
		i := int(random.Uint64() % 36)
		if id, ok := crates[i]; ok {
			s.nearVec("crate", s.position(id), place(i), 0.002)
			s.RemoveBody(id)
			delete(crates, i)
		} else {
			crates[i] = s.crate(cube, 10, Pose{Position: place(i)})
		}
	})
}

func TestMisusePanicsWithItsCause(t *testing.T) {
	s := newStage(t)
	floor, ground, c, m := s.floor(), s.ground(level), s.cart(200, at(0, 0, 0)), s.traveler(v(5, 0, 0))
	gone, goneMover := s.cart(200, at(9, 0, 0)), s.traveler(Vec3{})
	s.RemoveBody(gone.body)
	s.RemoveMover(goneMover)
	goneJoint := s.AddJoint(JointSettings{A: c.body})
	s.RemoveJoint(goneJoint)
	for want, misuse := range map[string]func(){
		"body handle is null":       func() { s.Body(BodyID{}) },
		"body handle is stale":      func() { s.SetMover(m, MoverState{Support: gone.body}) },
		"vehicle handle is stale":   func() { s.Drive(gone.id, VehicleInput{}) },
		"mover handle is stale":     func() { s.Walk(goneMover, MoverInput{}) },
		"joint handle is stale":     func() { s.JointAngle(goneJoint) },
		"A must be a dynamic":       func() { s.AddJoint(JointSettings{A: floor, B: c.body}) },
		"joined to itself":          func() { s.AddJoint(JointSettings{A: c.body, B: c.body}) },
		"must be Ball, Hinge":       func() { s.AddJoint(JointSettings{Kind: 3, A: c.body}) },
		"only a Hinge":              func() { s.AddJoint(JointSettings{A: c.body, Damping: 1}) },
		"Upper is -1":               func() { s.AddJoint(JointSettings{Kind: Hinge, A: c.body, Limited: true, Upper: -1}) },
		"need Limited":              func() { s.AddJoint(JointSettings{Kind: Hinge, A: c.body, Upper: 1}) },
		"FrameA.Position.X is NaN":  func() { s.AddJoint(JointSettings{A: c.body, FrameA: at(nan, 0, 0)}) },
		"RollingResistance is -1":   func() { s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(cube), Mass: 1, RollingResistance: -1}) },
		"Restitution is 1.5":        func() { s.AddBody(BodySettings{Shape: Box(cube), Restitution: 1.5}) },
		"body's size.X is 1001":     func() { s.crate(v(MaxDynamicSize+1, 1, 1), 1, Pose{}) },
		"has been saved to":         func() { s.Restore(&Image{}) },
		"size.Y is 0":               func() { Box(v(1, 0, 1)) },
		"height is 0.5":             func() { Capsule(0.3, 0.5) },
		"Mass is 0":                 func() { s.crate(cube, 0, Pose{}) },
		"mass is -1":                func() { s.SetMass(c.body, -1) },
		"Position.Z is NaN":         func() { s.solid(cube, at(0, 0, nan)) },
		"Rotation is not finite":    func() { s.solid(cube, Pose{Rotation: Quat{W: nan}}) },
		"Velocity.X is NaN":         func() { s.launch(c.body, v(nan, 0, 0)) },
		"Steer is NaN":              func() { s.Drive(c.id, VehicleInput{Steer: nan}) },
		"Brake is -1":               func() { s.Drive(c.id, VehicleInput{Brake: -1}) },
		"Jump is NaN":               func() { s.Walk(m, MoverInput{Jump: nan}) },
		"Radius is 0":               func() { s.AddMover(MoverSettings{}) },
		"motion.Y is +Inf":          func() { s.CastRay(Vec3{}, v(0, float32(math.Inf(1)), 0), Filter{}) },
		"Gravity is -1":             func() { NewWorld(Settings{Gravity: -1}) },
		"Kind must be":              func() { s.AddBody(BodySettings{Kind: 3, Shape: Box(cube)}) },
		"Shape must be set":         func() { s.AddBody(BodySettings{}) },
		"shape must be a Box, a":    func() { s.Overlap(Shape{}, Pose{}, Filter{}) },
		"must be Static":            func() { s.AddBody(BodySettings{Kind: Kinematic, Shape: hills(t, 2, level).Shape()}) },
		"cannot be moved":           func() { s.SetBody(ground, BodyState{Pose: at(1, 0, 0)}) },
		"static body cannot have":   func() { s.launch(floor, v(1, 0, 0)) },
		"needs a dynamic body":      func() { s.ApplyImpulse(floor, cube, cube) },
		"needs a kinematic body":    func() { s.MoveKinematic(c.body, Pose{}) },
		"needs a terrain body":      func() { s.SetTerrain(floor, hills(t, 2, level)) },
		"chassis must be a dynamic": func() { s.AddVehicle(floor, c.tuned) },
		"of a vehicle already":      func() { s.AddVehicle(c.body, c.tuned) },
		"Forward needs":             func() { s.TuneVehicle(c.id, VehicleSettings{}) },
	} {
		func() {
			defer func() {
				got := fmt.Sprint(recover())
				s.expect(strings.HasPrefix(got, "physics: ") && strings.Contains(got, want), "panic = %q, want %q in it", got, want)
			}()
			misuse()
		}()
	}
	s.run(second)
	s.near("the cart, after all that", s.position(c.body).Y, 0.5167, 0.002)
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestASmallWorldIsSmall(t *testing.T) {
	empty := allocatedBy(func() { newStage(t).Step() })
	room := allocatedBy(func() {
		s := newStage(t)
		s.floor()
		s.cart(200, at(0, 0, 0))
		for i := range 8 {
			s.crate(cube, 10, at(float32(3+2*i), 0.5, 0))
			s.traveler(v(float32(3+2*i), 0, 3))
		}
		s.run(second)
	})
	if empty > 32<<10 || room > 256<<10 {
		t.Errorf("an empty world takes %d bytes and a room %d, garbage included", empty, room)
	}
}

func TestAMixedSceneStepsWithoutAllocating(t *testing.T) {
	f := newFair(t, 4)
	f.play(3 * second)
	if allocations := testing.AllocsPerRun(4, func() { f.play(second) }); allocations != 0 {
		t.Errorf("%v allocations a second", allocations)
	}
}
