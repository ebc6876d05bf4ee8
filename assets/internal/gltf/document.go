package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/wayfare/wayfare/internal/bounded"
)

// document is the part of a file's JSON that geometry depends on.
type document struct {
	Scene       whole        `json:"scene"`
	Scenes      []scene      `json:"scenes"`
	Nodes       []node       `json:"nodes"`
	Meshes      []mesh       `json:"meshes"`
	Accessors   []accessor   `json:"accessors"`
	BufferViews []bufferView `json:"bufferViews"`
	Buffers     []buffer     `json:"buffers"`
	Images      []image      `json:"images"`
	Animations  []struct {
		Name string `json:"name"`
	} `json:"animations"`
	Skins []struct{} `json:"skins"`
}

type scene struct {
	Nodes []whole `json:"nodes"`
}

type node struct {
	Name        string  `json:"name"`
	Children    []whole `json:"children"`
	Mesh        *whole  `json:"mesh"`
	Matrix      numbers `json:"matrix"`
	Translation numbers `json:"translation"`
	Rotation    numbers `json:"rotation"`
	Scale       numbers `json:"scale"`
	Extensions  struct {
		Instancing struct {
			Attributes map[string]whole `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing"`
	} `json:"extensions"`
}

type mesh struct {
	Primitives []primitive `json:"primitives"`
}

type primitive struct {
	Attributes map[string]whole `json:"attributes"`
	Indices    *whole           `json:"indices"`
	Mode       *whole           `json:"mode"`
}

type bufferView struct {
	Buffer     whole `json:"buffer"`
	ByteOffset whole `json:"byteOffset"`
	ByteLength whole `json:"byteLength"`
	ByteStride whole `json:"byteStride"`
}

type buffer struct {
	URI        string `json:"uri"`
	ByteLength whole  `json:"byteLength"`
}

type image struct {
	URI        string `json:"uri"`
	BufferView *whole `json:"bufferView"`
}

// whole is an index, a count or an offset. The specification lets it be written as 3.0 or 3e0.
// It is small enough that no sum or product of two overflows.
type whole int64

func (w *whole) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value < 0 || value > math.MaxInt32 || value != math.Trunc(value) {
		return &json.UnmarshalTypeError{Value: "value " + string(text), Type: reflect.TypeFor[whole]()}
	}
	*w = whole(value)
	return nil
}

// numbers are a transform's. JavaScript writes null for NaN, which would otherwise be read as 0.
type numbers []float64

func (n *numbers) UnmarshalJSON(text []byte) error {
	if text[0] == '[' && bytes.Contains(text, []byte("null")) {
		return &json.UnmarshalTypeError{Value: "list with null", Type: reflect.TypeFor[numbers]()}
	}
	return json.Unmarshal(text, (*[]float64)(n))
}

// checkText returns a file's JSON as UTF-8, if it may be a glTF's.
func checkText(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	// Some exporters pad a GLB's JSON with zeros, where it should be spaces.
	text = bytes.Trim(text, " \t\r\n\x00")
	switch {
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer, and not the model; run `git lfs pull`")
	case err != nil || !bytes.HasPrefix(text, []byte("{")):
		return nil, errors.New("it is neither glTF nor GLB; export it as glTF 2.0")
	case len(text)-embeddedBytes(text) > MaxJSONBytes:
		return nil, fmt.Errorf("its JSON is too large; allowed: up to %d MiB, apart from embedded data", MaxJSONBytes>>20)
	}
	if _, fault := (bounded.Extent{Depth: MaxJSONDepth, Values: MaxJSONValues}).Check(text); fault != "" {
		return nil, errors.New("its JSON is too large: " + fault)
	}
	return text, nil
}

// embeddedBytes returns the length of the data URIs in some JSON.
func embeddedBytes(text []byte) (total int) {
	for {
		_, rest, found := bytes.Cut(text, []byte(`"data:`))
		if !found {
			return total
		}
		uri, after, _ := bytes.Cut(rest, []byte(`"`))
		total, text = total+len(uri), after
	}
}
