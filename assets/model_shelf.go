package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/wayfare/wayfare/assets/internal/gltf"
	"github.com/wayfare/wayfare/assets/internal/inside"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// The limits of all of a world's models together.
const (
	maxWorldModelBytes    = 512 << 20
	maxWorldMeshTriangles = 1 << 22
)

// modelShelf reads each of a world's models and images once, and makes each of their colliders once.
type modelShelf struct {
	folder           fs.FS // nil: no file can be read
	sources          map[string]func() (*modelSource, error)
	images           map[string]func() (imageSource, error)
	colliders        map[colliderKey]func() (collider, error)
	bytes, triangles int
}

// modelSource is a model as its file has it.
type modelSource struct {
	hash      string
	packed    []byte
	vertices  []physics.Vec3
	triangles [][3]int32
	nodes     []gltf.Node
	clips     []string
	skinned   bool
	corners   func() []physics.Vec3 // of its hull
}

func newModelShelf(folder fs.FS) *modelShelf {
	return &modelShelf{
		folder: folder, sources: map[string]func() (*modelSource, error){}, images: map[string]func() (imageSource, error){},
		colliders: map[colliderKey]func() (collider, error){},
	}
}

// pathOf returns where in the folder a file is. what names its kind, for the error.
func (s *modelShelf) pathOf(what, name string) (string, error) {
	if s.folder == nil {
		return "", fmt.Errorf("no file can be read here; allowed: %s on an object or a template of a world that has a folder", what)
	}
	return inside.Resolve("", name)
}

func (s *modelShelf) load(name string) (*modelSource, error) {
	path, err := s.pathOf("a model", name)
	if err != nil {
		return nil, err
	}
	return remembered(s.sources, path, s.read)
}

func (s *modelShelf) read(path string) (*modelSource, error) {
	model, err := gltf.Read(s.folder, path)
	if err != nil {
		return nil, err
	}
	if len(model.Triangles) == 0 {
		return nil, errors.New("its default scene has no triangles; allowed: a scene with a mesh")
	}
	if err := s.count(model.Packed); err != nil {
		return nil, err
	}
	vertices := verticesOf(model)
	return &modelSource{
		hash: level.Hash(model.Packed), packed: model.Packed, vertices: vertices, triangles: model.Triangles, nodes: model.Nodes,
		clips: model.Clips, skinned: model.Skinned, corners: sync.OnceValue(func() []physics.Vec3 { return hullCorners(vertices) }),
	}, nil
}

func (s *modelShelf) count(asset []byte) error {
	if s.bytes += len(asset); s.bytes > maxWorldModelBytes {
		return fmt.Errorf("the world's models are too large, with its images; allowed: up to %d MiB in all", maxWorldModelBytes>>20)
	}
	return nil
}

func (s *modelShelf) collider(key colliderKey) (collider, error) {
	return remembered(s.colliders, key, func(key colliderKey) (collider, error) {
		if key.kind == collideAsMesh {
			if s.triangles += len(key.source.triangles); s.triangles > maxWorldMeshTriangles {
				return collider{}, fmt.Errorf("the world's meshes have too many triangles; allowed: up to %d in all, "+
					`where a model counts again for each placement within its objects; or "collide": "hull"`, maxWorldMeshTriangles)
			}
		}
		return key.build()
	})
}

func remembered[K comparable, V any](results map[K]func() (V, error), key K, work func(K) (V, error)) (V, error) {
	if results[key] == nil {
		results[key] = sync.OnceValues(func() (V, error) { return work(key) })
	}
	return results[key]()
}

func verticesOf(model *gltf.Model) []physics.Vec3 {
	vertices := make([]physics.Vec3, len(model.Vertices))
	for i, v := range model.Vertices {
		vertices[i] = vec3(v)
	}
	return vertices
}
