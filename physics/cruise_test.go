package physics

import (
	"fmt"
	"testing"
)

func cruising(speed, acceleration, steer float32) VehicleInput {
	return VehicleInput{Cruise: Cruise{Speed: speed, Acceleration: acceleration}, Steer: steer}
}

var parked = cruising(0, 7, 0)

// headway returns a body's speed across its own up, signed by the way that it faces.
func (s stage) headway(id BodyID) float32 {
	state := s.Body(id)
	velocity := flat(state.Pose.Rotation.Inverse().Rotate(state.Velocity))
	if velocity.Z > 0 {
		return -velocity.Length()
	}
	return velocity.Length()
}

// placeOn returns a point in a body's own coordinates.
func (s stage) placeOn(id BodyID, point Vec3) Vec3 { return s.Body(id).Pose.ApplyInverse(point) }

func TestCruiseKeepsItsRatesWhateverTheLoadAndSlope(t *testing.T) {
	for _, angle := range []float32{0, 20, -20} {
		for _, load := range []float32{1, 250, 600} {
			for _, rate := range []float32{0.25, 1.5} {
				t.Run(fmt.Sprint(angle, "° ", load, " kg ", rate), func(t *testing.T) {
					s, on := newStage(t), slope(angle*degree)
					s.solid(v(60, 1, 600), on.Mul(at(0, -0.5, 0)))
					c := s.customCart(deck, 200, wheelsUnder(deck, 200+load, 0.25, 0.8), on)
					cargo := s.crate(v(1, 0.4, 1), load, on.Mul(at(0, 0.87, 0)))
					s.Drive(c.id, parked)
					s.run(2 * second)
					place := s.placeOn(c.body, s.position(cargo))
					for _, leg := range []struct{ target, halfway float32 }{{4, 2}, {0, 2}, {-4, -2}} {
						s.Drive(c.id, cruising(leg.target*rate, rate, 0))
						s.run(2 * second)
						s.near("speed halfway", s.headway(c.body), leg.halfway*rate, 0.1*rate)
						s.run(3 * second)
						s.near("speed held", s.headway(c.body), leg.target*rate, 0.01)
					}
					s.nearVec("cargo", s.placeOn(c.body, s.position(cargo)), place, 0.02)
				})
			}
		}
	}
}

func TestCruiseHoldsItsSpeedAtFullLock(t *testing.T) {
	for _, c := range []struct{ speed, rate, steer float32 }{{4, 2, 0.5}, {4, 0.25, -0.5}, {-3, 2, 0.5}, {2, 10, 1}, {4, 10, 1}, {-2.5, 10, 1}, {6, 2, 0.5}, {6, 10, -0.5}, {20, 5, 0.03}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			s := newStage(t)
			s.floor()
			cart := s.cart(275, at(0, 0, 0))
			s.Drive(cart.id, cruising(c.speed, c.rate, c.steer))
			s.watch(int((abs(c.speed)/c.rate+5)*second), func() {
				s.expect(abs(s.headway(cart.body)) < abs(c.speed)+0.05, "it overshot to %v", s.headway(cart.body))
			})
			turning := s.Body(cart.body).Spin.Y
			s.expect(turning*c.steer*c.speed > 0 && abs(turning) > 0.2, "it turns at %v", turning)
			s.watch(10*second, func() {
				s.near("speed", s.headway(cart.body), c.speed, 0.05)
				s.near("yaw rate", s.Body(cart.body).Spin.Y, turning, 0.1)
			})
		})
	}
}

func TestBeyondItsGripACartRunsWideAndSteady(t *testing.T) {
	for _, c := range []struct{ speed, rate, steer float32 }{{8, 2, 0.5}, {8, 10, 1}, {15, 4, -0.5}, {40, 10, 0.5}, {40, 3, 0.1}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			s := newStage(t)
			s.solid(v(9000, 1, 9000), at(0, -0.5, 0))
			cart := s.cart(275, at(0, 0, 0))
			s.Drive(cart.id, cruising(c.speed, 10, 0))
			s.run(6 * second)
			s.Drive(cart.id, cruising(c.speed, c.rate, c.steer))
			s.watch(20*second, func() {
				s.expect(s.up(cart.body).Y > 0.97, "up = %v", s.up(cart.body))
				state := s.Body(cart.body)
				s.expect(state.Pose.Rotation.Inverse().Rotate(state.Velocity).Normalized().Z < -0.7, "it spun: %+v", state)
			})
			speed := s.headway(cart.body)
			s.watch(3*second, func() { s.near("speed", s.headway(cart.body), speed, 0.1*speed) })
		})
	}
}

