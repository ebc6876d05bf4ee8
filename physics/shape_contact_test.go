package physics

import (
	"maps"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryShapeRestsOnEverySlab(t *testing.T) {
	for under, slab := range inOrder(floorings()) {
		for name, c := range inOrder(specimens()) {
			t.Run(name+" on "+under, func(t *testing.T) {
				s := newStage(t)
				s.put(Static, slab.shape, slab.pose)
				rest := Pose{Position: v(0.1, 0, 0.03), Rotation: QuatFromYaw(0.4)}.Mul(c.pose)
				id := s.put(Dynamic, c.shape, at(0, 0.2, 0).Mul(rest))
				s.run(second)
				s.near("height", s.position(id).Y, rest.Position.Y, 1e-3)
				s.nearVec("landing", s.position(id), rest.Position, 0.01)
				settled := s.position(id)
				s.watch(3*second, func() { s.nearVec("velocity", s.Body(id).Velocity, Vec3{}, 2e-3) })
				s.nearVec("position", s.position(id), settled, 2e-3)
			})
		}
	}
}

// Two rails hold whatever lies across them, whichever body moves.
func TestEveryShapeRestsOnRoundOnes(t *testing.T) {
	alongZ := QuatFromEuler(v(90*degree, 0, 0))
	for name, c := range inOrder(specimens()) {
		for _, round := range []Shape{Capsule(0.2, 3), Sphere(0.2)} {
			t.Run(name, func(t *testing.T) {
				s := newStage(t)
				spread := map[string]float32{"box": 0.2, "sphere": 0.12, "capsule": 0.12, "hull": 0.2, "compound": 0.25}[name]
				for _, corner := range cornersOf(v(2*spread, 0, 2*spread))[2:6] {
					s.put(Static, round, Pose{Position: corner.Sub(v(0, 0.2, 0)), Rotation: alongZ})
				}
				pose := c.pose
				switch name {
				case "compound":
					pose = Pose{Position: v(0, 0.8-pose.Position.Y, 0), Rotation: QuatFromEuler(v(180*degree, 0, 0))}
				case "capsule":
					pose.Rotation = alongZ
				}
				id := s.put(Dynamic, c.shape, pose)
				s.run(second)
				s.watch(2*second, func() { s.nearVec("velocity", s.Body(id).Velocity, Vec3{}, 2e-3) })
				s.nearVec("position", s.position(id), pose.Position, 0.05)
			})
		}
	}
}

func TestHullsStack(t *testing.T) {
	s, block := newStage(t), drum(8, 0.5, 0.45, 0.4)
	s.put(Static, sheet(8, 0.7, level), Pose{})
	var top BodyID
	for i := range 8 {
		top = s.put(Dynamic, block, Pose{Position: v(0, 0.4*float32(i)+block.Centre().Y, 0), Rotation: QuatFromYaw(float32(i))})
	}
	start := s.position(top)
	s.run(10 * second)
	s.nearVec("top", s.position(top), start, 0.02)
	s.nearVec("velocity", s.Body(top).Velocity, Vec3{}, 2e-3)
}

func TestRoundShapesRollAsTheirInertiaSays(t *testing.T) {
	const angle, radius = 10 * degree, 0.25
	sin, _ := SinCos(angle)
	// The capsule is a cylinder 4r long, of inertia mr²/2, and a ball of a third of that mass.
	for name, c := range map[string]struct {
		shape Shape
		share float32
	}{"sphere": {Sphere(radius), 5.0 / 7}, "capsule": {Capsule(radius, 6*radius), 1 / (1 + 0.75*0.5 + 0.25*0.4)}} {
		for under, slab := range inOrder(floorings()) {
			t.Run(name+" on "+under, func(t *testing.T) {
				s := newStage(t)
				if under == "terrain" {
					s.ground(func(_, z float32) float32 { return -z * tan(angle) })
				} else {
					s.put(Static, slab.shape, slope(angle).Mul(slab.pose))
				}
				id := s.put(Dynamic, c.shape, slope(angle).Mul(Pose{Position: v(0.2, radius, -3), Rotation: onItsSide}))
				s.watch(3*second, func() { s.near("height", slope(angle).ApplyInverse(s.position(id)).Y, radius, 3e-4) })
				speed := 3 * c.share * gravity * sin
				s.nearVec("velocity", s.Body(id).Velocity, slope(angle).Rotation.Rotate(v(0, 0, speed)), speed/200)
				s.nearVec("spin", s.Body(id).Spin, v(speed/radius, 0, 0), speed/radius/200)
			})
		}
	}
}

// The way leads over terrain and a border of its tiles, and then over two slabs of every other form, all flush.
func TestNothingCatchesOnFlushFloors(t *testing.T) {
	for name, c := range inOrder(specimens()) {
		t.Run(name, func(t *testing.T) {
			for _, speed := range []float32{0.9, 5, 31} {
				s := newStage(t)
				s.AddBody(BodySettings{Shape: hills(t, 64, level).Shape()})
				floors, x := floorings(), float32(36)
				floors["terrain"] = specimen{hollowBox(v(8, 1, 8)), at(0, -0.5, 0)}
				for _, slab := range inOrder(floors) {
					for range 2 {
						s.AddBody(BodySettings{Shape: slab.shape, Pose: at(x, 0, 0).Mul(slab.pose)})
						x += 8
					}
				}
				id := s.put(Dynamic, c.shape, Pose{Position: v(-5, 0, 0.1), Rotation: QuatFromYaw(speed - 5)}.Mul(c.pose))
				s.run(second / 2)
				s.launch(id, v(speed, 0, 0))
				s.watch(int((x-2)/speed*second), func() {
					got := s.Body(id).Velocity
					s.expect(abs(got.Y) < 0.01 && abs(got.X-speed) < speed/100, "at %v, %v m/s became %v", s.position(id), speed, got)
				})
			}
		})
	}
}

func TestACrateAndAnUprightCapsuleSlideOverCellsAndFloorBoxes(t *testing.T) {
	for _, shape := range []Shape{Box(cube), Capsule(0.3, 1.8)} {
		for start := range 10 {
			s := newStage(t)
			s.AddBody(BodySettings{Shape: hills(t, 80, level).Shape()})
			s.AddBody(BodySettings{Shape: Box(v(4, 1, 4)), Pose: at(42, -0.5, 0)})
			s.AddBody(BodySettings{Shape: Box(v(4, 1, 4)), Pose: at(46, -0.5, 0)})
			id := s.put(Dynamic, shape, at(20+float32(start)/120, shape.Size().Y/2, 0.3))
			s.launch(id, v(5, 0, 0))
			s.watch(11*second/2, func() { s.nearVec("velocity", s.Body(id).Velocity, v(5, 0, 0), 0.01) })
		}
	}
}

func TestNoShapePassesAThinWallOrTheGround(t *testing.T) {
	for under, slab := range inOrder(floorings()) {
		for name, c := range inOrder(specimens()) {
			t.Run(name+" at "+under, func(t *testing.T) {
				random := seeded(3)
				for i := range 40 {
					s, side := newStage(t), float32(1)
					if under != "terrain" && i%2 == 0 {
						side = -1
					}
					s.put(Static, slab.shape, slab.pose)
					pose := random.pose(0.5)
					pose.Position.Y = side * (3.5 + random.within(2))
					id := s.put(Dynamic, c.shape, pose)
					s.launch(id, v(random.within(0.2), -side, random.within(0.2)).Scale(110+random.within(80)))
					s.watch(15, func() {
						p := s.position(id)
						s.expect(p.Y*side > -0.05 || max(abs(p.X), abs(p.Z)) > 3.5, "shot %d is at %v", i, p)
					})
				}
			})
		}
	}
}

func TestEveryPairOfShapesMeetsAtSpeedAndKeepsItsMomentum(t *testing.T) {
	for first, a := range inOrder(specimens()) {
		for other, b := range inOrder(specimens()) {
			t.Run(first+" at "+other, func(t *testing.T) {
				for _, speed := range []float32{2, 30, 150} {
					s := stage{NewWorld(Settings{Weightless: true}), t}
					shot := s.put(Dynamic, a.shape, Pose{Position: v(0, 3, 0), Rotation: QuatFromYaw(1).Mul(a.pose.Rotation)})
					target := s.put(Dynamic, b.shape, Pose{Rotation: b.pose.Rotation})
					s.launch(shot, v(0, -speed, 0))
					s.run(int(3/speed*second) + 3)
					s.nearVec("momentum", s.Body(shot).Velocity.Add(s.Body(target).Velocity), v(0, -speed, 0), speed/1000)
					s.near("target's speed", s.Body(target).Velocity.Y, -speed/2, speed/10)
					s.expect(s.position(shot).Y > s.position(target).Y, "it passed through at %v m/s", speed)
				}
			})
		}
	}
}

func TestAFastShapeIsNotStoppedByWhatItPasses(t *testing.T) {
	obstacles := specimens()
	obstacles["mesh"] = specimen{hollowBox(cube), Pose{}}
	for name, c := range inOrder(specimens()) {
		for other, obstacle := range inOrder(obstacles) {
			s := stage{NewWorld(Settings{Weightless: true}), t}
			s.put(Static, obstacle.shape, Pose{Position: v(0, -obstacle.shape.Size().Y/2, 0)})
			id := s.put(Dynamic, c.shape, at(-5, c.shape.Size().Y/2+0.01, 0))
			s.launch(id, v(70, 0, 0))
			s.run(10)
			s.nearVec(name+" past "+other, s.Body(id).Velocity, v(70, 0, 0), 1e-3)
		}
	}
}

func TestBuriedShapesRiseOutOfTerrain(t *testing.T) {
	for name, c := range inOrder(specimens()) {
		for _, depth := range []float32{0.15, 3} {
			s := newStage(t)
			s.ground(level)
			id := s.put(Dynamic, c.shape, at(0.3, -depth, 0.2).Mul(c.pose))
			s.run(4 * second)
			s.near(name+": height", s.position(id).Y, c.pose.Position.Y, 2e-3)
		}
	}
}

func TestKinematicShapesLiftWhatIsOnThem(t *testing.T) {
	for name, c := range inOrder(specimens()) {
		s := newStage(t)
		lift := s.put(Kinematic, c.shape, c.pose)
		hit, _ := s.CastRay(v(0, 5, 0), v(0, -5, 0), Filter{})
		ball := s.put(Dynamic, Sphere(0.1), at(0, hit.Point.Y+0.1, 0))
		s.MoveKinematic(lift, at(0, 1.0/second, 0).Mul(c.pose))
		s.run(second / 2)
		s.near(name+": height", s.position(ball).Y, hit.Point.Y+0.6, 0.01)
	}
}

// energyOf finds the inertia about the axis of spin from the shape's own tensor, which other tests check.
func energyOf(state BodyState, shape Shape) float32 {
	inner := shape.inner()
	m, w := inner.InverseInertia(1), state.Pose.Rotation.Inverse().Rotate(state.Spin)
	x, y, z := v(m[0], m[1], m[2]), v(m[1], m[3], m[4]), v(m[2], m[4], m[5])
	momentum := v(w.Dot(y.Cross(z)), w.Dot(z.Cross(x)), w.Dot(x.Cross(y))).Scale(1 / x.Dot(y.Cross(z)))
	return gravity*state.Pose.Position.Y + (state.Velocity.LengthSquared()+momentum.Dot(w))/2
}

func TestPilesOfAllShapesNeverGainEnergy(t *testing.T) {
	bowl := func(x, z float32) float32 { return (x*x+z*z)/16 + rolling(3*x, 4*z)/3 }
	grounds := []Shape{hills(t, 32, bowl).Shape(), sheet(40, 0.8, bowl)}
	rapid.Check(t, func(rt *rapid.T) {
		s, random := stage{NewWorld(Settings{}), rapidTB{t, rt}}, randomFrom(rt)
		s.put(Static, grounds[random.Uint64()%2], Pose{})
		var ids []BodyID
		var shapes []Shape
		for i := range 8 {
			shape, pose := random.movable(), random.pose(0.4)
			pose.Position.Y = 2.5*float32(i) + 2
			ids, shapes = append(ids, s.put(Dynamic, shape, pose)), append(shapes, shape)
		}
		energy := func() (sum float32) {
			for i, id := range ids {
				sum += energyOf(s.Body(id), shapes[i])
			}
			return sum
		}
		watch := watchEnergy(energy())
		s.watch(5*second, func() { watch.check(s, energy(), false) })
		for i, id := range ids {
			p := s.position(id)
			s.expect(p.Y > bowl(p.X, p.Z)-0.1, "a body is under the ground at %v", p)
			if shapes[i].model == nil || shapes[i].model.Hull != nil {
				overlap, _ := s.Overlap(shapes[i], s.Body(id).Pose, Filter{Ignore: id})
				s.near("depth", overlap.Depth, 0, 0.03)
			}
		}
	})
}

// rapidTB reports to rapid, which then names the seed.
type rapidTB struct {
	testing.TB
	run *rapid.T
}

func (r rapidTB) Errorf(format string, args ...any) { r.run.Fatalf(format, args...) }

func TestNoShapeEscapesAClosedMesh(t *testing.T) {
	room := built(NewMesh(drum(9, 4, 3, 5).Triangles()))
	for name, c := range inOrder(specimens()) {
		t.Run(name, func(t *testing.T) {
			random := seeded(5)
			for i := range 60 {
				s := newStage(t)
				s.AddBody(BodySettings{Shape: room, Friction: float32(i % 2)})
				id := s.put(Dynamic, c.shape, random.pose(1))
				s.launch(id, random.vec(1).Normalized().Scale(110+random.within(85)))
				s.watch(second/2, func() {
					_, inside := s.CastRay(s.position(id), s.position(id).Normalized().Scale(9), Filter{Ignore: id})
					s.expect(inside, "shot %d is at %v", i, s.position(id))
				})
			}
		})
	}
}

func TestShapesRestWhenSmallOrFarAwayOrOnTrianglesOfAnySize(t *testing.T) {
	small := map[string]specimen{
		"marble": {Sphere(0.01), at(0, 0.01, 0)}, "pencil": {Capsule(0.01, 0.2), Pose{Position: v(0, 0.01, 0), Rotation: onItsSide}},
		"coin": {drum(12, 0.03, 0.03, 0.02), at(0, 0.01, 0)},
	}
	maps.Copy(small, specimens())
	for under, floor := range map[string]Shape{"fine": sheet(24, 0.1, level), "vast": sheet(2, 1000, level)} {
		for name, c := range inOrder(small) {
			for _, place := range []Pose{at(0, 0, 0), {Position: v(2000, 30, -1500), Rotation: QuatFromYaw(1)}} {
				t.Run(name+" on "+under, func(t *testing.T) {
					s := newStage(t)
					s.put(Static, floor, place)
					rest := place.Mul(Pose{Position: v(0.013, 0, 0.02), Rotation: QuatFromYaw(0.3)}).Mul(c.pose)
					id := s.put(Dynamic, c.shape, at(0, 0.05, 0).Mul(rest))
					s.run(second)
					s.watch(second, func() { s.nearVec("velocity", s.Body(id).Velocity, Vec3{}, 5e-3) })
					s.nearVec("position", s.position(id), rest.Position, 5e-3)
				})
			}
		}
	}
}

func TestShapesComeToRestOnRoughGround(t *testing.T) {
	rough := func(x, z float32) float32 { return rolling(7*x, 9*z) / 5 }
	for under, ground := range map[string]Shape{"terrain": hills(t, 32, rough).Shape(), "mesh": sheet(60, 0.3, rough)} {
		for name, c := range inOrder(specimens()) {
			if name == "sphere" || name == "capsule" {
				continue
			}
			t.Run(name+" on "+under, func(t *testing.T) {
				s, random := newStage(t), seeded(2)
				s.put(Static, ground, Pose{})
				var ids []BodyID
				for i := range 25 {
					place := Pose{Position: v(float32(i%5*3-6), 0.5, float32(i/5*3-6)).Add(random.vec(0.3)), Rotation: QuatFromYaw(random.within(3))}
					ids = append(ids, s.put(Dynamic, c.shape, place.Mul(c.pose)))
				}
				s.run(8 * second)
				var settled []Vec3
				for _, id := range ids {
					settled = append(settled, s.position(id))
				}
				s.watch(2*second, func() {
					for i, id := range ids {
						s.nearVec("position", s.position(id), settled[i], 2e-4)
					}
				})
			})
		}
	}
}

func TestABallFollowsACurvedMeshSmoothly(t *testing.T) {
	const radius = 0.2
	s := newStage(t)
	s.AddBody(BodySettings{Shape: sheet(40, 0.2, func(x, _ float32) float32 { return x * x / 10 })})
	id := s.put(Dynamic, Sphere(radius), at(-3, 0.9+0.24, 0.05))
	start := energyOf(s.Body(id), Sphere(radius))
	most, before := start, s.position(id).X
	s.watch(4*second, func() {
		state := s.Body(id)
		s.near("sideways speed", state.Velocity.Z, 0, 0.01)
		// A crease every 0.2 m turns it by an angle, and takes the square of that as a share of its energy of motion.
		x := state.Pose.Position.X
		angle := 0.04 / (1 + x*x/25)
		most -= abs(x-before) / 0.2 * angle * angle * state.Velocity.LengthSquared() / 2
		before = x
	})
	// Stepping through time takes about as much again. Catching on an edge would take far more.
	left := energyOf(s.Body(id), Sphere(radius))
	s.expect(left < most && left > 0.9*start, "of %v J/kg it has %v, and the creases alone would leave %v", start, left, most)
}
