package physics

import (
	"slices"
	"testing"
)

// tower stacks crates on y = 0, and lists them from the bottom.
func (s stage) tower(x float32, height int) (crates []BodyID) {
	for i := range height {
		crates = append(crates, s.crate(cube, 10, at(x, 0.5+float32(i), 0)))
	}
	return crates
}

func (s stage) expectAsleep(want bool, ids ...BodyID) {
	s.t.Helper()
	for i, id := range ids {
		state := s.Body(id)
		s.expect(state.Asleep == want, "body %d of %d: %+v", i, len(ids), state)
		s.expect(!state.Asleep || state.Velocity == Vec3{} && state.Spin == Vec3{}, "a sleeper moves: %+v", state)
	}
}

func TestAwakeListsEveryBodyThatChanged(t *testing.T) {
	s := newStage(t)
	s.floor()
	all := append(s.tower(0, 4), s.crate(cube, 10, at(5, 6, 0)), s.platform(cube, at(9, 3, 0)))
	for tick := range 6 * second {
		if tick == 3*second {
			s.ApplyImpulse(all[4], v(-80, 0, 0), s.position(all[4]))
		}
		var before []BodyState
		for _, id := range all {
			before = append(before, s.Body(id))
		}
		s.Step()
		awake := slices.Collect(s.Awake())
		for i, id := range all {
			listed, state := slices.Contains(awake, id), s.Body(id)
			s.expect(listed == (state != before[i] || !state.Asleep), "tick %d: body %d is listed: %v", tick, i, listed)
		}
	}
	s.run(4 * second)
	s.expectAsleep(true, all...)
	s.expect(len(slices.Collect(s.Awake())) == 0, "a resting world lists bodies")
}

func TestALoopOverAwakeBodiesMayRemoveThem(t *testing.T) {
	s := newStage(t)
	var all, seen []BodyID
	for i := range 20 {
		all = append(all, s.crate(cube, 10, at(float32(2*i), 0, 0)))
	}
	s.Step()
	for id := range s.Awake() {
		if seen = append(seen, id); len(seen)%3 != 0 {
			s.RemoveBody(id)
		}
	}
	s.expect(len(seen) == len(all), "it saw %v", seen)
	for _, id := range all {
		s.expect(slices.Contains(seen, id), "it missed %v", id)
	}
}

func TestWhatWakesAnIslandLeavesOthersAsleep(t *testing.T) {
	for name, disturb := range map[string]func(s stage, plinth BodyID, tower []BodyID){
		"an impulse":         func(s stage, _ BodyID, tower []BodyID) { s.ApplyImpulse(tower[2], v(1, 0, 0), Vec3{}) },
		"a new mass":         func(s stage, _ BodyID, tower []BodyID) { s.SetMass(tower[0], 20) },
		"a new velocity":     func(s stage, _ BodyID, tower []BodyID) { s.launch(tower[1], v(0.1, 0, 0)) },
		"a plinth removed":   func(s stage, plinth BodyID, _ []BodyID) { s.RemoveBody(plinth) },
		"a plinth moved":     func(s stage, plinth BodyID, _ []BodyID) { s.SetBody(plinth, BodyState{Pose: at(0, -9, 0)}) },
		"a wall built in it": func(s stage, _ BodyID, _ []BodyID) { s.solid(cube, at(0.9, 1.5, 0)) },
		"a falling crate":    func(s stage, _ BodyID, _ []BodyID) { s.launch(s.crate(cube, 1, at(0, 3.6, 0)), v(0, -9, 0)) },
		"a slow ram":         func(s stage, _ BodyID, _ []BodyID) { s.launch(s.platform(cube, at(1, 1.5, 0)), v(-0.001, 0, 0)) },
		"a joint":            func(s stage, _ BodyID, tower []BodyID) { s.AddJoint(JointSettings{A: tower[0], FrameB: at(0, 0.5, 0)}) },
		"a crate lifted out": func(s stage, _ BodyID, tower []BodyID) {
			state := s.Body(tower[0])
			state.Pose.Position.Z = 9
			s.SetBody(tower[0], state)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			plinth := s.solid(cube, at(0, -0.5, 0))
			s.solid(cube, at(4, -0.5, 0))
			tower, other := s.tower(0, 3), s.tower(4, 3)
			s.run(3 * second)
			s.expectAsleep(true, tower...)
			disturb(s, plinth, tower)
			s.Step()
			s.expectAsleep(false, tower...)
			s.expectAsleep(true, other...)
		})
	}
}

