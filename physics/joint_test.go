package physics

import (
	"fmt"
	"math"
	"testing"
)

// join joins two bodies, or one to the world, at a pose of the world.
func (s stage) join(settings JointSettings, where Pose) (JointID, JointSettings) {
	settings.FrameA, settings.FrameB = s.Body(settings.A).Pose.Inverse().Mul(where), where
	if !settings.B.IsNull() {
		settings.FrameB = s.Body(settings.B).Pose.Inverse().Mul(where)
	}
	return s.AddJoint(settings), settings
}

// strain returns how far apart a joint's frames are, and their Y axes.
func (s stage) strain(joint JointSettings) (gap, tilt float32) {
	a, b := s.Body(joint.A).Pose.Mul(joint.FrameA), joint.FrameB
	if !joint.B.IsNull() {
		b = s.Body(joint.B).Pose.Mul(b)
	}
	return a.Position.Sub(b.Position).Length(), a.Rotation.Rotate(v(0, 1, 0)).Sub(b.Rotation.Rotate(v(0, 1, 0))).Length()
}

// doorInertia is that of the door about its hinge: m(w²/3 + d²/12).
const doorInertia = 30 * (1.0/3 + 0.06*0.06/12)

// door hangs a door from x = 0 to x = 1.
func (s stage) door(hinge JointSettings) (JointID, JointSettings) {
	hinge.Kind, hinge.A = Hinge, s.crate(v(1, 2, 0.06), 30, at(0.5, 1.05, 0))
	return s.join(hinge, at(0, 1.8, 0))
}

func (s stage) swing(door BodyID, spin float32) {
	s.SetBody(door, BodyState{Pose: s.Body(door).Pose, Velocity: v(0, 0, -spin/2), Spin: v(0, spin, 0)})
}

func TestAPendulumKeepsItsPeriodAndItsSwing(t *testing.T) {
	const length, side = 2, 0.1
	// The period is 2π√(I/mgl), times a factor for the amplitude.
	for amplitude, factor := range map[float32]float32{5 * degree: 1.00048, 90 * degree: 1.18034} {
		for _, kind := range []JointKind{Ball, Hinge} {
			s := newStage(t)
			bob := s.crate(v(side, side, side), 3, Pose{Rotation: QuatFromEuler(v(0, 0, amplitude))}.Mul(at(0, -length, 0)))
			_, joint := s.join(JointSettings{Kind: kind, A: bob}, slope(90*degree))
			var crossings []float32
			var ticks, reach float32
			last := s.position(bob).X
			s.watch(20*second, func() {
				x := s.position(bob).X
				if ticks++; last > 0 && x <= 0 {
					crossings, reach = append(crossings, (ticks+x/(last-x))*TickSeconds), 0
				}
				last, reach = x, max(reach, abs(Atan2(x, -s.position(bob).Y)))
				gap, _ := s.strain(joint)
				s.near("gap", gap, 0, 0.001)
			})
			period := factor * 2 * math.Pi * Sqrt((length*length+side*side/6)/(gravity*length))
			s.near("period", crossings[1]-crossings[0], period, period/200)
			s.near("amplitude after 20 s", reach, amplitude, amplitude/100)
		}
	}
}

func TestADoorSwingsToItsLimitsAndNeverSags(t *testing.T) {
	for spin, limit := range map[float32]float32{3: 1.5, -3: -0.5, MaxSpin: 1.5} {
		s := newStage(t)
		id, hinge := s.door(JointSettings{Limited: true, Lower: -0.5, Upper: 1.5})
		s.swing(hinge.A, spin)
		s.watch(3*second, func() {
			gap, tilt := s.strain(hinge)
			s.near("strain", gap+tilt, 0, 0.001+abs(spin)/3000)
			s.near("angle", s.JointAngle(id), 0.5, 1.005)
		})
		s.near("final angle", s.JointAngle(id), limit, 0.01)
		s.near("yaw", s.Body(hinge.A).Pose.Rotation.Yaw(), limit, 0.01)
		s.expect(s.Body(hinge.A).Asleep, "from %v rad/s it is still awake: %+v", spin, s.Body(hinge.A))
	}
}

