package physics

import (
	"fmt"
	"testing"
)

// A lift comes down on a heap, or a ram drives it against a wall, and goes on through.
func TestNothingIsPressedThroughAFloorOrAWall(t *testing.T) {
	shapes := missiles(t)
	shapes["crate"] = Box(cube.Scale(0.6))
	for barrier, build := range barriers {
		for name, shape := range shapes {
			t.Run(name+" on "+barrier, func(t *testing.T) {
				for seed := range uint64(12) {
					s, random := newStage(t), seeded(seed)
					if seed%2 == 1 { // which makes the barrier a wall
						s = stage{NewWorld(Settings{Weightless: true}), t}
					}
					build(s)
					heap := []BodyID{hovering(s, shape, random), s.crate(cube.Scale(0.4), 0.5+float32(seed%3), at(0, 2, 0))}
					speed := random.logarithmic(0.5, 150)
					press := s.platform(v(20, random.logarithmic(0.05, 3), 20), Pose{Position: v(0, 4, 0), Rotation: QuatFromEuler(random.vec(0.05))})
					s.launch(press, random.vec(0.3).Add(v(0, -1, 0)).Scale(speed))
					s.watch(int(7/speed*second)+second/4, func() {
						for _, id := range heap {
							p := s.position(id)
							s.expect(p.Y > -0.01 || flat(p).Length() > 60, "seed %d, %v m/s: %v is at %v", seed, speed, id, p)
						}
					})
				}
			})
		}
	}
}

func TestAStruckBodyDoesNotPassThroughLighterOnes(t *testing.T) {
	small, large := cube.Scale(0.2), v(0.1, 2, 2)
	for _, sizes := range [][2]Vec3{{cube, small}, {small, large}, {small, small}} {
		for _, speed := range []float32{30, 100, MaxSpeed} {
			for _, wait := range []int{0, 2 * second} { // by which they sleep
				t.Run(fmt.Sprint(sizes, speed, wait), func(t *testing.T) {
					s := stage{NewWorld(Settings{Weightless: true}), t}
					ahead := sizes[0].X/2 + 0.2
					row := []BodyID{s.crate(sizes[0], 50, at(0, 0, 0)), s.crate(sizes[1], 10, at(ahead, 0, 0)), s.crate(small, 5, at(ahead+0.3, 0, 0))}
					s.run(wait)
					row = append([]BodyID{s.crate(cube, 500, at(-ahead-0.4, 0, 0))}, row...)
					s.launch(row[0], v(speed, 0, 0))
					s.watch(6, func() {
						for i, id := range row[1:] {
							s.expect(s.position(id).X > s.position(row[i]).X, "body %d at %v has passed %v", i, s.position(row[i]), s.position(id))
						}
					})
					var momentum float32
					for _, id := range row {
						s.expect(s.Body(id).Velocity.X > 0.7*speed, "%+v was not struck", s.Body(id))
						momentum += s.Mass(id) * s.Body(id).Velocity.X
					}
					s.near("momentum", momentum, 500*speed, 5*speed)
				})
			}
		}
	}
}

// The last check takes a body back and leaves it its speed. If its contacts see no reason to slow it, as when it rolls
// round them, it must not be taken back for ever.
func TestASpinningBodyThatIsWedgedDoesNotFreeze(t *testing.T) {
	floors := []Shape{sheet(16, 0.5, level), hills(t, 16, rolling).Shape()}
	for seed := range uint64(400) {
		s, random := newStage(t), seeded(seed)
		s.put(Static, floors[seed%2], Pose{})
		s.crate(cube, 10, Pose{Position: v(0, 0.7, 0), Rotation: QuatFromEuler(random.vec(1))})
		id := s.AddBody(BodySettings{
			Kind: Dynamic, Shape: Box(v(0.11, 0.2, 0.7)), Mass: 10, Friction: 0.6, Pose: at(0.3, 0.25, 0).Mul(random.pose(0.15)),
			Velocity: random.vec(6), Spin: random.vec(1).Normalized().Scale(MaxSpin),
		})
		before, frozen := s.position(id), 0
		s.watch(second/2, func() {
			now, speed := s.position(id), s.Body(id).Velocity.Length()
			if frozen++; speed < 1 || now.Sub(before).Length() > speed/second/4 {
				frozen = 0
			}
			s.expect(frozen <= 8, "seed %d: it stands still with %+v", seed, s.Body(id))
			before = now
		})
	}
}
