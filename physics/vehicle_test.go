package physics

import (
	"fmt"
	"testing"
)

func TestSpringsSagByTheirLoad(t *testing.T) {
	s := newStage(t)
	floor, c := s.floor(), s.cart(200, at(0, 0.3, 0))
	expectSag := func(mass float32) {
		t.Helper()
		s.run(4 * second)
		length := 0.25 - mass*gravity/4/c.tuned.Stiffness
		for _, wheel := range s.Wheels(c.id) {
			s.near("suspension", wheel.Length, length, 0.001)
			s.near("touch", wheel.Point.Y, 0, 1e-4)
			s.expect(wheel.Ground == floor && wheel.Normal == v(0, 1, 0), "wheel = %+v", wheel)
		}
		s.near("deck", s.position(c.body).Y, length+0.35, 0.001)
	}
	expectSag(200)
	s.SetMass(c.body, 275)
	expectSag(275)
	s.traveler(v(0, 0.7, 0))
	expectSag(350)
	c.tuned.Stiffness *= 2
	s.TuneVehicle(c.id, c.tuned)
	expectSag(350)
	s.RemoveVehicle(c.id)
	s.run(second)
	s.near("deck without wheels", s.position(c.body).Y, 0.15, 0.002)
}

func TestAnOverloadedCartRestsOnItsStopsAndSurvivesAFall(t *testing.T) {
	s := newStage(t)
	s.ground(level)
	c := s.cart(200, at(0, 20, 0))
	s.expect(s.Wheels(c.id)[0] == Wheel{Length: 0.25}, "a hanging wheel is %+v", s.Wheels(c.id)[0])
	s.SetMass(c.body, 2000)
	s.Drive(c.id, VehicleInput{Brake: 5000})
	s.run(5 * second)
	s.near("deck", s.position(c.body).Y, 0.35, 0.01)
	s.near("speed", s.Body(c.body).Velocity.Length(), 0, 0.01)
}

func TestDriveCoastAndBrake(t *testing.T) {
	s := newStage(t)
	s.floor()
	c := s.cart(200, at(0, 0, 0))
	s.Drive(c.id, VehicleInput{Force: 400})
	s.run(3 * second)
	s.nearVec("velocity", s.Body(c.body).Velocity, v(0, 0, -6), 0.03)
	s.Drive(c.id, VehicleInput{})
	s.run(second)
	s.nearVec("coasting", s.Body(c.body).Velocity, v(0, 0, -6), 0.03)
	from := s.position(c.body)
	s.Drive(c.id, VehicleInput{Brake: 600})
	s.watch(4*second, func() { s.expect(s.Body(c.body).Velocity.Z < 0.02, "it rolled back: %v", s.Body(c.body).Velocity) })
	s.nearVec("braking distance", s.position(c.body).Sub(from), v(0, 0, -6), 0.08)
	s.near("final speed", s.Body(c.body).Velocity.Length(), 0, 1e-4)
}

func TestGripCapsThePush(t *testing.T) {
	s := newStage(t)
	s.floor()
	c := s.customCart(deck, 200, wheelsUnder(deck, 200, 0.25, 0.3), at(0, 0, 0))
	s.Drive(c.id, VehicleInput{Force: -1e5})
	s.run(2 * second)
	s.near("speed", s.Body(c.body).Velocity.Z, 2*0.3*gravity, 0.05)
}

func TestPositiveSteeringTurnsLeftOnTheBicycleRadius(t *testing.T) {
	s := newStage(t)
	s.floor()
	c := s.cart(200, at(0, 0, 0))
	s.watch(8*second, func() { s.cruise(c, 1, 0.25, 0.5) })
	s.near("yaw rate", s.Body(c.body).Spin.Y, tan(0.5)/2, 0.01) // speed·tan(steer) / wheelbase
}

func TestABrakedCartDoesNotCreep(t *testing.T) {
	for _, angle := range []float32{3, 10, 20} {
		for _, yaw := range []float32{0, 40, 90} {
			t.Run(fmt.Sprint(angle, "° at ", yaw), func(t *testing.T) {
				s := newStage(t)
				if yaw == 40 {
					s.ground(func(_, z float32) float32 { return -z * tan(angle*degree) })
				} else {
					s.ramp(angle * degree)
				}
				on := slope(angle * degree).Mul(Pose{Rotation: QuatFromYaw(yaw * degree)})
				c := s.customCart(deck, 300, wheelsUnder(deck, 415, 0.25, 0.8), on)
				cargo := s.crate(v(0.5, 0.5, 0.5), 40, on.Mul(at(0, 0.92, 0.7)))
				rider := s.traveler(on.Apply(v(0, 0.72, -0.4)))
				s.Drive(c.id, VehicleInput{Brake: 300 * gravity})
				s.run(2 * second)
				from, cargoFrom, riderFrom := s.position(c.body), s.position(cargo), s.feet(rider)
				s.run(60 * second)
				s.nearVec("cart", s.position(c.body), from, 0.01)
				s.nearVec("cargo", s.position(cargo), cargoFrom, 0.01)
				s.nearVec("rider", s.feet(rider), riderFrom, 0.01)
			})
		}
	}
}