func TestAHingeIsSlowedByFrictionAndDamping(t *testing.T) {
	for _, c := range []struct {
		hinge JointSettings
		angle float32
	}{
		{JointSettings{Friction: 20}, doorInertia * 2 * 2 / (2 * 20)},
		{JointSettings{Damping: 25}, doorInertia * 2 / 25},
		{JointSettings{}, WrapAngle(2 * 5)},
	} {
		s := newStage(t)
		id, hinge := s.door(c.hinge)
		s.swing(hinge.A, 2)
		s.run(5 * second)
		s.near(fmt.Sprintf("angle with %+v", c.hinge), s.JointAngle(id), c.angle, 0.015)
	}
}

func TestFrictionHoldsALevelFlapUntilItIsTooHeavy(t *testing.T) {
	for share, holds := range map[float32]bool{1.05: true, 0.95: false} {
		s := newStage(t)
		flap := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(v(1, 0.1, 1)), Mass: 10, Pose: at(0.5, 0, 0), Sleepless: true})
		id, _ := s.join(JointSettings{Kind: Hinge, A: flap, Friction: share * 10 * gravity / 2}, slope(90*degree))
		s.run(10 * second)
		s.expect(abs(s.JointAngle(id)) < 0.002 == holds, "with %v of its weight's torque, it turned by %v", share, s.JointAngle(id))
	}
}

func TestAMoverPushesThroughADoor(t *testing.T) {
	s := newStage(t)
	s.floor()
	post := s.solid(v(0.2, 2.2, 0.2), at(-0.05, 1.1, 0))
	id, hinge := s.door(JointSettings{B: post, Limited: true, Lower: -1.7, Upper: 1.7, Damping: 10})
	m := s.traveler(v(0.65, 0, 3))
	s.run(2 * second)
	s.expect(s.Body(hinge.A).Asleep, "the door is pushed about by its post")
	s.Walk(m, MoverInput{Velocity: v(0, 0, -2)})
	s.watch(4*second, func() {
		gap, tilt := s.strain(hinge)
		s.near("strain", gap+tilt, 0, 0.002)
	})
	s.expect(s.feet(m).Z < -2 && s.JointAngle(id) > 1, "the mover is at %v and the door at %v", s.feet(m), s.JointAngle(id))
}

func TestATrailerFollowsAtSpeed(t *testing.T) {
	for _, kind := range []JointKind{Ball, Hinge} {
		for _, mass := range []float32{30, 300} {
			s := newStage(t)
			s.floor()
			tractor, trailer := s.cart(300, at(0, 0, 0)), s.cart(mass, at(0, 0, 3.4))
			id, hitch := s.join(JointSettings{Kind: kind, A: trailer.body, B: tractor.body}, at(0, 0.5, 1.5))
			drive := func(seconds int, speed, steer float32) {
				s.watch(seconds*second, func() {
					s.cruise(tractor, speed, 5, steer)
					gap, _ := s.strain(hitch)
					s.near("gap", gap, 0, 0.002)
					s.expect(s.up(trailer.body).Y > 0.98, "kind %v, %v kg: up = %v", kind, mass, s.up(trailer.body))
				})
			}
			drive(5, 4, 0.1)
			s.expect(s.JointAngle(id) < -0.02, "in a left bend the hitch is at %v", s.JointAngle(id))
			drive(20, 40, 0)
			s.near("speed", s.Body(trailer.body).Velocity.Length(), 40, 0.5)
			s.near("angle", s.JointAngle(id), 0, 0.01)
			s.near("jitter", s.Body(trailer.body).Spin.Length(), 0, 0.01)
		}
	}
}

func TestFixedBodiesMoveAsOneAndKeepTheirMomentum(t *testing.T) {
	s := stage{NewWorld(Settings{Weightless: true}), t}
	a, b := s.crate(cube, 10, at(-1, 0, 0)), s.crate(cube, 10, at(1, 0, 0))
	s.join(JointSettings{Kind: Fixed, A: a, B: b}, Pose{Position: v(0.3, 0.2, 0), Rotation: QuatFromEuler(v(1, 2, 3))})
	s.ApplyImpulse(a, v(0, 0, 40), s.position(a))
	s.run(5 * second)
	s.nearVec("mean velocity", s.Body(a).Velocity.Lerp(s.Body(b).Velocity, 0.5), v(0, 0, 2), 1e-3)
	s.nearVec("spin", s.Body(b).Spin, v(0, 40/(20+20.0/6), 0), 0.01)
	s.nearVec("b as a sees it", s.Body(a).Pose.ApplyInverse(s.position(b)), v(2, 0, 0), 0.001)
}

