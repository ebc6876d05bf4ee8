package physics

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"
)

var ahead = MoverInput{Velocity: v(0, 0, -4)}

func TestAMoverWalksAndStopsAtOnce(t *testing.T) {
	s := newStage(t)
	floor, m := s.floor(), s.traveler(Vec3{})
	s.Walk(m, ahead)
	s.watch(second, func() {
		s.expect(s.Mover(m).Velocity == ahead.Velocity && s.Mover(m).Support == floor, "%+v", s.Mover(m))
	})
	s.Walk(m, MoverInput{})
	s.run(second)
	s.nearVec("feet", s.feet(m), v(0, 0, -4), 1e-4)
}

func TestRoundingDoesNotStopAMoverFarAwayOrOnHugeGround(t *testing.T) {
	for name, c := range map[string]struct {
		ground       Shape
		centre, feet Vec3
	}{
		"a planet":        {Sphere(1e4), v(0, -1e4, 0), Vec3{}},
		"a huge cube":     {Box(v(33000, 33000, 33000)), v(0, -16500, 0), Vec3{}},
		"the largest":     {Box(v(1e5, 1e5, 1e5)), v(0, -5e4, 0), Vec3{}},
		"a floor on high": {Box(v(99, 1, 99)), v(0, 98999.5, 0), v(0, 99000, 0)},
	} {
		s := newStage(t)
		s.AddBody(BodySettings{Shape: c.ground, Pose: Pose{Position: c.centre}})
		m := s.traveler(c.feet)
		s.Walk(m, ahead)
		s.run(2 * second)
		s.nearVec("the way over "+name, s.feet(m).Sub(c.feet), v(0, 0, -8), 0.1)
	}
}

func TestAJumpFollowsAParabolaOnce(t *testing.T) {
	s := newStage(t)
	s.ground(level)
	m := s.traveler(Vec3{})
	s.Walk(m, MoverInput{Velocity: ahead.Velocity, Jump: 5})
	var apex, airborne float32
	s.watch(3*second, func() {
		if apex = max(apex, s.feet(m).Y); s.Mover(m).Support.IsNull() {
			airborne += TickSeconds
		}
	})
	s.near("apex", apex, 25/(2*gravity), 0.002)
	s.near("time in the air", airborne, 10/gravity, TickSeconds)
	s.nearVec("feet", s.feet(m), v(0, 0, -12), 0.01)
}

func TestAirControlIsModest(t *testing.T) {
	s := newStage(t)
	m := s.traveler(Vec3{})
	s.Walk(m, MoverInput{Velocity: ahead.Velocity, Jump: 5})
	s.run(12)
	s.nearVec("velocity", s.Mover(m).Velocity, v(0, -0.2*gravity, -1), 0.001)
	s.run(2 * second)
	s.near("final speed", s.Mover(m).Velocity.Z, -4, 0.001)
}

func TestACeilingEndsAJump(t *testing.T) {
	s := newStage(t)
	s.floor()
	s.solid(v(9, 0.1, 9), at(0, 2.25, 0))
	m := s.traveler(Vec3{})
	s.Walk(m, MoverInput{Jump: 5})
	s.watch(second/2, func() { s.expectClear(m) })
	s.near("height", s.feet(m).Y, 0, 1e-3)
}

func TestAMoverSlidesAlongWallsIntoCorners(t *testing.T) {
	for _, corner := range []float32{20, 90} {
		s := newStage(t)
		s.floor()
		s.solid(v(0.1, 3, 40), at(0.05, 1.5, 0))
		s.solid(v(0.1, 3, 40), Pose{Position: v(0, 0, -10), Rotation: QuatFromYaw(-corner * degree)}.Mul(at(-0.05, 1.5, 0)))
		m := s.traveler(v(-0.3, 0, 0))
		s.Walk(m, MoverInput{Velocity: v(2, 0, -3)})
		s.run(second)
		s.nearVec("velocity along the wall", s.Mover(m).Velocity, v(0, 0, -3), 0.01)
		s.watch(4*second, func() { s.expectClear(m) })
		s.nearVec("in the corner", s.feet(m), v(-0.3, 0, -10+0.3/tan(corner*degree/2)), 0.01)
		s.nearVec("velocity there", s.Mover(m).Velocity, Vec3{}, 0.01)
	}
}