func TestASleeperAnswersABlowAsIfItWereAwake(t *testing.T) {
	end := func(sleepless bool) Vec3 {
		s := newStage(t)
		s.floor()
		c := s.cart(200, at(0, 0, 0))
		s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(v(0.4, 0.4, 0.4)), Mass: 5, Pose: at(0, 0.9, 0), Friction: 0.6, Sleepless: sleepless})
		s.run(4 * second)
		s.expectAsleep(!sleepless, c.body)
		s.launch(s.crate(v(0.3, 0.3, 0.3), 20, at(0, 0.55, 4)), v(0, 0, -60))
		s.run(6)
		return s.position(c.body)
	}
	newStage(t).nearVec("cart", end(false), end(true), 0.001)
}

func TestWheelsFeelTheirGroundMoveOrGo(t *testing.T) {
	for name, c := range map[string]struct {
		kind    Kind
		disturb func(stage, BodyID)
	}{
		"removed": {Static, func(s stage, id BodyID) { s.RemoveBody(id) }},
		"moved":   {Static, func(s stage, id BodyID) { s.SetBody(id, BodyState{Pose: at(0, -0.5, 0)}) }},
		"lowered": {Kinematic, func(s stage, id BodyID) { s.MoveKinematic(id, at(0, 0.49, 0)) }},
		"struck":  {Dynamic, func(s stage, id BodyID) { s.ApplyImpulse(id, v(900, 0, 0), Vec3{}) }},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.floor()
			ground := s.AddBody(BodySettings{Kind: c.kind, Shape: Box(v(6, 1, 6)), Pose: at(0, 0.5, 0), Mass: 500, Friction: 0.6})
			cart := s.cart(200, at(0, 1, 0))
			s.run(3 * second)
			s.expectAsleep(true, cart.body)
			c.disturb(s, ground)
			s.Step()
			s.expectAsleep(false, cart.body)
		})
	}
}

func TestSleepersFollowGroundThatIsLoweredAndRaised(t *testing.T) {
	s := newStage(t)
	ground := s.ground(level)
	crate, c, m := s.crate(cube, 10, at(5, 0.5, 0)), s.cart(200, at(0, 0, 0)), s.traveler(v(-5, 0, 0))
	s.Drive(c.id, VehicleInput{Brake: 1000})
	s.run(10 * second)
	for _, height := range []float32{-1, 1} {
		s.expectAsleep(true, crate, c.body)
		s.SetTerrain(ground, hills(t, 128, func(_, _ float32) float32 { return height }))
		s.Step()
		s.expectAsleep(false, crate, c.body)
		s.watch(10*second, func() { s.expect(max(s.position(crate).Y, s.position(c.body).Y) < 1.7, "something was launched") })
		s.near("crate", s.position(crate).Y, height+0.5, 0.002)
		s.near("cart", s.position(c.body).Y, height+0.5167, 0.002)
		s.near("traveler", s.feet(m).Y, height, 0.002)
	}
}

