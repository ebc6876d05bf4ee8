package physics

import (
	"fmt"
	"testing"
)

func TestADescendingLiftSqueezesAMoverOutSideways(t *testing.T) {
	for _, speed := range []float32{0.5, 1.45, 10, 40} {
		s := newStage(t)
		s.floor()
		lift, m := s.platform(v(6, 0.2, 6), at(0, 3, 0)), s.traveler(Vec3{})
		s.watch(7*second, func() {
			s.MoveKinematic(lift, at(0, max(s.position(lift).Y-speed*TickSeconds, 0.5), 0))
			s.expectClear(m)
			s.expect(abs(s.feet(m).Y) < 0.01 && !s.Mover(m).Crushed, "at %v m/s the mover is %+v", speed, s.Mover(m))
		})
	}
}

func TestAMoverWithNoWayOutIsCrushedWhereItIs(t *testing.T) {
	for name, press := range map[string]struct{ size, from, to Vec3 }{
		"pusher":      {v(1, 4, 40), v(-2, 2, 0), v(1.39, 2, 0)},
		"thin pusher": {v(0.1, 4, 40), v(-2, 2, 0), v(1.7, 2, 0)},
		"wide lift":   {v(40, 0.2, 40), v(0, 3, 0), v(0, 0.4, 0)},
	} {
		for _, ticks := range []int{120, 20, 6} {
			t.Run(fmt.Sprint(name, ticks), func(t *testing.T) {
				s := newStage(t)
				s.floor()
				s.solid(v(0.2, 4, 40), at(2, 2, 0))
				body, m := s.platform(press.size, Pose{Position: press.from}), s.traveler(v(1, 0, 0))
				stroke := func(from, to Vec3) {
					for tick := range ticks + 10 {
						s.MoveKinematic(body, Pose{Position: from.Lerp(to, min(float32(tick+1)/float32(ticks), 1))})
						s.Step()
						state := s.Mover(m)
						s.expect(state.Position.X > 0.99 && state.Position.X < 1.9 && abs(state.Position.Y) < 0.01, "it got to %+v", state)
						if !state.Crushed {
							s.expectClear(m)
						}
						if t.Failed() {
							t.FailNow()
						}
					}
				}
				stroke(press.from, press.to)
				s.expect(s.Mover(m).Crushed, "it is not crushed: %+v", s.Mover(m))
				stroke(press.to, press.from)
				s.expect(!s.Mover(m).Crushed, "it is crushed still")
			})
		}
	}
}

func TestASqueezedMoverSlipsAlongASlantedWall(t *testing.T) {
	s, turn := newStage(t), Pose{Rotation: QuatFromYaw(0.4)}
	s.floor()
	s.solid(v(0.1, 4, 40), turn.Mul(at(1, 2, 0)))
	pusher, m := s.platform(v(1, 4, 6), turn.Mul(at(-2, 2, 0))), s.traveler(Vec3{})
	s.launch(pusher, turn.Apply(v(1.2, 0, 0)))
	s.watch(2*second, func() {
		s.expectClear(m)
		place := turn.ApplyInverse(s.feet(m))
		s.expect(place.X > -0.01 && place.X < 0.7 && place.Y < 0.01, "the mover is at %v", place)
	})
}

func TestAThinFastWallDrivesAMoverBeforeIt(t *testing.T) {
	for _, speed := range []float32{40, 80, MaxSpeed} {
		for start := range 10 {
			s := newStage(t)
			s.floor()
			wall, m := s.platform(v(9, 4, 0.05), at(0, 2, 3+speed*TickSeconds*float32(start)/10)), s.traveler(Vec3{})
			s.launch(wall, v(0, 0, -speed))
			s.watch(second/2, func() {
				s.expectClear(m)
				s.expect(s.feet(m).Z < s.position(wall).Z, "the wall at %v passed the mover at %v", s.position(wall), s.feet(m))
			})
		}
	}
}

func TestAThinFastLiftPicksUpAMover(t *testing.T) {
	for _, speed := range []float32{40, 120, MaxSpeed} {
		for start := range 10 {
			s := newStage(t)
			lift, m := s.platform(v(9, 0.02, 9), at(0, -0.01-speed*TickSeconds*float32(start)/10, 0)), s.traveler(Vec3{})
			s.launch(lift, v(0, speed, 0))
			s.run(second / 2)
			s.near("the feet above the lift", s.feet(m).Y-s.position(lift).Y, 0.01, 0.002)
		}
	}
}

func TestALiftDoesNotPressAMoverThroughACeiling(t *testing.T) {
	s := newStage(t)
	s.solid(v(40, 0.1, 40), at(0, 3, 0))
	lift, m := s.platform(v(40, 0.2, 40), at(0, -0.1, 0)), s.traveler(Vec3{})
	s.Step()
	s.launch(lift, v(0, 1, 0))
	s.watch(5*second/2, func() { s.expect(s.feet(m).Y < 1.2, "the mover is at %v", s.feet(m)) })
	s.expect(s.Mover(m).Crushed, "it is not crushed")
}

func TestAMoverPlacedInACrawlwayIsCrushedUntilItIsMoved(t *testing.T) {
	s := newStage(t)
	s.floor()
	s.solid(v(50, 0.1, 50), at(0, 1.65, 0))
	m := s.traveler(Vec3{})
	s.run(second)
	s.expect(s.Mover(m) == MoverState{Crushed: true}, "it is %+v", s.Mover(m))
	s.SetMover(m, MoverState{Position: v(0, 1.7, 0)})
	s.Step()
	s.expect(!s.Mover(m).Crushed && !s.Mover(m).Support.IsNull(), "it is %+v", s.Mover(m))
}

func TestALiftThatBrushesPastLeavesAMoverStanding(t *testing.T) {
	s := newStage(t)
	floor, lift, m := s.floor(), s.platform(v(6, 0.2, 6), at(0, -0.2, 0)), s.traveler(v(3.2999, 0, 0))
	s.launch(lift, v(0, 1.45, 0))
	s.watch(2*second, func() { s.expect(s.Mover(m).Support == floor, "it is %+v", s.Mover(m)) })
}
