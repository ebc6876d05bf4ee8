package gltf

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/internal/gltf/gltftest"
)

// zeros adds an accessor that takes no bytes, however long it is.
func zeros(d *draft, count int) int {
	return d.Add("accessors", fields{"type": "VEC3", "componentType": gltftest.Float32, "count": count})
}

// nest puts the triangle at a depth.
func nest(d *draft, depth int) {
	top := 0
	for range depth - 1 {
		top = d.Add("nodes", fields{"children": []int{top}})
	}
	d.Top = fields{"scenes": []fields{{"nodes": []int{top}}}}
}

// repeat shows a mesh many times.
func repeat(d *draft, mesh, times int) {
	d.Root(fields{"mesh": mesh, "extensions": instanced(fields{"TRANSLATION": zeros(d, times)})})
}

func TestASmallFileCannotAskForAVastScene(t *testing.T) {
	t.Parallel()
	spoilers{
		"is nested too deep; allowed: up to 256 levels": func(d *draft) { nest(d, MaxDepth+1) },
		"accessors[1]: the scene is too detailed":       func(d *draft) { d.Root(fields{"mesh": d.Mesh(zeros(d, 1<<31-1), nil)}) },
		"allowed: up to 4194304 triangles and 8388608 vertices": func(d *draft) {
			repeat(d, d.Mesh(0, fields{"mode": 5, "indices": d.Indices(make([]uint16, 1<<10+2)...)}), MaxTriangles>>10)
		},
		"too many parts; allowed: up to 131072 nodes": func(d *draft) { repeat(d, 0, MaxNodes) },
		"and 262144 primitives": func(d *draft) {
			repeat(d, d.Add("meshes", fields{"primitives": slices.Repeat([]fields{{}}, 1<<8)}), MaxPrimitives>>8)
		},
	}.check(t)
}

func TestASceneMayReachItsLimits(t *testing.T) {
	t.Parallel()
	deep, wide := triangle(), triangle()
	nest(deep, MaxDepth)
	wantFaces(t, alone(deep.GLB()), corner)
	repeat(wide, 0, MaxNodes-1)
	wantEqual(t, len(mustRead(t, alone(wide.GLB())).Triangles), MaxNodes)
}

func TestAModelsFilesAreLimitedTogether(t *testing.T) {
	t.Parallel()
	d, large := triangle(), make([]byte, MaxBytes+1)
	wantRefusal(t, alone(large), "the file is too large; allowed: up to 64 MiB")

	for range 64 {
		d.Add("images", fields{"uri": "a.png"})
	}
	wantRefusal(t, files{modelPath: d.GLB(), "models/a.png": large[:1<<20]}, `images[63]: with "a.png" the model is too large; allowed: up to 64 MiB`)
}

func TestEmbeddedDataDoesNotCountAsJSON(t *testing.T) {
	long := strings.Repeat("A", MaxJSONBytes)
	if _, err := checkText([]byte(`{"uri": "data:;base64,` + long + `"}`)); err != nil {
		t.Error(err)
	}
	wantRefusal(t, alone([]byte(`{"name": "`+long+`"}`)), "its JSON is too large; allowed: up to 16 MiB")
}

// FuzzRead checks that whatever is accepted is sound, and is the same once it has been packed.
func FuzzRead(f *testing.F) {
	d := triangle()
	f.Add(d.Embedded())
	replacing(d, []uint8{1}, point{1, 2, 3})
	repeat(d, d.Box(point{}, point{1, 1, 1}), 2)
	d.Root(fields{"children": []int{d.Add("nodes", fields{"mesh": d.Mesh(0, fields{"mode": 6}), "rotation": quarterTurn})}})
	d.Add("images", fields{"uri": "data:,image"})
	f.Add(d.GLB())
	f.Add(d.JSON("m.bin"))
	f.Fuzz(func(t *testing.T, data []byte) {
		model, err := files{modelPath: data, "models/m.bin": d.Buffer}.read()
		if err != nil {
			return
		}
		again, err := Unpack(model.Packed)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(facesOf(again), facesOf(model)) || !bytes.Equal(again.Packed, model.Packed) {
			t.Errorf("it was packed as\n%q, and then as\n%q", model.Packed, again.Packed)
		}
	})
}
