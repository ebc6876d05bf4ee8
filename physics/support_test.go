package physics

import "testing"

func TestRestingThingsFollowEditedTerrain(t *testing.T) {
	s := newStage(t)
	ground := s.ground(level)
	crate, c, m := s.crate(v(1, 1, 1), 40, at(5, 0.5, 0)), s.cart(200, at(0, 0, 0)), s.traveler(v(-5, 0, 0))
	s.Drive(c.id, parked)
	s.run(10 * second)
	for _, height := range []float32{-1, 1, 12} {
		s.expect(s.Body(crate).Asleep && s.Body(c.body).Asleep, "they are awake before the ground goes to %v", height)
		s.SetTerrain(ground, hills(t, 128, func(_, _ float32) float32 { return height }))
		s.Step()
		s.expect(!s.Body(crate).Asleep && !s.Body(c.body).Asleep, "they sleep on")
		s.watch(10*second, func() {
			s.expectClear(m)
			highest := max(s.position(crate).Y-0.5, s.position(c.body).Y-0.52, s.feet(m).Y)
			s.expect(highest < max(height, 0)+0.15, "something was launched to %v", highest)
		})
		s.nearVec("crate", s.position(crate), v(5, height+0.5, 0), 0.02)
		s.near("deck", s.position(c.body).Y, height+0.517, 0.002)
		s.nearVec("cart", flat(s.position(c.body)), Vec3{}, 0.1)
		s.nearVec("mover", s.feet(m), v(-5, height, 0), 0.001)
	}
}

func TestASupportSleepsUnderAMoverAndWakesWhenItsLoadChanges(t *testing.T) {
	s := newStage(t)
	s.floor()
	c, m := s.cart(200, at(0, 0, 0)), s.traveler(v(0, 0.7, 0))
	s.Drive(c.id, parked)
	s.run(5 * second)
	loaded := s.position(c.body).Y
	s.expect(s.Body(c.body).Asleep && s.Mover(m).Support == c.body, "the cart is awake")
	for _, change := range []func(){
		func() { s.Walk(m, MoverInput{Velocity: v(0.1, 0, 0)}) },
		func() { s.Walk(m, MoverInput{Jump: 3}) },
		func() { s.SetMover(m, MoverState{Position: v(9, 0, 0)}) },
	} {
		change()
		s.Step()
		s.expect(!s.Body(c.body).Asleep, "the cart sleeps on")
		s.Walk(m, MoverInput{})
		s.run(5 * second)
		s.expect(s.Body(c.body).Asleep, "the cart stays awake")
	}
	s.near("rise without the rider", s.position(c.body).Y-loaded, 75*gravity/4/c.tuned.Stiffness, 0.001)
}

func TestAMoverPassesThroughSensorsAndIgnoredLayers(t *testing.T) {
	s := newStage(t)
	floor := s.floor()
	for i, collision := range []Collision{{Sensor: true}, {Layers: 2}, {Ignores: 4}, {Layers: 8}} {
		s.AddBody(BodySettings{Shape: Box(v(9, 0.2, 1)), Pose: at(0, 0.1, -2*float32(i+1)), Collision: collision})
		s.AddBody(BodySettings{Shape: Box(v(9, 4, 2)), Pose: at(0, 2, -2*float32(i+1)), Collision: collision})
	}
	m := s.AddMover(MoverSettings{Radius: 0.3, Height: 1.8, Mass: 75, StepHeight: 0.35, MaxSlope: 1, Collision: Collision{Layers: 4, Ignores: 2}})
	s.Walk(m, ahead)
	s.watch(3*second, func() { s.expect(s.Mover(m).Support == floor, "it is %+v", s.Mover(m)) })
	s.nearVec("feet", s.feet(m), v(0, 0, -6.7), 0.005)
}

