package physics

import (
	"fmt"
	"testing"
)

var cube = v(1, 1, 1)

func TestFreeFall(t *testing.T) {
	for _, c := range []struct {
		settings Settings
		g        float32
	}{{Settings{}, gravity}, {Settings{Gravity: 1.6}, 1.6}, {Settings{Weightless: true}, 0}} {
		s := stage{NewWorld(c.settings), t}
		crate := s.crate(cube, 10, at(0, 100, 0))
		s.run(2 * second)
		s.near("speed", s.Body(crate).Velocity.Y, -2*c.g, 0.01)
		s.near("height", s.position(crate).Y, 100-2*c.g, 0.05)
	}
}

func TestASpinningBodyTurnsAtItsRate(t *testing.T) {
	s := stage{NewWorld(Settings{Weightless: true}), t}
	top := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(cube), Mass: 1, Spin: v(0, 10, 0)})
	s.run(second)
	s.near("yaw", s.Body(top).Pose.Rotation.Yaw(), WrapAngle(10), 1e-3)
}

func TestSpeedsAreLimited(t *testing.T) {
	s := stage{NewWorld(Settings{Weightless: true}), t}
	shot := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(cube), Mass: 1, Velocity: v(900, 0, 0), Spin: v(0, 900, 0)})
	s.Step()
	s.near("speed", s.Body(shot).Velocity.X, MaxSpeed, 1e-3)
	s.near("spin", s.Body(shot).Spin.Y, MaxSpin, 1e-3)
}

func TestAnImpulseGivesMomentumAndSpin(t *testing.T) {
	s := newStage(t)
	plank := s.crate(v(2, 1, 4), 6, at(0, 0, 0))
	s.SetMass(plank, 12)
	s.ApplyImpulse(plank, v(24, 0, 0), v(0, 0, 2))
	s.nearVec("velocity", s.Body(plank).Velocity, v(2, 0, 0), 1e-5)
	s.nearVec("spin", s.Body(plank).Spin, v(0, 48.0/20, 0), 1e-5) // I = m(x² + z²)/12
	s.nearVec("velocity at the end", s.PointVelocity(plank, v(0, 0, 2)), v(6.8, 0, 0), 1e-5)
}

func TestCollisionsKeepMomentumAndDoNotBounce(t *testing.T) {
	s := stage{NewWorld(Settings{Weightless: true}), t}
	light, heavy := s.crate(cube, 10, at(-3, 0, 0)), s.crate(cube, 30, at(0, 0, 0))
	s.launch(light, v(8, 0, 0))
	s.run(second)
	a, b := s.Body(light).Velocity, s.Body(heavy).Velocity
	s.nearVec("momentum", a.Scale(10).AddScaled(b, 30), v(80, 0, 0), 0.05)
	s.nearVec("parting speed", b.Sub(a), Vec3{}, 1e-3)
}

func TestABoxThatLandsFlatStopsDead(t *testing.T) {
	for name, floor := range inOrder(floorings()) {
		for _, size := range []Vec3{cube, v(1, 0.2, 1), v(2, 0.3, 0.5), v(0.5, 2, 0.5)} {
			for start := range 8 { // so that it lands in every part of a tick
				s := stage{NewWorld(Settings{Weightless: true}), t}
				s.put(Static, floor.shape, floor.pose)
				box := s.crate(size, 10, at(0.07*float32(start), 2+float32(start)/60, 0))
				s.launch(box, v(0, -8, 0))
				s.run(second / 2)
				state := s.Body(box)
				s.expect(state.Velocity.Length() < 0.01 && state.Spin.Length() < 0.01, "%v on the %s, start %d: %+v", size, name, start, state)
			}
		}
	}
}

func TestSlidingDistanceFollowsTheGeometricMeanOfFriction(t *testing.T) {
	for _, direction := range []Vec3{v(1, 0, 0), v(0.6, 0, 0.8)} {
		s := newStage(t)
		s.AddBody(BodySettings{Shape: Box(v(50, 1, 50)), Pose: at(0, -0.5, 0), Friction: 0.8})
		plank := s.AddBody(BodySettings{
			Kind: Dynamic, Shape: Box(v(3, 0.4, 0.8)), Pose: at(0, 0.2, 0), Mass: 10, Friction: 0.2, Velocity: direction.Scale(5),
		})
		s.run(3 * second)
		s.nearVec("path", flat(s.position(plank)), direction.Scale(25/(2*0.4*gravity)), 0.04)
	}
}

func TestACrateSlidesOnlyBeyondTheAngleOfFriction(t *testing.T) {
	for angle, slides := range map[float32]bool{10: false, 29: false, 33: true} { // atan 0.6 is 31°
		s := newStage(t)
		s.ramp(angle * degree)
		crate := s.crate(v(1, 0.5, 1), 10, slope(angle*degree).Mul(at(0, 0.25, 0)))
		s.run(second)
		from := s.position(crate)
		s.run(3 * second)
		moved := s.position(crate).Sub(from).Length()
		s.expect(slides && moved > 1 || !slides && moved < 0.001, "on %v° it moved %v m", angle, moved)
	}
}