func TestALoadedCartStaysUprightAtFullLock(t *testing.T) {
	s := newStage(t)
	floor := s.floor()
	c := s.cart(350, at(0, 0, 0))
	s.crate(v(0.5, 0.5, 0.5), 40, at(0.55, 0.92, -0.95))
	rider := s.traveler(v(0, 0.67, 0.5))
	s.watch(5*second, func() { s.cruise(c, 8, 2, 0) })
	s.watch(10*second, func() {
		s.cruise(c, 8, 2, 0.5)
		s.expect(s.up(c.body).Y > 0.97, "up = %v", s.up(c.body))
		s.expect(s.Mover(rider).Support == c.body, "the rider fell off")
		for _, wheel := range s.Wheels(c.id) {
			s.expect(wheel.Ground == floor, "wheel = %+v", wheel)
		}
	})
}

func TestEveryAllowedCartIsStable(t *testing.T) {
	for i := range 48 {
		size := []Vec3{v(1.2, 0.6, 1.2), v(1.2, 0.05, 3), v(3, 0.4, 6)}[i/16]
		mass, travel, grip := []float32{20, 20000}[i&1], []float32{0.1, 0.4}[i>>1&1], []float32{0.1, 1}[i>>2&1]
		rated := mass + []float32{0, 300}[i>>3&1]
		t.Run(fmt.Sprint(size, mass, rated, travel, grip), func(t *testing.T) {
			s := newStage(t)
			s.solid(v(20000, 1, 20000), at(0, -0.5, 0))
			c := s.customCart(size, mass, wheelsUnder(size, rated, travel, grip), at(0, 0.2, 0))
			s.run(3 * second)
			s.near("speed at rest", s.Body(c.body).Velocity.Length(), 0, 0.005)
			upright := func(speed, steer float32) func() {
				return func() {
					s.cruise(c, speed, 10, steer)
					s.expect(s.up(c.body).Y > 0.9, "up = %v at %v m/s", s.up(c.body), speed)
				}
			}
			s.watch(int(8/grip*second), upright(40, 0))
			s.nearVec("top speed", s.Body(c.body).Velocity, v(0, 0, -40), 0.5)
			s.Drive(c.id, VehicleInput{Brake: mass * 20})
			s.run(int(5 / grip * second))
			s.near("speed after braking", s.Body(c.body).Velocity.Length(), 0, 0.005)
			s.watch(9*second, upright(8, 0))
			s.watch(5*second, upright(8, 1))
		})
	}
}

func TestNoDriveWhenTippedOverOrOnASteepSlope(t *testing.T) {
	final := func(on Pose, ground func(stage), force float32) Vec3 {
		s := newStage(t)
		ground(s)
		c := s.customCart(deck, 200, wheelsUnder(deck, 200, 0.25, 1), on)
		s.Drive(c.id, VehicleInput{Force: force})
		s.run(second)
		return s.position(c.body)
	}
	for angle, drives := range map[float32]bool{40: true, 47: false} {
		ramp := func(s stage) { s.ramp(angle * degree) }
		if moved := final(slope(angle*degree), ramp, 1500) != final(slope(angle*degree), ramp, 0); moved != drives {
			t.Errorf("on %v° the throttle's effect is %v", angle, moved)
		}
	}
	floor := func(s stage) { s.floor() }
	for _, roll := range []float32{90, 180} {
		over := Pose{Position: v(0, 0.8, 0), Rotation: QuatFromEuler(v(0, 0, roll*degree))}
		if final(over, floor, 1500) != final(over, floor, 0) {
			t.Errorf("rolled by %v° it still drives", roll)
		}
	}
}

func TestWheelsKeepContactAlongACellBorder(t *testing.T) {
	s := newStage(t)
	ground := s.ground(func(_, z float32) float32 { return rolling(4, z) / 4 })
	c := s.cart(200, at(5.7, 0.15, 40))
	s.run(second)
	s.watch(15*second, func() {
		s.cruise(c, 4, 2, 0)
		for _, wheel := range s.Wheels(c.id) {
			s.expect(wheel.Ground == ground, "a wheel lost the ground at %v", s.position(c.body))
		}
	})
	s.near("left wheel", s.Wheels(c.id)[0].Point.X, 5, 0.05)
}

func TestALoadedCartStopsAtAThinWall(t *testing.T) {
	for start := range 10 {
		s := newStage(t)
		s.floor()
		s.solid(v(20, 4, 0.1), at(0, 2, -0.05))
		z := 5 + 0.05*float32(start)
		c, cargo, rider := s.cart(350, at(0, 0, z)), s.crate(v(0.5, 0.5, 0.5), 40, at(0, 0.917, z-0.6)), s.traveler(v(0, 0.667, z+0.6))
		s.Step()
		s.launch(c.body, v(0, 0, -30))
		s.launch(cargo, v(0, 0, -30))
		s.watch(2*second, func() {
			s.expect(s.position(c.body).Z > 0 && s.position(cargo).Z > 0 && s.feet(rider).Z > 0,
				"start %d: cart %v, cargo %v, rider %v", start, s.position(c.body), s.position(cargo), s.feet(rider))
		})
	}
}

