package physics

import (
	"maps"
	"slices"
)

func built(shape Shape, err error) Shape {
	if err != nil {
		panic(err)
	}
	return shape
}

func cornersOf(size Vec3) (corners []Vec3) {
	for i := range 8 {
		corners = append(corners, v(size.X*(float32(i&1)-0.5), size.Y*(float32(i>>1&1)-0.5), size.Z*(float32(i>>2)-0.5)))
	}
	return corners
}

// drum returns an upright prism, narrower at the top if it tapers.
func drum(sides int, bottom, top, height float32) Shape {
	var points []Vec3
	for i := range sides {
		sin, cos := SinCos(360 * degree * float32(i) / float32(sides))
		points = append(points, v(sin*bottom, 0, cos*bottom), v(sin*top, height, cos*top))
	}
	return built(NewHull(points))
}

// table is 0.8 m high, with its feet at 0 among its own coordinates.
func table() Shape {
	parts := []Part{{Box(v(1.2, 0.1, 0.8)), at(0, 0.75, 0)}}
	for _, corner := range cornersOf(v(1, 0, 0.6))[2:6] {
		parts = append(parts, Part{Capsule(0.05, 0.7), at(corner.X, 0.35, corner.Z)})
	}
	return built(NewCompound(parts))
}

// sheet returns a square mesh about the origin, no two of whose triangles name the same vertex.
func sheet(cells int, cell float32, height func(x, z float32) float32) Shape {
	var vertices []Vec3
	var triangles [][3]int32
	for i := range cells * cells {
		for _, corner := range [6][2]int{{0, 0}, {1, 1}, {1, 0}, {0, 0}, {0, 1}, {1, 1}} {
			x, z := float32(float32(i%cells+corner[0]-cells/2)*cell), float32(float32(i/cells+corner[1]-cells/2)*cell)
			vertices = append(vertices, v(x, height(x, z), z))
		}
		n := int32(6 * i)
		triangles = append(triangles, [3]int32{n, n + 1, n + 2}, [3]int32{n + 3, n + 4, n + 5})
	}
	return built(NewMesh(vertices, triangles))
}

func hollowBox(size Vec3) Shape { return built(NewMesh(built(NewHull(cornersOf(size))).Triangles())) }

// A specimen is a shape in a pose in which it can rest on level ground at 0.
type specimen struct {
	shape Shape
	pose  Pose
}

var onItsSide = QuatFromEuler(v(0, 0, 90*degree))

func specimens() map[string]specimen {
	standing := func(s Shape) specimen { return specimen{s, at(0, s.Centre().Y, 0)} }
	return map[string]specimen{
		"box":      {Box(v(0.8, 0.5, 0.6)), at(0, 0.25, 0)},
		"sphere":   {Sphere(0.3), at(0, 0.3, 0)},
		"capsule":  {Capsule(0.2, 1.2), Pose{Position: v(0, 0.2, 0), Rotation: onItsSide}},
		"hull":     standing(drum(7, 0.5, 0.35, 0.5)),
		"compound": standing(table()),
	}
}

// floorings are at least 8 m square, and level on top at 0.
func floorings() map[string]specimen {
	size := v(8, 0.1, 8)
	var planks []Part
	for i := range 16 {
		planks = append(planks, Part{Box(v(0.5, 0.1, 8)), at(float32(i)/2-3.75, 0, 0)})
	}
	flat, _ := NewTerrain(TerrainSettings{SamplesX: 17, SamplesZ: 17, Cell: 0.5})
	return map[string]specimen{
		"box": {Box(size), at(0, -0.05, 0)}, "hull": {built(NewHull(cornersOf(size))), at(0, -0.05, 0)},
		"compound": {built(NewCompound(planks)), at(0, -0.05, 0)}, "mesh": {sheet(16, 0.5, level), at(0, 0, 0)},
		"terrain": {flat.Shape(), at(0, 0, 0)},
	}
}

func inOrder(all map[string]specimen) func(func(string, specimen) bool) {
	return func(yield func(string, specimen) bool) {
		for _, name := range slices.Sorted(maps.Keys(all)) {
			if !yield(name, all[name]) {
				return
			}
		}
	}
}

// put adds a body that never sleeps, so that stillness has to come from its contacts.
func (s stage) put(kind Kind, shape Shape, pose Pose) BodyID {
	return s.AddBody(BodySettings{Kind: kind, Shape: shape, Pose: pose, Mass: 10, Friction: 0.6, Sleepless: kind == Dynamic})
}

func (r random) hull() Shape {
	points, size := make([]Vec3, 8+r.Uint64()%20), r.size(0.5)
	for i := range points {
		p := r.vec(1).Normalized()
		points[i] = v(p.X*size.X, p.Y*size.Y, p.Z*size.Z)
	}
	return built(NewHull(points))
}

func (r random) convex() Shape {
	switch size := r.size(0.9); r.Uint64() % 4 {
	case 0:
		return Box(size)
	case 1:
		return Sphere(size.X / 2)
	case 2:
		return Capsule(size.X/2, size.X+size.Y)
	default:
		return r.hull()
	}
}

func (r random) parts() []Part {
	return []Part{{r.convex(), r.pose(0.3)}, {r.convex(), r.pose(0.3)}, {r.convex(), r.pose(0.3)}}
}

func (r random) movable() Shape {
	if r.Uint64()%5 == 0 {
		return built(NewCompound(r.parts()))
	}
	return r.convex()
}
