package physics

import (
	"fmt"
	"testing"
)

const floatLine = -0.7 * 1.8

func TestAMoverDivesSurfacesAndSwims(t *testing.T) {
	s := newLake(t)
	m := s.traveler(v(0, 10, 0))
	s.watch(5*second, func() { s.expect(s.feet(m).Y > -2.5, "it sank to %v", s.feet(m)) })
	afloat := s.Mover(m)
	s.near("feet", afloat.Position.Y, floatLine, 0.002)
	s.run(second)
	s.expect(afloat.Swimming && afloat.Velocity == Vec3{} && s.Mover(m) == afloat, "it bobs: %+v", s.Mover(m))
	s.Walk(m, ahead)
	s.watch(2*second, func() { s.expect(s.Mover(m).Swimming, "%+v", s.Mover(m)) })
	s.nearVec("velocity", s.Mover(m).Velocity, v(0, 0, -2.4), 0.001)
	s.watch(5*second, func() {
		s.Walk(m, MoverInput{Velocity: ahead.Velocity, Jump: 5})
		s.expect(s.feet(m).Y < 0.1 && s.Mover(m).Velocity.Z > -2.6, "it leaps too well: %+v", s.Mover(m))
	})
}

func TestAMoverRisesFromTheBottom(t *testing.T) {
	s := newStage(t)
	s.floor()
	m := s.traveler(Vec3{})
	s.run(second)
	s.SetWater(Water{Level: 5})
	s.run(4 * second)
	s.near("feet", s.feet(m).Y, 5+floatLine, 0.002)
}

func TestAMoverWadesInAndOutOnABeach(t *testing.T) {
	for _, rise := range []float32{0.05, 0.3, 0.9} {
		s := newLake(t)
		s.ground(func(_, z float32) float32 { return z * rise })
		m, changes, swimming := s.traveler(v(0, 1, 0.5)), 0, false
		for _, wish := range []Vec3{v(0, 0, -4), v(0, 0, 4)} {
			s.Walk(m, MoverInput{Velocity: wish})
			s.watch(9*second, func() {
				if s.expectClear(m); s.Mover(m).Swimming != swimming {
					changes, swimming = changes+1, !swimming
				}
			})
		}
		s.run(second)
		s.expect(changes == 2 && s.feet(m).Y > 0 && !s.Mover(m).Support.IsNull(), "rise %v: %d changes, and then %+v", rise, changes, s.Mover(m))
	}
}

func TestASwimmerClimbsALowBank(t *testing.T) {
	banks := map[string]func(s stage, top float32){
		"quay":  func(s stage, top float32) { s.solid(v(99, 9, 40), at(0, top-4.5, -22)) },
		"jetty": func(s stage, top float32) { s.solid(v(99, 0.5, 40), at(0, top-0.25, -22)) },
		"shallow": func(s stage, top float32) {
			s.solid(v(99, 9, 40), at(0, top-4.5, -22))
			s.solid(v(99, 1, 99), at(0, -1.5, 0))
		},
		"cliff": func(s stage, top float32) { s.ground(func(_, z float32) float32 { return min(top, top-4*(z+4)) }) },
		"slope": func(s stage, top float32) { s.ground(func(_, z float32) float32 { return min(top, top-1.2*(z+4)) }) },
	}
	for name, build := range banks {
		for top, climbs := range map[float32]bool{-0.5: true, 0.1: true, 0.8: true, 1: false} {
			for _, input := range []MoverInput{ahead, {Velocity: v(2, 0, -2)}, {Velocity: v(0, 0, -2), Jump: 5}} {
				t.Run(fmt.Sprint(name, top, input), func(t *testing.T) {
					s := newLake(t)
					build(s, top)
					m := s.traveler(v(0, -1, 0))
					from := s.feet(m)
					s.watch(6*second, func() {
						s.Walk(m, input)
						s.expectClear(m)
						s.expect(s.feet(m).Sub(from).Length() < 0.45, "it leapt from %v to %v", from, s.feet(m))
						from = s.feet(m)
					})
					s.Walk(m, MoverInput{})
					s.run(2 * second)
					s.expect((abs(s.feet(m).Y-top) < 0.01) == climbs, "it ends as %+v", s.Mover(m))
				})
			}
		}
	}
}

func TestASwimmerDoesNotClimbThroughARailing(t *testing.T) {
	s := newLake(t)
	s.solid(v(99, 9, 40), at(0, -4, -22))
	s.solid(v(99, 3, 0.05), at(0, 2, -2.025))
	m := s.traveler(v(0, floatLine, 0))
	s.Walk(m, ahead)
	s.watch(3*second, func() { s.near("feet", s.feet(m).Y, floatLine, 0.01) })
}

func TestASwimmerClimbsOntoARaft(t *testing.T) {
	for _, size := range []Vec3{raftDeck, v(2, 0.3, 2), v(3, 0.8, 3)} {
		for _, mass := range []float32{20, 200} {
			for _, speed := range []float32{0, 1} {
				t.Run(fmt.Sprint(size, mass, speed), func(t *testing.T) {
					s := newLake(t)
					r, m := s.raft(size, mass, 0, -4), s.traveler(v(0, floatLine, 0))
					s.Drive(r.id, cruising(speed, speed, 0))
					s.Walk(m, ahead)
					s.watch(6*second, func() {
						if s.expectClear(m); s.Mover(m).Support == r.body && s.placeOn(r.body, s.feet(m)).Z < size.Z/2-0.3 {
							s.Walk(m, MoverInput{})
						}
					})
					s.expect(s.Mover(m).Support == r.body && !s.Mover(m).Swimming && s.up(r.body).Y > 0.98, "it ends as %+v", s.Mover(m))
				})
			}
		}
	}
}
