package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// object is a JSON object whose numbers keep their spelling.
type object = map[string]any

func parseTree(text []byte) (tree object, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&tree)
	return tree, err
}

// pack returns the model as one GLB. Its keys are sorted, so the hash does not depend on how the JSON was laid out.
func (f *file) pack() ([]byte, error) {
	var joined []byte
	add := func(data []byte) (start int) {
		joined = pad(joined, 0)
		start, joined = len(joined), append(joined, data...)
		return start
	}
	starts := make([]int, len(f.buffers))
	for i, data := range f.buffers {
		starts[i] = add(data)
	}
	views, images := objectsAt(f.tree, "bufferViews"), objectsAt(f.tree, "images")
	if len(views) != len(f.BufferViews) || len(images) != len(f.Images) {
		return nil, errors.New("bufferViews and images must be lists of objects, under just those names")
	}
	for i, view := range f.BufferViews {
		views[i]["buffer"], views[i]["byteOffset"] = 0, starts[view.Buffer]+int(view.ByteOffset)
	}
	for i, image := range images {
		delete(image, "uri")
		if data := f.images[i]; f.Images[i].BufferView == nil {
			image["bufferView"], image["mimeType"] = len(views), imageType(data)
			views = append(views, object{"buffer": 0, "byteOffset": add(data), "byteLength": len(data)})
		}
	}
	f.tree["bufferViews"], f.tree["buffers"], f.tree["scene"] = views, []object{{"byteLength": len(joined)}}, f.Scene
	dropCompressions(f.tree)
	text, err := json.Marshal(f.tree)
	if err != nil {
		return nil, err
	}
	if len(text)+len(joined) > MaxBytes {
		return nil, fmt.Errorf("the model is too large; allowed: up to %d MiB with its buffers and images", MaxBytes>>20)
	}
	return joinGLB(text, joined), nil
}

func objectsAt(parent object, key string) (objects []object) {
	elements, _ := parent[key].([]any)
	for _, element := range elements {
		if o, ok := element.(object); ok {
			objects = append(objects, o)
		}
	}
	return objects
}

// dropCompressions removes the compressed alternatives that a file offers, or the page would ask for their decoders.
func dropCompressions(tree object) {
	owners, _ := tree["bufferViews"].([]object)
	owners = slices.Concat(owners, objectsAt(tree, "textures"))
	for _, mesh := range objectsAt(tree, "meshes") {
		owners = append(owners, objectsAt(mesh, "primitives")...)
	}
	for _, owner := range owners {
		extensions, _ := owner["extensions"].(object)
		for name := range compressions {
			delete(extensions, name)
		}
	}
	if used, ok := tree["extensionsUsed"].([]any); ok {
		tree["extensionsUsed"] = slices.DeleteFunc(used, func(element any) bool {
			name, _ := element.(string)
			return compressions[name] != ""
		})
	}
}