func TestARestoredPileSleepsOnAndWakesWhole(t *testing.T) {
	original, restored := newStage(t), newStage(t)
	original.floor()
	saved := original.tower(0, 4)
	original.run(4 * second)
	restored.floor()
	var crates []BodyID
	for range saved {
		crates = append(crates, restored.crate(cube, 10, at(0, 1, 0)))
	}
	for i, id := range crates {
		restored.SetBody(id, original.Body(saved[i]))
	}
	restored.run(second)
	for i, id := range crates {
		restored.expect(restored.Body(id) == original.Body(saved[i]), "crate %d: %+v", i, restored.Body(id))
	}
	restored.expectAsleep(true, crates...)
	restored.RemoveBody(crates[0])
	restored.expectAsleep(false, crates[1:]...)
	restored.run(4 * second)
	restored.nearVec("top", restored.position(crates[3]), v(0, 2.5, 0), 0.03)
}

func TestASleeplessBodyKeepsItsIslandAwake(t *testing.T) {
	s := newStage(t)
	s.floor()
	tower := s.tower(0, 2)
	top := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(cube), Mass: 10, Pose: at(0, 2.5, 0), Sleepless: true})
	s.SetBody(top, BodyState{Pose: at(0, 2.5, 0), Asleep: true})
	s.watch(4*second, func() { s.expectAsleep(false, append(tower, top)...) })
}

func TestSlowThingsDoNotFreeze(t *testing.T) {
	s := newStage(t)
	s.floor()
	creeper := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(cube), Mass: 1, Pose: at(0, 0.5, 0), Velocity: v(0.001, 0, 0)})
	top := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(cube), Mass: 1, Pose: at(0, 0.5, 3), Spin: v(0, 0.002, 0)})
	balanced := s.crate(cube, 10, Pose{Position: v(4, 0.70711, 0), Rotation: QuatFromEuler(v(0, 0, 45.02*degree))})
	lift, load := s.platform(v(2, 1, 2), at(8, 1, 0)), s.crate(cube, 10, at(8, 2, 0))
	s.launch(lift, v(0, -0.0001, 0))
	s.run(10 * second)
	s.near("creep", s.position(creeper).X, 0.01, 0.001)
	s.near("turn", s.Body(top).Pose.Rotation.Yaw(), 0.02, 0.002)
	s.near("the crate that was on its edge", s.position(balanced).Y, 0.5, 0.002)
	s.expectAsleep(false, lift, load)
}

func TestHeapsFallAsleep(t *testing.T) {
	for seed := range uint64(20) {
		s, random := newStage(t), seeded(seed)
		s.ground(func(x, z float32) float32 { return rolling(x, z) * float32(seed%2) })
		var heap []BodyID
		for i := range 30 {
			pose := random.pose(1)
			pose.Position.Y = float32(2 + i)
			heap = append(heap, s.crate(random.size(1), 20+random.within(15), pose))
		}
		s.run(20 * second)
		s.expectAsleep(true, heap...)
	}
}

// Each of these boxes lies across a ridge, with a corner on either side that nearly touches.
func TestABoxThatRocksOnARidgeFallsAsleep(t *testing.T) {
	for i, c := range []struct {
		size Vec3
		pose Pose
	}{
		{v(0.8477336, 0.19961688, 0.96901155), Pose{Position: v(0.81274, 0.23060375, -2.2659013), Rotation: Quat{X: -0.061245527, Y: 0.9961904, Z: -0.02376025, W: -0.057349846}}},
		{v(0.9062071, 0.80923784, 0.4108722), Pose{Position: v(0.7152472, 0.5443318, -1.2518209), Rotation: Quat{X: 0.02181102, Y: -0.2702924, Z: 0.086707264, W: 0.9586178}}},
		{v(1.0759712, 0.17976019, 0.55349255), Pose{Position: v(-0.30736697, 0.058659483, -2.734835), Rotation: Quat{X: 0.9934702, Y: 0.0638893, Z: -0.094187036, W: 0.007993513}}},
	} {
		for seed := range uint64(8) {
			s := newStage(t)
			s.ground(rolling)
			box := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(c.size), Pose: c.pose, Mass: 20, Friction: 0.6, Spin: seeded(seed).vec(0.1)})
			s.run(10 * second)
			s.expect(s.Body(box).Asleep, "box %d, seed %d: %+v", i, seed, s.Body(box))
		}
	}
}