func TestGripCapsACruise(t *testing.T) {
	s := newStage(t)
	s.floor()
	c := s.customCart(deck, 200, wheelsUnder(deck, 200, 0.25, 0.3), at(0, 0, 0))
	s.Drive(c.id, cruising(40, 10, 0))
	s.run(2 * second)
	s.near("speed", s.headway(c.body), 2*0.3*gravity, 0.05)
}

func TestACruiseClimbsNothingSteeperThan45DegreesAndDoesNotDriveTipped(t *testing.T) {
	for angle, want := range map[float32]float32{40: 2, 47: 0, -47: 2} {
		s := newStage(t)
		s.ramp(angle * degree)
		c := s.customCart(deck, 200, wheelsUnder(deck, 200, 0.25, 1.5), slope(angle*degree))
		s.Drive(c.id, cruising(2, 2, 0))
		s.run(3 * second)
		s.near(fmt.Sprint("speed on ", angle), s.headway(c.body), want, 0.1)
	}
	for _, roll := range []float32{90, 180} {
		s := newStage(t)
		s.floor()
		c := s.cart(200, Pose{Position: v(0, 0.9, 0), Rotation: QuatFromEuler(v(0, 0, roll*degree))})
		s.Drive(c.id, cruising(5, 5, 0))
		s.run(2 * second)
		s.near("distance when tipped", s.position(c.body).Z, 0, 0.01)
	}
}

func TestACartParkedByItsCruiseDoesNotCreep(t *testing.T) {
	for _, angle := range []float32{3, 10, 20} {
		for _, yaw := range []float32{0, 40, 90} {
			t.Run(fmt.Sprint(angle, "° at ", yaw), func(t *testing.T) {
				s := newStage(t)
				s.ramp(angle * degree)
				on := slope(angle * degree).Mul(Pose{Rotation: QuatFromYaw(yaw * degree)})
				body := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(deck), Mass: 300, Pose: on.Mul(at(0, 0.52, 0)), Sleepless: true})
				s.Drive(s.AddVehicle(body, wheelsUnder(deck, 375, 0.25, 0.8)), cruising(0, 0.5, 0.3))
				s.traveler(on.Apply(v(0, 0.72, -0.4)))
				s.run(2 * second)
				from := s.position(body)
				s.run(60 * second)
				s.nearVec("cart", s.position(body), from, 0.01)
			})
		}
	}
}

func TestTheHandbrakeLocksTheRearWheelsAndLetsThemSlide(t *testing.T) {
	swerve := func(handbrake bool) (drift float32) {
		s := newStage(t)
		s.floor()
		c := s.cart(200, at(0, 0, 0))
		s.Drive(c.id, cruising(10, 5, 0))
		s.run(3 * second)
		for _, wheel := range s.Wheels(c.id) {
			s.near("rolling speed", wheel.Speed, 10, 0.01)
		}
		s.Drive(c.id, VehicleInput{Cruise: Cruise{Acceleration: 1.5}, Steer: 0.2, Handbrake: handbrake})
		s.Step()
		wheels := s.Wheels(c.id)
		s.expect(wheels[0].Speed > 9 && (wheels[3].Speed == 0) == handbrake, "wheels = %+v", wheels)
		s.watch(5*second, func() {
			drift = max(drift, abs(s.Body(c.body).Pose.Rotation.Inverse().Rotate(s.Body(c.body).Velocity).X))
		})
		s.expect((s.Body(c.body).Velocity.Length() < 0.01) == handbrake, "it ends at %v", s.Body(c.body).Velocity)
		return drift
	}
	if with, without := swerve(true), swerve(false); with < 3*without {
		t.Errorf("it slid sideways at %v m/s with the handbrake and %v without", with, without)
	}
	s := newStage(t)
	s.ramp(15 * degree)
	c := s.cart(200, slope(15*degree))
	s.Drive(c.id, VehicleInput{Handbrake: true})
	s.run(5 * second)
	s.near("distance rolled on a hill", s.position(c.body).Z, 0.13, 0.05)
}