func TestAMoverClimbsStepsUpToItsLimit(t *testing.T) {
	for height, climbs := range map[float32]bool{0.02: true, 0.2: true, 0.35: true, 0.36: false, 0.5: false} {
		for _, velocity := range []Vec3{v(0, 0, -0.5), v(0, 0, -4), v(3, 0, -1), v(0, 0, -20)} {
			t.Run(fmt.Sprint(height, velocity), func(t *testing.T) {
				s := newStage(t)
				s.ground(level)
				s.solid(v(200, height, 200), at(0, height/2, -100.5))
				m := s.traveler(Vec3{})
				s.Walk(m, MoverInput{Velocity: velocity})
				s.watch(2*second, func() {
					s.expectClear(m)
					s.expect(!s.Mover(m).Support.IsNull(), "in the air at %v", s.feet(m))
				})
				want := v(2*velocity.X, 0, -0.2)
				if climbs {
					want = v(2*velocity.X, height, 2*velocity.Z)
				}
				s.nearVec("feet", s.feet(m), want, 0.005)
			})
		}
	}
}

func TestAMoverStaysOnStairsBothWays(t *testing.T) {
	s := newStage(t)
	s.floor()
	for i := range 10 {
		s.solid(v(2, 0.25, 20), at(0, 0.125+0.25*float32(i), -11-0.25*float32(i)))
	}
	m := s.traveler(Vec3{})
	for _, leg := range []struct{ velocity, end Vec3 }{{v(0, 0, -4), v(0, 2.5, -4)}, {v(0, 0, 4), Vec3{}}} {
		s.Walk(m, MoverInput{Velocity: leg.velocity})
		s.watch(second, func() { s.expect(!s.Mover(m).Support.IsNull(), "in the air at %v", s.feet(m)) })
		s.nearVec("feet", s.feet(m), leg.end, 0.005)
	}
}

func TestAMoverClimbsSlopesUpToItsLimit(t *testing.T) {
	for angle, climbs := range map[float32]bool{20: true, 45: true, 47: false, 80: false} {
		for _, onTerrain := range []bool{false, true} {
			t.Run(fmt.Sprint(angle, onTerrain), func(t *testing.T) {
				s := newStage(t)
				rise := tan(angle * degree)
				if onTerrain {
					s.ground(func(_, z float32) float32 { return max(-z*rise, 0) })
				} else {
					s.floor()
					s.ramp(angle * degree)
				}
				walker, stander := s.traveler(v(0.3, 0, 2)), s.traveler(v(4, 5+rise/2, -5/rise))
				s.Walk(walker, ahead)
				s.run(second)
				from := s.feet(stander)
				s.watch(2*second, func() { s.expectClear(walker) })
				if climbs {
					s.near("distance", s.feet(walker).Z, -10, 0.001)
					s.nearVec("standing still", s.feet(stander), from, 1e-4)
					s.Walk(walker, MoverInput{Velocity: v(0, 0, 4)})
					s.watch(3*second, func() { s.expect(!s.Mover(walker).Support.IsNull(), "in the air on the way down") })
					return
				}
				s.near("height reached", s.feet(walker).Y, 0, 0.01)
				s.near("height after sliding", s.feet(stander).Y, 0, 0.01)
				s.watch(5*second, func() {
					s.Walk(walker, MoverInput{Velocity: ahead.Velocity, Jump: 5})
					s.expect(s.feet(walker).Y < 1.4, "it jumped its way up to %v", s.feet(walker))
				})
			})
		}
	}
}

func TestAMoverCanJumpOutOfAWedge(t *testing.T) {
	s := newStage(t)
	s.ground(func(x, _ float32) float32 { return 2 * min(abs(x), 1) })
	m := s.traveler(v(0.4, 3, 0.3))
	s.run(2 * second)
	from := s.feet(m)
	s.Walk(m, MoverInput{Jump: 5})
	s.run(second / 2)
	s.near("height gained", s.feet(m).Y-from.Y, 1.27, 0.02)
}

func TestAMoverRidesADeckAndKeepsItsSpeedInAJump(t *testing.T) {
	s := newStage(t)
	s.floor()
	c, m := s.cart(400, at(0, 0, 0)), s.traveler(v(0.4, 0.7, 0.9))
	s.run(second)
	onDeck := func() Vec3 { return s.Body(c.body).Pose.ApplyInverse(s.feet(m)) }
	from, yaw := onDeck(), s.Body(c.body).Pose.Rotation.Yaw()
	s.watch(10*second, func() {
		s.cruise(c, 6, 2, 0.2)
		yaw += s.Mover(m).Turn
		s.nearVec("place on deck", onDeck(), from, 0.02)
	})
	s.near("sum of turns", WrapAngle(yaw-s.Body(c.body).Pose.Rotation.Yaw()), 0, 0.01)
	s.watch(12*second, func() { s.cruise(c, 30, 3, 0) })
	s.Drive(c.id, VehicleInput{})
	s.run(second)
	s.nearVec("place at speed", onDeck(), from, 0.02)
	s.nearVec("velocity", s.Mover(m).Velocity, s.Body(c.body).Velocity, 0.05)
	s.Walk(m, MoverInput{Jump: 5})
	s.run(2 * second)
	s.nearVec("place after a jump", onDeck(), from, 0.15)
}

