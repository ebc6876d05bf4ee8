package physics

import "testing"

func (s stage) roller(shape Shape, pose Pose, sleepless bool) BodyID {
	return s.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Pose: pose, Mass: 4, Friction: 0.6, RollingResistance: 0.05, Sleepless: sleepless})
}

func TestRollingResistanceStopsABallAndALog(t *testing.T) {
	// Spin adds 2/5 to a ball's inertia, and nearly 1/2 to a long log's.
	for inertia, shape := range map[float32]Shape{1.4: Sphere(0.25), 1.49: Capsule(0.25, 3)} {
		s := newStage(t)
		s.floor()
		pose := Pose{Position: v(0, 0.25, 0), Rotation: slope(90 * degree).Rotation}
		id := s.roller(shape, pose, false)
		s.SetBody(id, BodyState{Pose: pose, Velocity: v(2, 0, 0), Spin: v(0, 0, -8)})
		s.run(8 * second)
		s.near("distance", s.position(id).X, inertia*2*2/(2*0.05*gravity), 0.1)
		s.expectAsleep(true, id)
	}
}

func TestABallRollsOnlyOnASlopeBeyondItsResistance(t *testing.T) {
	for rise, rolls := range map[float32]bool{0.005: false, 0.045: false, 0.055: true} {
		s, angle := newStage(t), Atan2(rise, 1)
		s.ramp(angle)
		id := s.roller(Sphere(0.25), slope(angle).Mul(at(0, 0.25, 0)), true)
		s.run(2 * second)
		from := s.position(id)
		s.run(5 * second)
		moved := s.position(id).Sub(from).Length()
		s.expect(rolls && moved > 0.5 || !rolls && moved < 0.001, "on a rise of %v it moved %v m", rise, moved)
	}
}

func TestRollingResistanceCarriesABallRoundATurntable(t *testing.T) {
	s := newStage(t)
	table, ball := s.platform(v(9, 1, 9), at(0, -0.5, 0)), s.roller(Sphere(0.25), at(1, 0.25, 0), false)
	s.SetBody(table, BodyState{Pose: at(0, -0.5, 0), Spin: v(0, 0.2, 0)})
	s.run(5 * second)
	s.nearVec("spin", s.Body(ball).Spin, v(0, 0.2, 0), 0.01)
}