func TestAChainHoldsAWeightAndLosesEnergy(t *testing.T) {
	s := newStage(t)
	var joints []JointSettings
	var last BodyID
	for i := range 12 {
		link := s.crate(v(0.5, 0.1, 0.1), 1+9*float32(i/11), at(0.25+float32(i)/2, 0, 0))
		_, joint := s.join(JointSettings{A: link, B: last}, at(float32(i)/2, 0, 0))
		joints, last = append(joints, joint), link
	}
	s.watch(20*second, func() {
		var energy float32
		for _, joint := range joints {
			gap, _ := s.strain(joint)
			s.near("gap", gap, 0, 0.03)
			energy += s.Mass(joint.A) * (gravity*s.position(joint.A).Y + s.Body(joint.A).Velocity.LengthSquared()/2)
		}
		s.expect(energy < 0.01, "energy = %v", energy)
	})
}

func TestAJointFollowsAKinematicBodyAndAMovedWall(t *testing.T) {
	s := newStage(t)
	lift, wall := s.platform(cube, at(0, 5, 0)), s.solid(cube, at(9, 5, 0))
	load, sign := s.crate(cube, 10, at(0, 2, 0)), s.crate(cube, 10, at(9, 2, 0))
	s.join(JointSettings{Kind: Fixed, A: load, B: lift}, at(0, 3, 0))
	s.join(JointSettings{Kind: Fixed, A: sign, B: wall}, at(9, 3, 0))
	s.run(2 * second)
	s.expect(s.Body(load).Asleep && s.Body(sign).Asleep, "they are awake")
	s.launch(lift, v(1, 0, 0))
	s.SetBody(wall, BodyState{Pose: at(9, 5, 6)})
	s.run(second)
	s.nearVec("load", s.position(load), v(1, 2, 0), 0.002)
	s.nearVec("sign", s.position(sign), v(9, 2, 6), 0.002)
	s.nearVec("its velocity", s.Body(sign).Velocity, Vec3{}, 0.01)
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	for _, collide := range []bool{false, true} {
		s := newStage(t)
		table, flap := s.solid(v(1, 1, 1), at(1.5, -0.55, 0)), s.crate(v(2, 0.1, 0.5), 5, at(1, 0, 0))
		s.run(2)
		id, _ := s.join(JointSettings{Kind: Hinge, A: flap, B: table, Collide: collide, Damping: 10}, slope(90*degree))
		s.run(3 * second)
		s.expect(s.position(flap).Y > -0.01 == collide, "colliding %v, it is at %v", collide, s.position(flap))
		s.SetBody(flap, BodyState{Pose: at(1.5, 0, 0)})
		s.RemoveJoint(id)
		s.run(second)
		s.near("the flap, set free", s.position(flap).Y, 0, 0.002)
	}
}

func TestJointsGoWithTheirBodies(t *testing.T) {
	s := newStage(t)
	hub := s.crate(cube, 10, at(0, 0, 0))
	held, _ := s.join(JointSettings{Kind: Fixed, A: hub}, at(0, 0, 0))
	var ids []JointID
	var arms []BodyID
	for _, place := range []Pose{at(2, 0, 0), at(-2, 0, 0), at(0, 0, 2)} {
		arms = append(arms, s.crate(cube, 1, place))
		id, _ := s.join(JointSettings{Kind: Fixed, A: arms[len(arms)-1], B: hub}, place)
		ids = append(ids, id)
	}
	s.run(3 * second)
	s.expect(s.Body(hub).Asleep, "the hub is awake")
	s.ApplyImpulse(arms[0], v(0, 0.01, 0), v(2, 0, 0))
	s.expect(!s.Body(arms[2]).Asleep, "joined bodies do not wake together")
	s.RemoveBody(arms[1])
	s.expect(s.HasJoint(ids[0]) && !s.HasJoint(ids[1]) && s.HasJoint(ids[2]), "the wrong joints went")
	s.run(3 * second)
	s.RemoveBody(hub)
	s.run(second)
	s.expect(!s.HasJoint(held) && !s.HasJoint(ids[0]) && !s.HasJoint(JointID{}) && !held.IsNull(), "joints outlive their body")
	s.near("an arm's speed", s.Body(arms[2]).Velocity.Y, -gravity, 0.01)
}
