package physics

import (
	"fmt"
	"testing"
)

// A barrier is 2 cm thick at most, and its top is at y = 0.
var barriers = map[string]func(stage){
	"sheet":     func(s stage) { s.solid(v(4000, 0.02, 4000), at(0, -0.01, 0)) },
	"kinematic": func(s stage) { s.platform(v(4000, 0.02, 4000), at(0, -0.01, 0)) },
	"terrain":   func(s stage) { s.ground(level) },
	"mesh": func(s stage) {
		mesh, err := NewMesh([]Vec3{v(-300, 0, -300), v(300, 0, -300), v(300, 0, 300), v(-300, 0, 300)}, [][3]int32{{0, 2, 1}, {0, 3, 2}})
		s.expect(err == nil, "%v", err)
		s.AddBody(BodySettings{Shape: mesh, Friction: 0.6})
	},
}

// missiles are all within 0.6 m of their centres.
func missiles(t testing.TB) map[string]Shape {
	hull, err := NewHull([]Vec3{v(0.2, 0, 0), v(-0.2, 0, 0.1), v(0, 0.3, 0), v(0, 0, -0.3), v(0, -0.1, 0.1)})
	if err != nil {
		t.Fatal(err)
	}
	dumbbell, err := NewCompound([]Part{{Sphere(0.1), at(-0.4, 0, 0)}, {Box(v(0.2, 0.2, 0.2)), at(0.4, 0, 0)}, {Box(v(0.8, 0.05, 0.05)), Pose{}}})
	if err != nil {
		t.Fatal(err)
	}
	return map[string]Shape{
		"die": Box(v(0.05, 0.05, 0.05)), "plate": Box(v(0.8, 0.02, 0.6)), "rod": Box(v(0.04, 0.04, 1.1)),
		"ball": Sphere(0.05), "pin": Capsule(0.03, 1), "hull": hull, "dumbbell": dumbbell,
	}
}

func eachMissileAndBarrier(t *testing.T, throw func(s stage, shape Shape, random random) BodyID) {
	for barrier, build := range barriers {
		for name, shape := range missiles(t) {
			t.Run(name+" at "+barrier, func(t *testing.T) {
				for seed := range uint64(12) {
					s := newStage(t)
					build(s)
					missile := throw(s, shape, seeded(seed))
					s.watch(second/4, func() {
						p := s.position(missile)
						s.expect(p.Y > -0.01 || flat(p).Length() > 60, "seed %d: it is at %v", seed, p)
					})
				}
			})
		}
	}
}

func hovering(s stage, shape Shape, random random) BodyID {
	pose := random.pose(0.3)
	pose.Position.Y++
	return s.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Pose: pose, Mass: 1, Friction: 0.6})
}

func TestNothingPassesAtTheGreatestSpeedAndSpin(t *testing.T) {
	eachMissileAndBarrier(t, func(s stage, shape Shape, random random) BodyID {
		missile := hovering(s, shape, random)
		state := s.Body(missile)
		state.Velocity = random.vec(0.7).Add(v(0, -1, 0)).Normalized().Scale(MaxSpeed)
		state.Spin = random.vec(1).Normalized().Scale(MaxSpin)
		s.SetBody(missile, state)
		return missile
	})
}

func TestNothingIsStruckThroughAWall(t *testing.T) {
	for _, speed := range []float32{10, 60, MaxSpeed} {
		t.Run(fmt.Sprint(speed), func(t *testing.T) {
			eachMissileAndBarrier(t, func(s stage, shape Shape, random random) BodyID {
				missile, hammer := hovering(s, shape, random), s.crate(v(3, 1, 3), 2000, at(0, 2.5, 0))
				s.launch(hammer, v(0, -speed, 0))
				return missile
			})
		})
	}
}

func TestAPressDoesNotPushACrateThroughTheFloor(t *testing.T) {
	for _, speed := range []float32{0.1, 1, 20} {
		s := newStage(t)
		barriers["sheet"](s)
		crate := s.crate(v(0.5, 0.5, 0.5), 5, at(0, 0.25, 0))
		s.launch(s.platform(v(20, 0.5, 20), at(0, 0.8, 0)), v(0, -speed, 0))
		s.watch(int(2/speed*second)+second, func() { s.expect(s.position(crate).Y > 0, "at %v m/s it is at %v", speed, s.position(crate)) })
		s.near("its height, once the press has passed", s.position(crate).Y, 0.25, 0.01)
	}
}

func TestASpinningRodDoesNotSweepThroughAPole(t *testing.T) {
	for name, rod := range map[string]Shape{"box": Box(v(0.05, 3, 0.05)), "capsule": Capsule(0.025, 3)} {
		for start := range 16 {
			s := stage{NewWorld(Settings{Weightless: true}), t}
			s.solid(v(0.05, 0.05, 10), at(0, 1.2, 0))
			id := s.AddBody(BodySettings{
				Kind: Dynamic, Shape: rod, Mass: 5, Spin: v(0, 0, MaxSpin), Pose: Pose{Rotation: QuatFromEuler(v(0, 0, -0.2-0.1*float32(start)))},
			})
			s.watch(4, func() {
				pole, axis := v(0, 1.2, 0).Sub(s.position(id)), s.up(id) // the rod's other axes turn as it rolls
				s.expect(pole.Cross(axis).Z < 0 || abs(pole.Dot(axis)) > 1.4, "%s, start %d: the pole is at %v from the rod", name, start, pole)
			})
			s.expect(s.Body(id).Velocity.X > 10, "%s, start %d: the rod was not thrown back: %+v", name, start, s.Body(id))
		}
	}
}

func TestCargoStaysInACrashingCart(t *testing.T) {
	wagon, err := NewCompound([]Part{{Box(deck), Pose{}}, {Box(v(1.6, 1.2, 0.05)), at(0, 0.75, -1.175)}})
	if err != nil {
		t.Fatal(err)
	}
	for _, speed := range []float32{15, 40, 150} {
		for start := range 8 {
			s := newStage(t)
			s.floor()
			s.solid(v(40, 20, 0.02), at(0, 10, -6-0.1*float32(start)))
			cart := s.AddBody(BodySettings{Kind: Dynamic, Shape: wagon, Mass: 300, Friction: 0.6, Pose: Pose{Position: wagon.Centre().Add(v(0, 0.5, 0))}})
			s.AddVehicle(cart, wheelsUnder(deck, 300, 0.25, 0.8))
			cargo := []BodyID{s.crate(v(0.3, 0.3, 0.3), 5, at(0, 0.8, -0.8)), s.crate(v(0.3, 0.3, 0.3), 5, at(0, 0.8, -0.3))}
			for _, id := range append(cargo, cart) {
				s.launch(id, v(0, 0, -speed))
			}
			s.watch(second/2, func() {
				for _, id := range cargo {
					aboard := s.Body(cart).Pose.ApplyInverse(s.position(id)).Add(wagon.Centre())
					s.expect(s.position(id).Z > -6-0.1*float32(start), "%v m/s, start %d: cargo is beyond the wall", speed, start)
					s.expect(aboard.Z > -1.175 || aboard.Y > 1.2 || speed > 40, "%v m/s, start %d: cargo is at %v on the cart", speed, start, aboard)
				}
			})
		}
	}
}