func TestACartCrossesRoughGroundAtSpeed(t *testing.T) {
	for _, c := range []struct{ speed, roughness float32 }{{4, 0.12}, {15, 0.06}, {40, 0.03}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			s, random := newStage(t), seeded(3)
			s.AddBody(BodySettings{Friction: 0.6, Shape: hills(t, 700, func(x, z float32) float32 {
				return 2*rolling(x/8, z/8) + random.within(c.roughness)
			}).Shape()})
			cart := s.cart(275, at(0, 0.3, 340))
			s.Drive(cart.id, cruising(c.speed, 6, 0))
			s.watch(18*second, func() { s.expect(s.up(cart.body).Y > 0.9, "up = %v at %v", s.up(cart.body), s.position(cart.body)) })
			s.near("speed", s.headway(cart.body), c.speed, 0.05*c.speed)
		})
	}
}

func TestACartIsStableOnAnyWheelPlacement(t *testing.T) {
	for name, mounts := range map[string][4]Vec3{
		"narrow":     {v(-0.15, -0.15, -1), v(0.15, -0.15, -1), v(-0.15, -0.15, 1), v(0.15, -0.15, 1)},
		"short":      {v(-0.7, -0.15, -0.3), v(0.7, -0.15, -0.3), v(-0.7, -0.15, 0.3), v(0.7, -0.15, 0.3)},
		"stilts":     {v(-0.7, -2, -1), v(0.7, -2, -1), v(-0.7, -2, 1), v(0.7, -2, 1)},
		"outriggers": {v(-2, 0.05, -2), v(2, 0.05, -2), v(-2, 0.05, 2), v(2, 0.05, 2)},
		"tricycle":   {v(0, -0.15, -1), v(0, -0.15, -1), v(-0.7, -0.15, 0.8), v(0.7, -0.15, 0.8)},
		"tail heavy": {v(-0.7, -0.15, -1.1), v(0.7, -0.15, -1.1), v(-0.7, -0.15, 0.4), v(0.7, -0.15, 0.4)},
		"nose heavy": {v(-0.7, -0.15, -0.4), v(0.7, -0.15, -0.4), v(-0.7, -0.15, 1.1), v(0.7, -0.15, 1.1)},
	} {
		t.Run(name, func(t *testing.T) {
			s, wheels := newStage(t), wheelsUnder(deck, 200, 0.25, 1)
			s.solid(v(9000, 1, 9000), at(0, -0.5, 0))
			wheels.Mounts = mounts
			c := s.customCart(deck, 200, wheels, at(0, -0.15-mounts[0].Y, 0))
			upright := func() { s.expect(s.up(c.body).Y > 0.9, "up = %v", s.up(c.body)) }
			for _, leg := range []VehicleInput{cruising(40, 6, 0), cruising(0, 7, 0), cruising(4, 6, 0.4)} {
				s.Drive(c.id, leg)
				s.watch(9*second, upright)
				s.near("speed", s.headway(c.body), leg.Cruise.Speed, 0.1)
			}
			s.Drive(c.id, cruising(20, 6, -0.5))
			s.watch(9*second, upright)
		})
	}
}

func TestACartCruisesOverAMovingPlatform(t *testing.T) {
	s := newStage(t)
	train, c := s.platform(v(8, 0.4, 200), at(0, -0.2, 0)), s.cart(200, at(0, 0, 0))
	s.Drive(c.id, parked)
	for tick := range 25 * second {
		s.launch(train, v(0, 0, -1.6*float32(tick+1)/second))
		s.Step()
	}
	s.near("place on deck", s.placeOn(train, s.position(c.body)).Z, 0, 0.05)
	s.Drive(c.id, cruising(-3, 2, 0))
	s.run(3 * second)
	s.near("speed", s.headway(c.body), 37, 0.02)
	s.near("rolling speed", s.Wheels(c.id)[2].Speed, -3, 0.02)
}

