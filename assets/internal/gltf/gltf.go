// Package gltf reads the geometry of glTF 2.0 models, and packs each into one GLB for the page to draw.
//
// It checks all that geometry depends on, and leaves materials and animations to the page. Its arithmetic
// rounds after every product, so that a model compiles to the same release on every machine.
package gltf

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/wayfare/wayfare/assets/internal/inside"
)

// The limits of a model.
const (
	// MaxBytes bounds its file, buffers and images together.
	MaxBytes = 64 << 20
	// MaxJSONBytes bounds its JSON, apart from embedded data. Parsed, it is many times larger.
	MaxJSONBytes = 16 << 20
	// MaxJSONValues bounds it too: the three bytes of "{}," take 450 once parsed.
	MaxJSONValues = 1 << 21
	// MaxJSONDepth is far above what any extension needs.
	MaxJSONDepth = 256
	// MaxTriangles and MaxVertices count a mesh once for each place where the scene shows it.
	MaxTriangles = 1 << 22
	MaxVertices  = 1 << 23
	// MaxNodes bounds those of the scene, and MaxPrimitives the primitives of all of them. Both count each instance.
	MaxNodes      = 1 << 17
	MaxPrimitives = 1 << 18
	// MaxDepth is how deep nodes nest.
	MaxDepth = 256
	// MaxCoordinate is how far from the origin a vertex may be.
	MaxCoordinate = 1e9
)

// Model is the default scene of a file, at rest: without animation, skinning or morphing.
type Model struct {
	// Vertices are in the scene's coordinates. Each belongs to a triangle.
	Vertices [][3]float32
	// Triangles run anticlockwise as seen from their front, in mirrored nodes too.
	Triangles [][3]int32
	// Nodes are the scene's roots.
	Nodes []Node
	// Packed is a GLB of the whole model, which names no other file. Its nodes keep their indices.
	Packed []byte
	// Clips are the names of its animations. One that has none is called as three.js calls it.
	Clips   []string
	Skinned bool
}

// Node is a part of a scene.
type Node struct {
	Index    int
	Name     string
	Children []Node
	// From and To are the range of the model's vertices that are its own or its descendants'.
	From, To int
}

// Read reads a glTF or GLB file, and the buffers and images that it names, from a folder.
func Read(folder fs.FS, name string) (*Model, error) {
	data, err := inside.Read(folder, name, MaxBytes)
	if err != nil {
		return nil, err
	}
	return (&file{folder: folder, name: name, size: len(data)}).read(data)
}

// Unpack reads what a model was packed as.
func Unpack(packed []byte) (*Model, error) { return (&file{folder: embed.FS{}}).read(packed) }

func (f *file) read(data []byte) (*Model, error) {
	if err := f.parse(data); err != nil {
		return nil, err
	}
	if err := f.load(); err != nil {
		return nil, err
	}
	model, err := f.flatten()
	if err != nil {
		return nil, err
	}
	if model.Packed, err = f.pack(); err != nil {
		return nil, err
	}
	for i, clip := range f.Animations {
		model.Clips = append(model.Clips, cmp.Or(clip.Name, fmt.Sprint("animation_", i)))
	}
	model.Skinned = len(f.Skins) > 0
	return model, nil
}

// file is a model that is being read.
type file struct {
	document
	folder fs.FS
	name   string
	size   int // of all that has been read from the folder

	tree            object // all of the JSON, for packing
	binary          []byte // a GLB's own buffer
	buffers, images [][]byte
	shared          map[whole][]float64 // positions, by accessor
	decoded         whole               // how many numbers have been
}

func (f *file) parse(data []byte) (err error) {
	text := data
	if isGLB(data) {
		if text, f.binary, err = splitGLB(data); err != nil {
			return err
		}
	}
	if text, err = checkText(text); err != nil {
		return err
	}
	// The version and the extensions come first, as they explain whatever else is odd.
	var head header
	if err := json.Unmarshal(text, &head); err != nil {
		return jsonError(err)
	}
	if err := head.check(); err != nil {
		return err
	}
	if f.tree, err = parseTree(text); err != nil {
		return jsonError(err)
	}
	return jsonError(json.Unmarshal(text, &f.document))
}

func jsonError(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %.40s in glTF 2.0", wrong.Field, wrong.Value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("its JSON is damaged at byte %d: %w", syntax.Offset, err)
	}
	return err
}

// pick returns the element of one of the file's lists that another part of the file refers to.
func pick[T any](list []T, name string, index whole) (*T, error) {
	if int(index) >= len(list) {
		return nil, fmt.Errorf("there is no %s[%d]: the file has %d", name, index, len(list))
	}
	return &list[index], nil
}
