package gltf

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/wayfare/wayfare/assets/internal/gltf/gltftest"
)

type (
	draft  = gltftest.File
	fields = gltftest.Fields
	point  = [3]float32
	face   = [3]point
	// files is a folder whose model is models/m.gltf.
	files map[string][]byte
)

var corner = face{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

// triangle returns a model that shows corner. It has one of everything.
func triangle() *draft {
	d := &draft{}
	d.Root(fields{"mesh": d.Mesh(d.Points(corner[:]...), nil)})
	return d
}

func (f files) read() (*Model, error) {
	folder := fstest.MapFS{}
	for name, data := range f {
		folder[name] = &fstest.MapFile{Data: data}
	}
	return Read(folder, modelPath)
}

const modelPath = "models/m.gltf"

func alone(data []byte) files { return files{modelPath: data} }

func mustRead(t *testing.T, f files) *Model {
	t.Helper()
	model, err := f.read()
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func facesOf(m *Model) (faces []face) {
	for _, t := range m.Triangles {
		faces = append(faces, face{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]})
	}
	return faces
}

// wantFaces checks a model's triangles, and those of what it is packed as.
func wantFaces(t *testing.T, f files, want ...face) *Model {
	t.Helper()
	model := mustRead(t, f)
	wantEqual(t, facesOf(model), want)
	unpacked, err := Unpack(model.Packed)
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, facesOf(unpacked), want)
	return model
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func wantRefusal(t *testing.T, f files, texts ...string) {
	t.Helper()
	_, err := f.read()
	for _, text := range texts {
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got the error %v, want one with %q", err, text)
		}
	}
}

// spoilers maps a refusal to the change that makes triangle deserve it.
type spoilers map[string]func(*draft)

func (s spoilers) check(t *testing.T) {
	t.Helper()
	for want, spoil := range s {
		d := triangle()
		spoil(d)
		wantRefusal(t, alone(d.GLB()), want)
	}
}

func set(list, field string, value any) func(*draft) {
	return func(d *draft) { d.At(list, 0)[field] = value }
}

func setTop(field string, value any) func(*draft) {
	return func(d *draft) { d.Top = fields{field: value} }
}
