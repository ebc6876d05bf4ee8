package gltf

import (
	"errors"
	"fmt"
)

// maxComponents bounds the numbers that are decoded. An accessor without data takes no bytes, however long it is.
const maxComponents = 3 * (MaxVertices + MaxTriangles)

var (
	errTooManyVertices = fmt.Errorf("the scene is too detailed; allowed: up to %d triangles and %d vertices", MaxTriangles, MaxVertices)
	errTooManyNodes    = fmt.Errorf("the scene has too many parts; allowed: up to %d nodes and %d primitives", MaxNodes, MaxPrimitives)
)

// flattener gathers the triangles of a scene.
type flattener struct {
	*file
	model             Model
	visited           []bool // by node
	surfaces          map[whole][]surface
	nodes, primitives int
}

// flatten returns the default scene, or the first if the file names none.
func (f *file) flatten() (*Model, error) {
	if len(f.Scenes) == 0 {
		return nil, errors.New("it has no scene; export a scene, and not only its meshes")
	}
	s, err := pick(f.Scenes, "scenes", f.Scene)
	if err != nil {
		return nil, err
	}
	f.shared = map[whole][]float64{}
	w := &flattener{file: f, visited: make([]bool, len(f.Nodes)), surfaces: map[whole][]surface{}}
	if w.model.Nodes, err = w.addAll(s.Nodes, &identity, 1); err != nil {
		return nil, err
	}
	model := w.model // A copy, which does not keep the file in memory.
	return &model, nil
}

func (w *flattener) addAll(indices []whole, parent *affine, depth int) (added []Node, err error) {
	for _, index := range indices {
		n, err := pick(w.Nodes, "nodes", index)
		switch {
		case err != nil:
			return nil, err
		case w.visited[index]:
			return nil, fmt.Errorf("nodes[%d] is its own ancestor, or has two parents; allowed: nodes that form trees", index)
		case depth > MaxDepth:
			return nil, fmt.Errorf("nodes[%d] is nested too deep; allowed: up to %d levels", index, MaxDepth)
		}
		w.visited[index] = true
		result := Node{Index: int(index), Name: n.Name, From: len(w.model.Vertices)}
		world, err := w.add(n, parent)
		if err != nil {
			return nil, fmt.Errorf("nodes[%d]: %w", index, err)
		}
		if result.Children, err = w.addAll(n.Children, &world, depth+1); err != nil {
			return nil, err
		}
		result.To = len(w.model.Vertices)
		added = append(added, result)
	}
	return added, nil
}

// add gathers a node's own triangles, and returns its transform.
func (w *flattener) add(n *node, parent *affine) (world affine, err error) {
	local, err := n.local()
	if err != nil {
		return world, err
	}
	world = parent.after(&local)
	instances, err := w.instances(n)
	if err != nil {
		return world, err
	}
	surfaces, err := w.surfacesOf(n.Mesh)
	if err != nil {
		return world, err
	}
	w.nodes, w.primitives = w.nodes+len(instances), w.primitives+len(instances)*len(surfaces)
	if w.nodes > MaxNodes || w.primitives > MaxPrimitives {
		return world, errTooManyNodes
	}
	for i := range instances {
		placement := world.after(&instances[i])
		for j := range surfaces {
			if err := w.place(&surfaces[j], &placement); err != nil {
				return world, err
			}
		}
	}
	return world, nil
}

func (w *flattener) surfacesOf(index *whole) ([]surface, error) {
	if index == nil {
		return nil, nil
	}
	if surfaces, ok := w.surfaces[*index]; ok {
		return surfaces, nil
	}
	m, err := pick(w.Meshes, "meshes", *index)
	if err != nil {
		return nil, err
	}
	surfaces := make([]surface, len(m.Primitives))
	for i := range surfaces {
		if surfaces[i], err = w.surfaceOf(&m.Primitives[i]); err != nil {
			return nil, fmt.Errorf("meshes[%d].primitives[%d]: %w", *index, i, err)
		}
	}
	w.surfaces[*index] = surfaces
	return surfaces, nil
}

func (w *flattener) place(s *surface, placement *affine) error {
	m := &w.model
	if len(m.Triangles)+len(s.triangles) > MaxTriangles || len(m.Vertices)+len(s.positions)/3 > MaxVertices {
		return errTooManyVertices
	}
	first, mirrored := int32(len(m.Vertices)), placement.mirrors()
	for i := 0; i < len(s.positions); i += 3 {
		vertex, ok := placement.apply(s.positions[i:])
		if !ok {
			return fmt.Errorf("a vertex is not a number, or too far out; allowed: up to %g from the origin", MaxCoordinate)
		}
		m.Vertices = append(m.Vertices, vertex)
	}
	for _, t := range s.triangles {
		if mirrored {
			t[1], t[2] = t[2], t[1]
		}
		m.Triangles = append(m.Triangles, [3]int32{first + t[0], first + t[1], first + t[2]})
	}
	return nil
}
