package gltf

import (
	"bytes"
	"testing"

	"github.com/wayfare/wayfare/assets/internal/gltf/gltftest"
)

func TestInterleavedPositionsAreReadByTheirStride(t *testing.T) {
	d, normal := &draft{}, point{9, 9, 9}
	d.View([]byte("before"))
	view := d.View([]point{normal, corner[0], normal, corner[1], normal, corner[2]})
	d.At("bufferViews", view)["byteStride"] = 24
	positions := d.Add("accessors", fields{"bufferView": view, "byteOffset": 12, "type": "VEC3", "componentType": gltftest.Float32, "count": 3})
	d.Root(fields{"mesh": d.Mesh(positions, nil)})
	wantFaces(t, alone(d.GLB()), corner)
}

func TestQuantisedPositionsAreWholeNumbersUnlessNormalised(t *testing.T) {
	// Each vertex is padded to whole words, as KHR_mesh_quantization requires.
	for _, c := range []struct {
		component, stride int
		numbers           any
		plain, normalised point
	}{
		{gltftest.Int8, 4, [12]int8{-128, 127, -127, 9}, point{-128, 127, -127}, point{-1, 1, -1}},
		{gltftest.Uint8, 4, [12]uint8{0, 255, 51, 9}, point{0, 255, 51}, point{0, 1, 0.2}},
		{gltftest.Int16, 8, [12]int16{-32768, 32767, 4681, 9}, point{-32768, 32767, 4681}, point{-1, 1, 1.0 / 7}},
		{gltftest.Uint16, 8, [12]uint16{0, 65535, 13107, 9}, point{0, 65535, 13107}, point{0, 1, 0.2}},
	} {
		d := &draft{Top: fields{"extensionsRequired": []string{"KHR_mesh_quantization"}}}
		d.Root(fields{"mesh": d.Mesh(d.Accessor("VEC3", c.component, 3, c.numbers), nil)})
		d.At("bufferViews", 0)["byteStride"] = c.stride
		wantFaces(t, alone(d.GLB()), face{c.plain})
		d.At("accessors", 0)["normalized"] = true
		wantFaces(t, alone(d.GLB()), face{c.normalised})
	}
}

// replacing makes the first accessor sparse.
func replacing(d *draft, indices []uint8, values ...point) {
	d.At("accessors", 0)["sparse"] = fields{
		"count":   len(indices),
		"indices": fields{"bufferView": d.View(append([]uint8{99}, indices...)), "byteOffset": 1, "componentType": gltftest.Uint8},
		"values":  fields{"bufferView": d.View(append([]point{{99}}, values...)), "byteOffset": 12},
	}
}

func TestASparseAccessorReplacesSomeOfItsDataOrOfZeros(t *testing.T) {
	d := triangle()
	replacing(d, []uint8{0, 2}, point{4, 5, 6}, point{7, 8, 9})
	wantFaces(t, alone(d.GLB()), face{{4, 5, 6}, corner[1], {7, 8, 9}})
	delete(d.At("accessors", 0), "bufferView")
	wantFaces(t, alone(d.GLB()), face{{4, 5, 6}, {}, {7, 8, 9}})
}

func TestAWholeNumberMayBeWrittenAsAFraction(t *testing.T) {
	for _, count := range []string{`"count":3.0`, `"count":0.3e1`} {
		wantFaces(t, alone(bytes.Replace(triangle().Embedded(), []byte(`"count":3`), []byte(count), 1)), corner)
	}
}

func TestABrokenAccessorIsRefusedByItsPlace(t *testing.T) {
	spoilers{
		`accessors[0]: its type is "VEC2", where it must be VEC3`: set("accessors", "type", "VEC2"),
		"5124 is not a componentType":                             set("accessors", "componentType", 5124),
		"it ends at byte 48 of a buffer view that has 36":         set("accessors", "count", 4),
		"it ends at byte 40 of a buffer view that has 36":         set("accessors", "byteOffset", 4),
		"accessors.count cannot be a JSON value 2.5":              set("accessors", "count", 2.5),
		"there is no bufferViews[1]":                              set("accessors", "bufferView", 1),
		"its elements have 12 bytes, but their byteStride is 8":   set("bufferViews", "byteStride", 8),
		"bufferViews[0] ends at byte 40 of a buffer that has 36":  set("bufferViews", "byteLength", 40),
		"bufferViews[0]: there is no buffers[1]":                  set("bufferViews", "buffer", 1),
		"sparse: it must have unsigned indices, values":           set("accessors", "sparse", fields{"count": 1}),
		"sparse: it replaces element 3 of 3":                      func(d *draft) { replacing(d, []uint8{3}, point{}) },
		"sparse: it ends at byte 36 of a buffer view that has 24": func(d *draft) { replacing(d, []uint8{0, 1}, point{}) },
	}.check(t)
}