func TestABeamSweepsAMoverOffAFastDeck(t *testing.T) {
	for start := range 10 {
		s := newStage(t)
		s.solid(v(9, 0.1, 0.1), at(0, 1.2, -5-0.07*float32(start)))
		train, m := s.platform(v(2, 0.2, 4), at(0, -0.1, 0)), s.traveler(Vec3{})
		s.Step()
		s.launch(train, v(0, 0, -40))
		s.watch(second/5, func() {
			s.expectClear(m)
			s.expect(s.feet(m).Z > -5-0.07*float32(start), "it went through the beam to %v", s.feet(m))
		})
		s.run(second)
		s.expect(s.Mover(m).Support.IsNull() && s.feet(m).Z > -6, "it is still aboard: %+v", s.Mover(m))
	}
}

func TestAMoverRidesALiftAndWalksOffIt(t *testing.T) {
	s := newStage(t)
	lift, m := s.platform(v(4, 0.2, 4), at(0, -0.1, 0)), s.traveler(Vec3{})
	s.Step()
	for _, velocity := range []Vec3{v(0, 6, 0), v(0, -12, 0), v(3, 0, 0)} {
		s.launch(lift, velocity)
		s.watch(second, func() { s.nearVec("place", s.feet(m).Sub(s.position(lift)), v(0, 0.1, 0), 1e-3) })
	}
	s.Walk(m, ahead)
	s.run(second)
	s.expect(s.Mover(m).Support.IsNull(), "still supported")
	s.nearVec("level velocity", flat(s.Mover(m).Velocity), v(3, 0, -4), 0.01)
}

func TestAMoverPushesLightCratesOnly(t *testing.T) {
	for mass, moves := range map[float32]bool{10: true, 40: true, 500: false} {
		s := newStage(t)
		s.floor()
		crate, m := s.crate(v(0.8, 0.8, 0.8), mass, at(0, 0.4, -1)), s.traveler(Vec3{})
		s.Walk(m, MoverInput{Velocity: v(0, 0, -2)})
		s.watch(second, func() { s.expectClear(m) })
		pushed := -1 - s.position(crate).Z
		s.expect(moves && pushed > 1 || !moves && pushed < 0.01, "%v kg went %v m", mass, pushed)
		s.near("crate's tilt", s.up(crate).Y, 1, 0.01)
	}
}

func TestAMoverIsNeverCrushedIntoASolidOrThroughAWall(t *testing.T) {
	for name, threat := range map[string]func(stage){
		"slow cart": func(s stage) { s.Drive(s.cart(300, at(0, 0, 3)).id, VehicleInput{Force: 1500}) },
		"fast cart": func(s stage) { s.launch(s.cart(300, at(0, 0, 6)).body, v(0, 0, -35)) },
		"ram":       func(s stage) { s.launch(s.platform(v(3, 4, 3), at(0, 2, 3)), v(0, 0, -2)) },
		"lift":      func(s stage) { s.launch(s.platform(v(6, 0.2, 6), at(0, 3, 0)), v(0, -1, 0)) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.floor()
			s.solid(v(40, 8, 0.1), at(0, 4, -1.5))
			m := s.traveler(Vec3{})
			threat(s)
			s.watch(3*second, func() {
				s.expectClear(m)
				s.expect(s.feet(m).Z > -1.5 && s.feet(m).Y > -0.01, "the mover is at %v", s.feet(m))
			})
		})
	}
}

func TestAMoverPlacedInASolidComesOut(t *testing.T) {
	s := newStage(t)
	s.ground(level)
	s.solid(v(2, 2, 2), at(0, 1, 0))
	boxed, buried := s.traveler(v(0.2, 0, 0)), s.traveler(v(9, -3, 0))
	s.run(second)
	s.expectClear(boxed)
	s.nearVec("unearthed", s.feet(buried), v(9, 0, 0), 0.001)
}

func TestAMoverStaysClearInAnyClutter(t *testing.T) {
	terrain := hills(t, 64, func(x, z float32) float32 { return 3 * rolling(2*x, 3*z) })
	rapid.Check(t, func(rt *rapid.T) {
		s, random := newStage(t), randomFrom(rt)
		s.AddBody(BodySettings{Shape: terrain.Shape()})
		for range 40 {
			s.solid(random.size(3), random.pose(6))
		}
		m := s.traveler(v(0, 9, 0))
		for range 10 {
			s.Walk(m, MoverInput{Velocity: random.vec(5), Jump: max(random.within(6), 0)})
			from := s.feet(m)
			s.watch(second/2, func() {
				s.expectClear(m)
				s.expect(flat(s.feet(m).Sub(from)).Length() < 0.4, "it leapt from %v to %v", from, s.feet(m))
				from = s.feet(m)
			})
		}
	})
}
