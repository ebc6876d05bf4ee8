package physics

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// inertiaAbout strikes a body of 1 kg with a couple, and returns how hard that has to be for each rad/s of spin.
func inertiaAbout(shape Shape, axis Vec3) float32 {
	w := NewWorld(Settings{})
	id := w.AddBody(BodySettings{Kind: Dynamic, Shape: shape, Mass: 1})
	arm := axis.Cross(v(0.3, 0.5, 0.7)).Normalized()
	w.ApplyImpulse(id, axis.Cross(arm).Scale(1e-3), arm)
	return 1e-3 / w.Body(id).Spin.Dot(axis)
}

func TestMassPropertiesMatchClosedForms(t *testing.T) {
	s, brick := newStage(t), v(1, 2, 3)
	shifted := cornersOf(brick)
	for i := range shifted {
		shifted[i] = shifted[i].Add(v(10, 20, -30))
	}
	pair := built(NewCompound([]Part{{Sphere(1), at(0, 0, 0)}, {Sphere(1), at(4, 0, 0)}}))
	for name, c := range map[string]struct {
		shape                 Shape
		volume                float32
		centre, size, inertia Vec3
	}{
		"sphere":  {Sphere(2), 32 * math.Pi / 3, Vec3{}, v(4, 4, 4), v(1.6, 1.6, 1.6)},
		"capsule": {Capsule(1, 4), 10 * math.Pi / 3, Vec3{}, v(2, 4, 2), v(1.21, 0.46, 1.21)},
		"brick":   {built(NewHull(shifted)), 6, v(10, 20, -30), brick, v(13, 10, 5).Scale(1.0 / 12)},
		"pyramid": {built(NewHull(append(cornersOf(v(2, 0, 2)), v(0, 4, 0)))), 16.0 / 3, v(0, 1, 0), v(2, 6, 2), v(0.8, 0.4, 0.8)},
		"halves": {
			built(NewCompound([]Part{{Box(v(1, 2, 1)), at(0, 0, 0)}, {Box(v(2, 1, 2)), Pose{Position: v(0, 0, 1.5), Rotation: onItsSide}}})),
			6, v(0, 0, 1), brick, v(13, 10, 5).Scale(1.0 / 12),
		},
		"nested": {
			built(NewCompound([]Part{{pair, Pose{Position: v(0, 1, 0), Rotation: onItsSide}}})),
			8 * math.Pi / 3, v(0, 1, 0), v(2, 6, 2), v(4.4, 0.4, 4.4),
		},
	} {
		s.near(name+": volume", c.shape.Volume(), c.volume, 1e-5)
		s.nearVec(name+": centre", c.shape.Centre(), c.centre, 1e-5)
		s.nearVec(name+": size", c.shape.Size(), c.size, 1e-5)
		got := v(inertiaAbout(c.shape, v(1, 0, 0)), inertiaAbout(c.shape, v(0, 1, 0)), inertiaAbout(c.shape, v(0, 0, 1)))
		s.nearVec(name+": inertia", got, c.inertia, 1e-5)
	}
}

func TestInertiaTurnsWithTheShape(t *testing.T) {
	s, turn := newStage(t), Pose{Rotation: QuatFromEuler(v(0.4, 1, -0.7))}
	corners := cornersOf(v(1, 2, 3))
	for i := range corners {
		corners[i] = turn.Apply(corners[i])
	}
	for _, shape := range []Shape{built(NewHull(corners)), built(NewCompound([]Part{{Box(v(1, 2, 3)), turn}}))} {
		for axis, want := range map[Vec3]float32{v(1, 0, 0): 13, v(0, 1, 0): 10, v(0, 0, 1): 5} {
			s.near("inertia", inertiaAbout(shape, turn.Apply(axis)), want/12, 1e-5)
		}
	}
}

func TestAHullIgnoresRepeatedCoplanarAndInnerPoints(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s, random := stage{t: rapidTB{t, rt}}, randomFrom(rt)
		pose, points := random.pose(20), make([]Vec3, 250)
		if random.Uint64()%2 == 0 {
			pose = at(0, 0, 0)
		}
		for i := range points {
			j := int(random.Uint64() % uint64(i+1))
			points[i], points[j] = points[j], pose.Apply(v(float32(i%5), float32(i/5%5), float32(i/25%5)))
		}
		hull := built(NewHull(points))
		vertices, triangles := hull.Triangles()
		s.expect(len(vertices) == 8 && len(triangles) == 12 && len(hull.model.Hull.Faces) == 6, "%d vertices, %d faces", len(vertices), len(hull.model.Hull.Faces))
		s.near("volume", hull.Volume(), 64, 1e-3)
	})
}

func TestAHullIsClosedAndHoldsItsPoints(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s, random := stage{t: rapidTB{t, rt}}, randomFrom(rt)
		points, thickness := make([]Vec3, 6+random.Uint64()%200), []float32{1, 0.01}[random.Uint64()%2]
		for i := range points {
			p := random.vec(1)
			if i%3 == 2 {
				p = points[i-1].Lerp(points[i-2], 0.5).Add(random.vec(3e-4))
				p.Y /= thickness
			}
			points[i] = v(p.X, p.Y*thickness, p.Z)
		}
		hull := built(NewHull(points))
		vertices, triangles := hull.Triangles()
		var area Vec3
		for _, c := range triangles {
			area = area.Add(vertices[c[1]].Sub(vertices[c[0]]).Cross(vertices[c[2]].Sub(vertices[c[0]])))
		}
		s.expect(len(triangles) == 2*len(vertices)-4 && area.Length() < 1e-4, "it is not closed: %v is missing", area)
		for _, face := range hull.model.Hull.Faces {
			for _, p := range points {
				s.expect(p.Sub(hull.Centre()).Dot(face.Normal) < face.Offset+1e-3, "%v is outside", p)
			}
			for _, i := range face.Ring {
				s.near("a corner's height over its face", vertices[i].Dot(face.Normal), face.Offset, 1e-3)
			}
		}
	})
}

