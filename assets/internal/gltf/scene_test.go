package gltf

import (
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/internal/gltf/gltftest"
)

// quarterTurn is about Y. It takes X to -Z, and Z to X.
var quarterTurn = []float32{0, math.Sqrt2 / 2, 0, math.Sqrt2 / 2}

func TestANodeIsScaledTurnedAndMovedWithinItsAncestors(t *testing.T) {
	d := &draft{}
	mesh := d.Mesh(d.Points(corner[:]...), nil)
	hand := d.Add("nodes", fields{"name": "hand", "mesh": mesh, "scale": point{2, 3, 4}, "rotation": quarterTurn, "translation": point{1, 0, 0}})
	// By columns: X goes to Y, Y to -X, and the origin 10 up.
	arm := d.Add("nodes", fields{"name": "arm", "children": []int{hand}, "matrix": []int{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 10, 0, 1}})
	body := d.Root(fields{"name": "body", "mesh": mesh, "children": []int{arm}, "translation": point{0, 0, 100}})
	d.Add("nodes", fields{"name": "in no scene", "mesh": mesh})

	model := wantFaces(t, alone(d.GLB()), face{{1, 0, 100}, {0, 1, 100}, {0, 0, 101}}, face{{0, 11, 98}, {-3, 11, 100}, {0, 15, 100}})
	wantEqual(t, model.Nodes, []Node{{Index: body, Name: "body", To: 6, Children: []Node{
		{Index: arm, Name: "arm", From: 3, To: 6, Children: []Node{{Index: hand, Name: "hand", From: 3, To: 6}}},
	}}})
}

func TestAMirroredNodeKeepsItsFrontsOutward(t *testing.T) {
	d := triangle()
	d.At("nodes", 0)["scale"] = point{-1, 1, 1}
	d.At("nodes", 0)["children"] = []int{d.Add("nodes", fields{"mesh": 0, "scale": point{1, -1, 1}})}
	wantFaces(t, alone(d.GLB()), face{{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, face{{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}})
}

func TestTheDefaultSceneIsReadOrElseTheFirst(t *testing.T) {
	d := triangle()
	raised := d.Add("nodes", fields{"mesh": 0, "translation": point{0, 5, 0}})
	d.Top = fields{"scene": 1, "scenes": []fields{{"nodes": []int{0}}, {"nodes": []int{raised}}}}
	wantFaces(t, alone(d.GLB()), face{{1, 5, 0}, {0, 6, 0}, {0, 5, 1}})
	d.Top["scene"] = nil
	wantFaces(t, alone(d.GLB()), corner)
}

func TestAModelIsReadAtRest(t *testing.T) {
	d := &draft{}
	morph := []fields{{"POSITION": d.Points(point{9, 9, 9}, point{9, 9, 9}, point{9, 9, 9})}}
	d.Root(fields{"mesh": d.Mesh(d.Points(corner[:]...), fields{"targets": morph}), "weights": []int{1}})
	wantFaces(t, alone(d.GLB()), corner)
}

func instanced(attributes fields) fields {
	return fields{"EXT_mesh_gpu_instancing": fields{"attributes": attributes}}
}

func TestEachInstanceIsPlacedWithinItsNode(t *testing.T) {
	d := triangle()
	turns := d.Accessor("VEC4", gltftest.Float32, 2, slices.Concat([]float32{0, 0, 0, 1}, quarterTurn))
	d.At("nodes", 0)["scale"] = point{2, 2, 2}
	d.At("nodes", 0)["extensions"] = instanced(fields{"TRANSLATION": d.Points(point{5, 0, 0}, point{0, 5, 0}), "ROTATION": turns})
	wantFaces(t, alone(d.GLB()), face{{12, 0, 0}, {10, 2, 0}, {10, 0, 2}}, face{{0, 10, -2}, {0, 12, 0}, {2, 10, 0}})
}

func TestABrokenSceneIsRefusedByItsPlace(t *testing.T) {
	spoilers{
		"it has no scene":                              setTop("scenes", nil),
		"there is no scenes[3]: the file has 1":        setTop("scene", 3),
		"nodes[0] is its own ancestor":                 set("nodes", "children", []int{0}),
		"there is no nodes[7]":                         set("nodes", "children", []int{7}),
		"nodes[0]: there is no meshes[1]":              set("nodes", "mesh", 1),
		"nodes.mesh cannot be a JSON value -1":         set("nodes", "mesh", -1),
		"nodes.scale cannot be a JSON list with null":  set("nodes", "scale", []any{1, nil, 1}),
		"nodes.scale cannot be a JSON string":          set("nodes", "scale", "2"),
		"nodes[0]: a matrix must have 16 numbers":      set("nodes", "rotation", point{}),
		"too far out; allowed: up to 1e+09 from the o": set("nodes", "scale", point{2e9, 1, 1}),
		"a vertex is not a number": func(d *draft) {
			d.Root(fields{"mesh": d.Mesh(d.Points(point{float32(math.NaN())}, point{}, point{}), nil)})
		},
		"it has 1 instances, but 3 of their SCALE": func(d *draft) {
			d.At("nodes", 0)["extensions"] = instanced(fields{"TRANSLATION": d.Points(point{}), "SCALE": 0})
		},
	}.check(t)
}
