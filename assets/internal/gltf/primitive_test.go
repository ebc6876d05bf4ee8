package gltf

import (
	"testing"

	"github.com/wayfare/wayfare/assets/internal/gltf/gltftest"
)

func TestEveryModeGivesTheTrianglesOfTheSpecification(t *testing.T) {
	// Vertex i lies at x = i.
	at := func(a, b, c float32) face { return face{{a}, {b}, {c}} }
	for mode, want := range [][]face{
		nil, nil, nil, nil, // points and lines
		{at(0, 1, 2)},
		{at(0, 1, 2), at(1, 3, 2), at(2, 3, 4)},
		{at(1, 2, 0), at(2, 3, 0), at(3, 4, 0)},
	} {
		plain, indexed := &draft{}, &draft{}
		plain.Root(fields{"mesh": plain.Mesh(plain.Points(point{0}, point{1}, point{2}, point{3}, point{4}), fields{"mode": mode})})
		wantFaces(t, alone(plain.GLB()), want...)

		backwards := indexed.Points(point{4}, point{3}, point{2}, point{1}, point{0})
		indexed.Root(fields{"mesh": indexed.Mesh(backwards, fields{"mode": mode, "indices": indexed.Indices(4, 3, 2, 1, 0)})})
		wantFaces(t, alone(indexed.GLB()), want...)
	}
}

func TestIndicesMayBeOfAnyUnsignedSize(t *testing.T) {
	for component, indices := range map[int]any{
		gltftest.Uint8: []uint8{200, 0, 1}, gltftest.Uint16: []uint16{200, 0, 1}, gltftest.Uint32: []uint32{200, 0, 1},
	} {
		d, points := &draft{}, make([]point, 201)
		points[200], points[0], points[1] = corner[0], corner[1], corner[2]
		d.Root(fields{"mesh": d.Mesh(d.Points(points...), fields{"indices": d.Accessor("SCALAR", component, 3, indices)})})
		wantEqual(t, wantFaces(t, alone(d.GLB()), corner).Vertices, corner[:])
	}
}

func TestPrimitivesMayShareTheirPositionsOrHaveNone(t *testing.T) {
	d := &draft{}
	shared := fields{"POSITION": d.Points(corner[0], corner[1], corner[2], point{7, 7, 7})}
	d.Root(fields{"mesh": d.Add("meshes", fields{"primitives": []fields{
		{"attributes": shared, "indices": d.Indices(0, 1, 2)}, {"attributes": fields{}}, {"attributes": shared, "indices": d.Indices(3, 1, 0)},
	}})})
	wantFaces(t, alone(d.GLB()), corner, face{{7, 7, 7}, corner[1], corner[0]})
}

func TestABrokenPrimitiveIsRefusedByItsPlace(t *testing.T) {
	another := func(others func(*draft) fields) func(*draft) {
		return func(d *draft) { d.Root(fields{"mesh": d.Mesh(0, others(d))}) }
	}
	spoilers{
		"nodes[1]: meshes[1].primitives[0]: its mode is 7": another(func(*draft) fields { return fields{"mode": 7} }),
		"it names vertex 3, but has 3":                     another(func(d *draft) fields { return fields{"indices": d.Indices(0, 1, 3)} }),
		"accessors[1], are not unsigned integers": another(func(d *draft) fields {
			return fields{"indices": d.Accessor("SCALAR", gltftest.Int8, 3, []int8{0, 1, -1})}
		}),
	}.check(t)
}
