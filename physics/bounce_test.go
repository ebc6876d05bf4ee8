package physics

import (
	"fmt"
	"testing"
)

func TestABounceRisesByTheSquareOfRestitution(t *testing.T) {
	for name, shape := range map[string]Shape{"ball": Sphere(0.5), "box": Box(cube)} {
		for _, restitution := range []float32{0.3, 0.8, 1} {
			for _, height := range []float32{1, 1.03, 5, 5.1, 40} {
				t.Run(fmt.Sprint(name, restitution, height), func(t *testing.T) {
					s := newStage(t)
					s.AddBody(BodySettings{Shape: Box(v(9, 1, 9)), Pose: at(0, -0.5, 0), Restitution: restitution})
					body := s.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Pose: at(0, 0.5+height, 0), Mass: 3, Restitution: 0.2})
					s.run(int(Sqrt(2*height/gravity)*second) + 2)
					for s.Body(body).Velocity.Y > 0 {
						s.Step()
					}
					want := restitution * restitution * height
					s.near("height", s.position(body).Y-0.5, 0.985*want, 0.016*want+0.003)
					s.near("spin", s.Body(body).Spin.Length(), 0, 0.05)
				})
			}
		}
	}
}

func TestABounceIsAsHighWhereverInATickItFalls(t *testing.T) {
	for name, shape := range map[string]Shape{"ball": Sphere(0.25), "box": Box(cube.Scale(0.5))} {
		for start := range 40 {
			s, height := newStage(t), 5+float32(start)/200
			s.floor()
			body := s.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Pose: at(0, 0.25+height, 0), Mass: 1, Restitution: 1, Friction: 0.6})
			s.run(3 * second / 2)
			s.near(fmt.Sprint(name, " from ", height), energyOf(s.Body(body), shape)/gravity-0.25, 0.99*height, 0.01*height)
		}
	}
}

func TestABouncyBallComesToRestAndSleeps(t *testing.T) {
	s := newStage(t)
	s.ground(level)
	ball := s.AddBody(BodySettings{Kind: Dynamic, Shape: Sphere(0.2), Pose: at(0.3, 1, 0.6), Mass: 1, Restitution: 0.9})
	s.run(12 * second)
	s.expect(s.Body(ball).Asleep, "%+v", s.Body(ball))
	s.near("height", s.position(ball).Y, 0.2, 0.001)
}

func TestCollisionsFollowTheLawsOfMomentumAndRestitution(t *testing.T) {
	for _, shape := range []Shape{Sphere(0.5), Box(cube)} {
		for _, e := range []float32{0.5, 1} {
			for _, speed := range []float32{1, 8, 150} {
				s := stage{NewWorld(Settings{Weightless: true}), t}
				light := s.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Pose: at(-1.7, 0, 0), Mass: 10, Restitution: e, Velocity: v(speed, 0, 0)})
				heavy := s.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Mass: 30})
				s.run(second)
				s.nearVec("light", s.Body(light).Velocity, v(speed*(10-30*e)/40, 0, 0), speed/200)
				s.nearVec("heavy", s.Body(heavy).Velocity, v(speed*10*(1+e)/40, 0, 0), speed/200)
			}
		}
	}
}

func TestABatGivesABallTwiceItsSpeed(t *testing.T) {
	s := stage{NewWorld(Settings{Weightless: true}), t}
	ball := s.AddBody(BodySettings{Kind: Dynamic, Shape: Sphere(0.1), Mass: 1, Restitution: 1})
	s.launch(s.platform(cube, at(-15, 0, 0)), v(10, 0, 0))
	s.run(2 * second)
	s.nearVec("velocity", s.Body(ball).Velocity, v(20, 0, 0), 0.01)
}

func TestANearMissDoesNotBounce(t *testing.T) {
	s := stage{NewWorld(Settings{Weightless: true}), t}
	s.solid(cube, at(0, 0, 0))
	ball := s.AddBody(BodySettings{Kind: Dynamic, Shape: Sphere(0.2), Pose: at(-3, 0.72, 0), Mass: 1, Restitution: 1, Velocity: v(20, 0, 0)})
	s.run(second / 2)
	s.nearVec("velocity", s.Body(ball).Velocity, v(20, 0, 0), 0.01)
}