func TestAHullMayHaveAllItsCorners(t *testing.T) {
	s, wheel := newStage(t), drum(MaxHullVertices/2, 0.5, 0.5, 0.3)
	vertices, _ := wheel.Triangles()
	s.expect(len(vertices) == MaxHullVertices, "%d vertices", len(vertices))
	s.floor()
	s.put(Dynamic, wheel, at(0, 0.15, 0))
	top := s.put(Dynamic, wheel, Pose{Position: v(0.1, 0.5, 0), Rotation: QuatFromYaw(0.01)})
	s.run(second)
	s.nearVec("top", s.position(top), v(0.1, 0.45, 0), 2e-3)
}

func TestAMeshLeavesOutRepeatedAndEmptyTriangles(t *testing.T) {
	vertices := []Vec3{v(-5, 0, -5), v(5, 0, -5), v(0, 0, 5), v(0, 0, -5), v(0, 0, 5)}
	mesh := built(NewMesh(vertices, [][3]int32{{0, 1, 2}, {2, 1, 0}, {0, 1, 4}, {0, 0, 1}, {0, 3, 1}, {2, 4, 2}}))
	vertices[2].Y = 9
	s := newStage(t)
	kept, triangles := mesh.Triangles()
	s.expect(len(kept) == 3 && len(triangles) == 1 && mesh.Volume() == 0, "kept %v and %v", kept, triangles)
	s.put(Static, mesh, Pose{})
	ball := s.put(Dynamic, Sphere(0.5), at(0, 1, 0))
	s.run(second)
	s.nearVec("ball", s.position(ball), v(0, 0.5, 0), 1e-3)
}

func TestBadShapesGetErrorsThatNameTheCause(t *testing.T) {
	problem := func(_ Shape, err error) error { return err }
	nan, corners, random := float32(math.NaN()), cornersOf(cube), seeded(1)
	globe := make([]Vec3, 2000)
	for i := range globe {
		globe[i] = random.vec(1).Normalized()
	}
	most := built(NewCompound(slices.Repeat([]Part{{Shape: Sphere(1)}}, MaxParts)))
	for want, err := range map[string]error{
		"hull: 3 points, but there must be from 4": problem(NewHull(corners[:3])),
		"hull: 65537 points":                       problem(NewHull(make([]Vec3, MaxHullPoints+1))),
		"hull: point 8 is (0, NaN, 0)":             problem(NewHull(append(cornersOf(cube), v(0, nan, 0)))),
		"all in one place":                         problem(NewHull(make([]Vec3, 4))),
		"all on one line":                          problem(NewHull(cornersOf(v(1, 0, 0)))),
		"all in one plane":                         problem(NewHull(cornersOf(v(1, 1e-5, 1)))),
		"the thickness is":                         problem(NewHull(cornersOf(v(1e-3, 1e-5, 1e-3)))),
		"more than 256 corners":                    problem(NewHull(globe)),
		"have more than 256":                       problem(NewHull(globe[:257])),
		"compound: no parts":                       problem(NewCompound(nil)),
		"part 0 has no shape":                      problem(NewCompound([]Part{{}})),
		"part 1 is a mesh":                         problem(NewCompound([]Part{{Shape: most}, {Shape: hollowBox(cube)}})),
		"part 0's position is (NaN":                problem(NewCompound([]Part{{most, at(nan, 0, 0)}})),
		"part 0's rotation is not finite":          problem(NewCompound([]Part{{most, Pose{Rotation: Quat{W: nan}}}})),
		"the reach from its centre":                problem(NewCompound([]Part{{Sphere(9), at(-1e6, 0, 0)}, {Sphere(1), at(1e6, 0, 0)}})),
		"more than 1024 parts":                     problem(NewCompound([]Part{{Shape: most}, {Shape: Sphere(1)}})),
		"mesh: 0 triangles":                        problem(NewMesh(corners, nil)),
		"mesh: 1048577 triangles":                  problem(NewMesh(corners, make([][3]int32, MaxMeshTriangles+1))),
		"mesh: vertex 0 is (2e+06":                 problem(NewMesh([]Vec3{{X: 2e6}, {}, {}}, [][3]int32{{0, 1, 2}})),
		"triangle 1 names vertex 8, but they run":  problem(NewMesh(corners, [][3]int32{{0, 1, 2}, {0, 1, 8}})),
		"triangle 0 names vertex -1":               problem(NewMesh(corners, [][3]int32{{0, -1, 2}})),
		"no triangle has an area":                  problem(NewMesh(corners, [][3]int32{{0, 1, 1}})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMisusedShapesPanic(t *testing.T) {
	s := newStage(t)
	for want, misuse := range map[string]func(){
		"a sphere's radius is 0":     func() { Sphere(0) },
		"a mesh body must be Static": func() { s.put(Kinematic, hollowBox(cube), Pose{}) },
		"a query's shape must be":    func() { s.Overlap(table(), Pose{}, Filter{}) },
		"Sense needs a sensor":       func() { s.Sense(s.floor(), 0, nil, nil) },
	} {
		func() {
			defer func() {
				message, _ := recover().(string)
				s.expect(strings.Contains(message, want), "got %q, want %q", message, want)
			}()
			misuse()
		}()
	}
}