func TestASpinningCrateIsStoppedByFriction(t *testing.T) {
	s := newStage(t)
	s.floor()
	crate := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(cube), Pose: at(0, 0.5, 0), Mass: 6, Friction: 0.6, Spin: v(0, 10, 0)})
	s.run(12)
	s.near("spin", s.Body(crate).Spin.Y, 10-0.2*0.6*6*gravity*0.7071, 0.2) // the load is on the corners, and I = 1
	s.run(second)
	s.near("final spin", s.Body(crate).Spin.Y, 0, 1e-3)
}

func TestBoxesOfAnyProportionLandAndRest(t *testing.T) {
	for _, size := range []Vec3{cube, v(0.05, 0.05, 0.05), v(4, 0.05, 3), v(0.1, 0.1, 5), v(12, 2, 6)} {
		for name, build := range map[string]func(stage){
			"box":     func(s stage) { s.floor() },
			"terrain": func(s stage) { s.ground(level) },
			"hills":   func(s stage) { s.ground(rolling) },
		} {
			t.Run(fmt.Sprint(size, name), func(t *testing.T) {
				s := newStage(t)
				build(s)
				box := s.crate(size, 20, Pose{Position: v(0.3, size.Length()/2+2, 0.2), Rotation: QuatFromEuler(v(0.5, 0.8, 0.3))})
				s.run(8 * second)
				state := s.Body(box)
				s.near("speed", state.Velocity.Length()+state.Spin.Length(), 0, 0.01)
				overlap, _ := s.Overlap(Box(size), state.Pose, Filter{Ignore: box})
				s.near("depth", overlap.Depth, 0, 0.005)
				hit, ok := s.Sweep(Box(size), state.Pose, v(0, -1, 0), Filter{Ignore: box})
				s.expect(ok && hit.Distance < 0.005, "it hangs over the ground: %+v", hit)
			})
		}
	}
}

func TestATowerOfTurnedCratesStands(t *testing.T) {
	s := newStage(t)
	s.floor()
	var top BodyID
	for i := range 8 {
		top = s.crate(cube, 10, Pose{Position: v(0, 0.5+float32(i), 0), Rotation: QuatFromYaw(0.3 * float32(i))})
	}
	s.run(20 * second)
	s.nearVec("top", s.position(top), v(0, 7.5, 0), 0.03)
	s.near("its speed", s.Body(top).Velocity.Length(), 0, 0.01)
}

func TestEdgesRestOnEdges(t *testing.T) {
	s := newStage(t)
	for _, x := range []float32{-1, 1} {
		s.solid(v(1, 1, 4), Pose{Position: v(x, 0, 0), Rotation: QuatFromEuler(v(0, 0, 45*degree))})
	}
	beam := s.crate(v(4, 1, 1), 10, Pose{Position: v(0, 1.6, 0), Rotation: QuatFromEuler(v(45*degree, 0, 0))})
	s.run(second / 2)
	s.nearVec("beam", s.position(beam), v(0, 1.4142, 0), 0.005)
}

func TestAPlankRestsOnRidgesAndPeaks(t *testing.T) {
	for name, height := range map[string]func(x, z float32) float32{
		"ridges": func(x, _ float32) float32 { return max(1-abs(abs(x)-1), 0) },
		"peaks": func(x, z float32) float32 {
			return max(1-abs(abs(x)-1)-abs(abs(z-0.5)-0.5), 0) * max(1-abs(z-0.5)/8, 0) * 16 / 15
		},
		"spikes": func(x, z float32) float32 { return max(1-abs(abs(x)-1)-abs(abs(z)-1), 0) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.ground(height)
			size, center := v(3, 0.2, 0.4), v(0, 1.1, 0.5)
			if name == "spikes" {
				size, center = v(3, 0.2, 3), v(0, 1.1, 0)
			}
			plank := s.crate(size, 10, Pose{Position: center.Add(v(0, 0.5, 0))})
			s.run(3 * second)
			s.nearVec("plank", s.position(plank), center, 0.02)
		})
	}
}