func TestABrakedCartRidesATurningPlatform(t *testing.T) {
	s := newStage(t)
	raft, c := s.platform(v(4, 0.4, 6), at(0, -0.2, 0)), s.cart(200, at(0.5, 0, 1))
	s.Drive(c.id, VehicleInput{Brake: 1500})
	s.run(second)
	pose := s.Body(raft).Pose
	from := pose.ApplyInverse(s.position(c.body))
	for tick := range 30 * second {
		share := min(float32(tick)/(2*second), 1)
		pose = pose.Mul(Pose{Position: v(0, 0, -2*share*TickSeconds), Rotation: QuatFromYaw(0.2 * share * TickSeconds)})
		pose.Rotation = pose.Rotation.Normalized()
		s.MoveKinematic(raft, pose)
		s.Step()
	}
	s.nearVec("place on deck", pose.ApplyInverse(s.position(c.body)), from, 0.05)
}

func TestWheelsPushBackOnADynamicGround(t *testing.T) {
	s := newStage(t)
	s.AddBody(BodySettings{Shape: Box(v(100, 1, 100)), Pose: at(0, -0.9, 0)})
	barge, c := s.crate(v(6, 0.4, 20), 600, at(0, -0.2, 0)), s.cart(200, at(0, 0, 0))
	s.Drive(c.id, VehicleInput{Force: 600})
	s.run(second)
	s.near("cart", s.Body(c.body).Velocity.Z, -3, 0.03)
	s.near("barge", s.Body(barge).Velocity.Z, 1, 0.01)
}

func TestACartCarriesCargoOverHills(t *testing.T) {
	s := newStage(t)
	s.ground(func(x, z float32) float32 { return rolling(x, z) / 2 })
	c, cargo := s.cart(240, at(0, 0, 0)), s.crate(v(0.6, 0.4, 0.6), 20, at(0, 0.9, 0))
	s.watch(20*second, func() { s.cruise(c, 3, 2, 0.2) })
	s.nearVec("cargo on deck", s.Body(c.body).Pose.ApplyInverse(s.position(cargo)), v(0, 0.35, 0), 0.05)
}

// Over open terrain, rays take a short cut. Any other neighbour, even one that nothing touches, makes them go the long way.
func TestWheelsFindTheSameTerrainWithOrWithoutNeighbours(t *testing.T) {
	random := seeded(5)
	terrain := hills(t, 16, func(x, z float32) float32 { return rolling(x, z) + random.within(0.15) })
	frame, err := NewMesh([]Vec3{v(-50, -9, -50), v(-50, 9, -50), v(-51, 0, -50), v(50, 0, 50), v(50, 9, 50), v(51, 0, 50)}, [][3]int32{{0, 1, 2}, {3, 4, 5}})
	if err != nil {
		t.Fatal(err)
	}
	for range 2000 {
		place := flat(random.vec(8.5))
		place.Y = rolling(place.X, place.Z) + random.within(0.1)
		pose := Pose{Position: place, Rotation: QuatFromEuler(v(random.within(0.3), random.within(3), random.within(0.3)))}
		after := func(shapes ...Shape) BodyState {
			s := newStage(t)
			for _, shape := range shapes {
				s.AddBody(BodySettings{Shape: shape})
			}
			c := s.cart(200, pose)
			s.Drive(c.id, cruising(3, 2, 0.2))
			s.Step()
			return s.Body(c.body)
		}
		if open, crowded := after(terrain.Shape()), after(terrain.Shape(), frame); open.Velocity.Sub(crowded.Velocity).Length()+open.Spin.Sub(crowded.Spin).Length() > 0.001 {
			t.Fatalf("from %v it goes to %+v alone, and %+v with a neighbour", pose, open, crowded)
		}
	}
}

// BenchmarkCruisingCarts times a tick of 256 carts as a game would run them, with their wheels read for drawing.
func BenchmarkCruisingCarts(b *testing.B) {
	s := newStage(b)
	s.AddBody(BodySettings{Shape: hills(b, 400, func(x, z float32) float32 { return rolling(x/3, z/3) }).Shape()})
	carts := make([]cart, 256)
	for i := range carts {
		carts[i] = s.cart(200, at(float32(i%16*22-170), 0.5, float32(i/16*22-170)))
		s.Drive(carts[i].id, cruising(4, 2, 0.45))
	}
	s.run(2 * second)
	for b.Loop() {
		s.Step()
		for _, c := range carts {
			s.Wheels(c.id)
		}
	}
}
