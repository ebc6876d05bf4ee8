// Package gltftest writes glTF models for tests. It shares no code with the reader.
package gltftest

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
)

// Fields is a JSON object.
type Fields = map[string]any

// The types of a component, as the specification numbers them.
const (
	Int8    = 5120
	Uint8   = 5121
	Int16   = 5122
	Uint16  = 5123
	Uint32  = 5125
	Float32 = 5126
)

// File is a model with one buffer. Its zero value is empty.
type File struct {
	// Top replaces fields of the JSON. A nil value removes one.
	Top    Fields
	Buffer []byte
	lists  map[string][]Fields
	roots  []int
}

// Add appends to one of the JSON's lists, and returns the element's index.
func (f *File) Add(list string, element Fields) int {
	if f.lists == nil {
		f.lists = map[string][]Fields{}
	}
	f.lists[list] = append(f.lists[list], element)
	return len(f.lists[list]) - 1
}

// At returns an element, which may be changed.
func (f *File) At(list string, index int) Fields { return f.lists[list][index] }

// View adds a buffer view of some numbers.
func (f *File) View(numbers any) int {
	start := len(f.Buffer)
	f.Buffer = must(binary.Append(f.Buffer, binary.LittleEndian, numbers))
	view := f.Add("bufferViews", Fields{"buffer": 0, "byteOffset": start, "byteLength": len(f.Buffer) - start})
	f.Buffer = append(f.Buffer, make([]byte, -len(f.Buffer)&3)...)
	return view
}

// Accessor adds one with a view of its own.
func (f *File) Accessor(kind string, component, count int, numbers any) int {
	return f.Add("accessors", Fields{"bufferView": f.View(numbers), "type": kind, "componentType": component, "count": count})
}

// Points adds an accessor of vectors.
func (f *File) Points(points ...[3]float32) int {
	return f.Accessor("VEC3", Float32, len(points), points)
}

// Indices adds an accessor of indices.
func (f *File) Indices(indices ...uint16) int {
	return f.Accessor("SCALAR", Uint16, len(indices), indices)
}

// Mesh adds a mesh of one primitive, which has some positions and any other fields.
func (f *File) Mesh(positions int, others Fields) int {
	primitive := Fields{"attributes": Fields{"POSITION": positions}}
	maps.Copy(primitive, others)
	return f.Add("meshes", Fields{"primitives": []Fields{primitive}})
}

// Box adds the mesh of a box between two corners.
func (f *File) Box(low, high [3]float32) int {
	corners := make([][3]float32, 8)
	for i := range corners {
		for axis := range 3 {
			corners[i][axis] = [2]float32{low[axis], high[axis]}[i>>axis&1]
		}
	}
	faces := f.Indices(0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5)
	return f.Mesh(f.Points(corners...), Fields{"indices": faces})
}

// Root adds a node to the scene.
func (f *File) Root(node Fields) int {
	index := f.Add("nodes", node)
	f.roots = append(f.roots, index)
	return index
}

// JSON returns a glTF whose buffer is at a URI, or with none, in its GLB.
func (f *File) JSON(uri string) []byte {
	buffer := Fields{"byteLength": len(f.Buffer)}
	if uri != "" {
		buffer["uri"] = uri
	}
	top := Fields{"asset": Fields{"version": "2.0"}, "scene": 0, "scenes": []Fields{{"nodes": f.roots}}, "buffers": []Fields{buffer}}
	for name, list := range f.lists {
		top[name] = list
	}
	maps.Copy(top, f.Top)
	maps.DeleteFunc(top, func(_ string, value any) bool { return value == nil })
	return must(json.Marshal(top))
}

// Embedded returns a glTF that holds its buffer.
func (f *File) Embedded() []byte { return f.JSON(DataURI(f.Buffer)) }

// GLB returns the model in the binary form.
func (f *File) GLB() []byte {
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	text := f.JSON("")
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)
	chunks := slices.Concat(word(len(text)), []byte("JSON"), text, word(len(f.Buffer)), []byte("BIN\x00"), f.Buffer)
	return slices.Concat([]byte("glTF"), word(2), word(12+len(chunks)), chunks)
}

// DataURI returns the URI that holds some data.
func DataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

func must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}