func TestWheelsIgnoreSensorsAndIgnoredLayers(t *testing.T) {
	s := newStage(t)
	floor := s.floor()
	s.AddBody(BodySettings{Shape: Box(v(9, 0.2, 2)), Pose: at(0, 0, -3), Collision: Collision{Sensor: true}})
	s.AddBody(BodySettings{Shape: Box(v(9, 0.2, 2)), Pose: at(0, 0, -6), Collision: Collision{Layers: 2, Ignores: 1}})
	c := s.cart(200, at(0, 0, 0))
	s.Drive(c.id, cruising(3, 3, 0))
	s.watch(4*second, func() {
		for _, wheel := range s.Wheels(c.id) {
			s.expect(wheel.Ground == floor, "wheel = %+v", wheel)
		}
	})
}

func TestAParkedCartSleepsUntilItIsDisturbed(t *testing.T) {
	for name, disturb := range map[string]func(s stage, c cart, ground BodyID){
		"input":        func(s stage, c cart, _ BodyID) { s.Drive(c.id, cruising(0.01, 0.25, 0)) },
		"tuning":       func(s stage, c cart, _ BodyID) { s.TuneVehicle(c.id, wheelsUnder(deck, 400, 0.25, 1)) },
		"no wheels":    func(s stage, c cart, _ BodyID) { s.RemoveVehicle(c.id) },
		"ground moves": func(s stage, _ cart, ground BodyID) { s.MoveKinematic(ground, at(0, -0.21, 0)) },
		"ground goes":  func(s stage, _ cart, ground BodyID) { s.RemoveBody(ground) },
		"stepped on":   func(s stage, _ cart, _ BodyID) { s.traveler(v(0, 0.667, 0)) },
		"pushed":       func(s stage, _ cart, _ BodyID) { s.Walk(s.traveler(v(0, 0, 1.52)), ahead) },
		"flooded":      func(s stage, _ cart, _ BodyID) { s.SetWater(Water{Level: 2}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			ground, c := s.platform(v(9, 0.4, 9), at(0, -0.2, 0)), s.cart(200, at(0, 0, 0))
			s.watch(4*second, func() { s.Drive(c.id, parked) })
			s.expect(s.Body(c.body).Asleep, "it is awake")
			disturb(s, c, ground)
			s.Step()
			s.expect(!s.Body(c.body).Asleep, "it sleeps on")
		})
	}
}

func TestCruiseKeepsItsRatesWithATrailer(t *testing.T) {
	for _, c := range []struct{ angle, mass, steer float32 }{{0, 600, 0}, {15, 200, 0}, {-15, 200, 0}, {0, 200, 0.3}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			s, on := newStage(t), slope(c.angle*degree)
			s.solid(v(200, 1, 200), on.Mul(at(0, -0.5, 0)))
			tractor, trailer := s.cart(275, on), s.cart(c.mass, on.Mul(at(0, 0, 3.4)))
			s.AddJoint(JointSettings{Kind: Ball, A: tractor.body, B: trailer.body, FrameA: at(0, 0, 1.4), FrameB: at(0, 0, -2)})
			s.Drive(tractor.id, parked)
			s.run(2 * second)
			s.near("speed when parked", s.headway(tractor.body), 0, 0.001)
			// The trailer's front wheels follow the drawbar, as a wagon's do.
			s.Drive(trailer.id, VehicleInput{Steer: c.steer * 0.9})
			s.Drive(tractor.id, cruising(4, 1, c.steer))
			s.run(2 * second)
			s.near("speed halfway", s.headway(tractor.body), 2, 0.1)
			s.run(4 * second)
			s.near("speed held", s.headway(tractor.body), 4, 0.05)
		})
	}
}