// kerbs returns a flat-topped solid as every form that can have one.
func kerbs(t *testing.T, size Vec3) map[string]Shape {
	t.Helper()
	shapes := slabs(t, size)
	mesh, err := NewMesh(boxCorners(size), [][3]int32{
		{2, 6, 7}, {2, 7, 3}, {0, 1, 5}, {0, 5, 4}, {4, 5, 7}, {4, 7, 6}, {0, 2, 3}, {0, 3, 1}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
	})
	if err != nil {
		t.Fatal(err)
	}
	shapes["mesh"] = mesh
	return shapes
}

func TestMoversAndWheelsCrossEveryFlatShape(t *testing.T) {
	for name, shape := range kerbs(t, v(10, 3, 8)) {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.floor()
			kerb := s.AddBody(BodySettings{Shape: shape, Pose: at(0, -1.4, -6)})
			s.AddBody(BodySettings{Shape: shape, Pose: at(0, -1, -18)})
			c, m := s.cart(200, at(3, 0, 0)), s.traveler(Vec3{})
			s.Drive(c.id, cruising(3, 6, 0))
			s.Walk(m, ahead)
			s.watch(2*second, func() { s.expectClear(m) })
			s.nearVec("feet", s.feet(m), v(0, 0.1, -8), 0.005)
			for _, wheel := range s.Wheels(c.id) {
				s.expect(wheel.Ground == kerb && abs(wheel.Point.Y-0.1) < 0.001, "wheel = %+v", wheel)
			}
			s.watch(2*second, func() { s.expectClear(m) })
			s.nearVec("feet at the wall", s.feet(m), v(0, 0, -13.7), 0.005)
		})
	}
}

func TestMoversAndWheelsCrossRoundShapes(t *testing.T) {
	for name, shape := range map[string]Shape{"sphere": Sphere(20), "capsule": Capsule(20, 60)} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.floor()
			s.AddBody(BodySettings{Shape: shape, Pose: Pose{Position: v(0, -19, -10), Rotation: QuatFromEuler(v(0, 0, 90*degree))}})
			c, m := s.cart(200, at(0, 0, 5)), s.traveler(Vec3{})
			s.Drive(c.id, cruising(3, 6, 0))
			s.Walk(m, ahead)
			var feet, deck float32
			s.watch(9*second, func() {
				s.expectClear(m)
				feet, deck = max(feet, s.feet(m).Y), max(deck, s.position(c.body).Y)
			})
			s.near("highest feet", feet, 1, 0.005)
			s.near("highest deck", deck, 1.5, 0.05)
			s.near("distance", s.feet(m).Z, -36, 0.01)
		})
	}
}

func TestAMoverPushesEveryShape(t *testing.T) {
	shapes := slabs(t, v(1, 1, 1))
	shapes["sphere"] = Sphere(0.5)
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.floor()
			body := s.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Mass: 20, Friction: 0.6, Pose: at(0, 0.5, -2)})
			m := s.traveler(Vec3{})
			s.run(3 * second)
			s.Walk(m, MoverInput{Velocity: v(0, 0, -2)})
			s.watch(2*second, func() { s.expectClear(m) })
			s.expect(s.position(body).Z < -4, "it is at %v", s.position(body))
		})
	}
}

func TestAMoverPushesThroughAHingedDoor(t *testing.T) {
	for _, mass := range []float32{5, 30, 100} {
		s := newStage(t)
		s.floor()
		door := s.crate(v(1.2, 2, 0.06), mass, at(0, 1.05, -2))
		hinge := s.AddJoint(JointSettings{Kind: Hinge, A: door, FrameA: at(-0.6, 0, 0), FrameB: at(-0.6, 1.05, -2), Damping: mass / 2})
		m := s.traveler(v(0.2, 0, 0))
		s.run(3 * second)
		s.Walk(m, MoverInput{Velocity: v(0, 0, -2)})
		s.watch(3*second, func() { s.expectClear(m) })
		s.expect(s.feet(m).Z < -4 && abs(s.JointAngle(hinge)) > 1, "%v kg: mover at %v, door at %v", mass, s.feet(m), s.JointAngle(hinge))
		s.nearVec("hinge", s.Body(door).Pose.Apply(v(-0.6, 0, 0)), v(-0.6, 1.05, -2), 0.005)
	}
}