func TestNothingCatchesOnSeams(t *testing.T) {
	for name, build := range map[string]func(stage){
		"cells and a tile border": func(s stage) { s.ground(level) },
		"flush boxes": func(s stage) {
			for i := range 8 {
				s.solid(v(4, 1, 8), at(float32(4*i-14), -0.5, 0))
			}
		},
	} {
		for _, speed := range []float32{0.05, 5, 40} {
			t.Run(fmt.Sprint(name, speed), func(t *testing.T) {
				s := newStage(t)
				build(s)
				start := -min(10, 2*speed) - 0.5
				crate := s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(cube), Pose: at(start, 0.5, 2), Mass: 10, Velocity: v(speed, 0, 0)})
				walker := s.traveler(v(start, 0, -2))
				s.Walk(walker, MoverInput{Velocity: v(speed, 0, 0)})
				s.watch(min(int(20/speed*second), 5*second), func() {
					s.near("crate's vertical speed", s.Body(crate).Velocity.Y, 0, 0.01)
					s.near("crate's speed", s.Body(crate).Velocity.X, speed, speed/100)
					s.nearVec("walker's velocity", s.Mover(walker).Velocity, v(speed, 0, 0), 0)
					s.near("walker's height", s.feet(walker).Y, 0, 1e-4)
				})
			})
		}
	}
}

func TestFastCratesDoNotTunnel(t *testing.T) {
	for name, build := range map[string]func(stage){
		"sheet":   func(s stage) { s.solid(v(50, 0.02, 50), at(0, -0.01, 0)) },
		"terrain": func(s stage) { s.ground(level) },
	} {
		for i := range 10 {
			s := newStage(t)
			build(s)
			crate := s.crate(v(0.3, 0.3, 0.3), 1, Pose{Position: v(0, 5+0.17*float32(i), 0), Rotation: QuatFromEuler(v(0.2*float32(i), 1, 0.1))})
			s.launch(crate, v(1, -80, 0))
			s.watch(second/2, func() { s.expect(s.position(crate).Y > 0, "start %d went through the %s", i, name) })
		}
	}
}

func TestKinematicBodiesReachTheirTargetsAndCarryCrates(t *testing.T) {
	s := newStage(t)
	lift, crate := s.platform(v(6, 0.2, 6), at(0, -0.1, 0)), s.crate(cube, 10, at(2, 0.5, 0))
	for tick := range 5 * second {
		time := float32(tick) * TickSeconds
		target := Pose{Position: v(0.2*time*time, 0.1*time*time-0.1, 0), Rotation: QuatFromYaw(0.05 * time * time)}
		s.MoveKinematic(lift, target)
		s.watch(1, func() { s.expect(s.Body(lift).Pose == target, "the lift is at %v, not %v", s.Body(lift).Pose, target) })
	}
	s.nearVec("crate on the lift", s.Body(lift).Pose.ApplyInverse(s.position(crate)), v(2, 0.6, 0), 0.03)
}

func TestOnlyTheLastOrderToAKinematicBodyCounts(t *testing.T) {
	s := newStage(t)
	reset, removed, redirected := s.platform(cube, at(0, 0, 0)), s.platform(cube, at(3, 0, 0)), s.platform(cube, at(6, 0, 0))
	for _, id := range []BodyID{reset, removed, redirected} {
		s.MoveKinematic(id, at(0, 1, 0))
	}
	s.SetBody(reset, BodyState{Pose: at(0, 5, 0)})
	s.RemoveBody(removed)
	heir := s.platform(cube, at(9, 0, 0))
	s.MoveKinematic(redirected, at(6, 1, 0))
	s.run(2)
	s.nearVec("reset", s.position(reset), v(0, 5, 0), 0)
	s.nearVec("heir", s.position(heir), v(9, 0, 0), 0)
	s.nearVec("redirected, and a tick further on", s.position(redirected), v(6, 2, 0), 1e-5)
}

func TestATrayHoldsMoreCratesThanThereAreColours(t *testing.T) {
	s := newStage(t)
	s.floor()
	s.crate(v(12, 0.4, 12), 500, at(0, 0.2, 0))
	var crates []BodyID
	for i := range 100 {
		crates = append(crates, s.crate(v(0.5, 0.5, 0.5), 5, at(float32(i%10)-4.5, 0.7, float32(i/10)-4.5)))
	}
	s.run(2 * second)
	for _, crate := range crates {
		s.near("height", s.position(crate).Y, 0.65, 0.003)
	}
}

func TestRemovingOrMovingASupportLetsThingsFall(t *testing.T) {
	for _, takeAway := range []func(stage, BodyID){
		func(s stage, id BodyID) { s.RemoveBody(id) },
		func(s stage, id BodyID) { s.SetBody(id, BodyState{Pose: at(0, 0.5-0.99, 0)}) },
	} {
		s := newStage(t)
		s.floor()
		table := s.solid(v(4, 1, 4), at(0, 0.5, 0))
		crate, walker := s.crate(cube, 10, at(1, 1.5, 0)), s.traveler(v(-1, 1, 0))
		s.run(second)
		takeAway(s, table)
		s.run(second)
		s.near("crate", s.position(crate).Y, 0.5, 0.012)
		s.near("walker", s.feet(walker).Y, 0, 0.012)
	}
}
