package shape

import (
	"errors"
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// NewMesh copies the triangles that have an area, each once. Their indices must be within the vertices.
func NewMesh(vertices []geom.Vec3, triangles [][3]int32) (Shape, error) {
	m := &Model{}
	places, seen := map[geom.Vec3]int32{}, make(map[[3]int32]bool, len(triangles))
	var bounds []geom.Bounds
	var half geom.Vec3
	for _, indices := range triangles {
		t := geom.Triangle{vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]}
		if isSliver(&t) {
			continue
		}
		for i, corner := range t {
			if _, ok := places[corner]; !ok {
				places[corner], m.Vertices = int32(len(m.Vertices)), append(m.Vertices, corner)
			}
			indices[i], half = places[corner], geom.Highest(half, geom.Magnitudes(corner))
		}
		key := indices
		if slices.Sort(key[:]); !seen[key] {
			seen[key], m.Triangles = true, append(m.Triangles, indices)
			bounds = append(bounds, geom.Bounds{Low: geom.Lowest(geom.Lowest(t[0], t[1]), t[2]), High: geom.Highest(geom.Highest(t[0], t[1]), t[2])})
		}
	}
	if len(bounds) == 0 {
		return Shape{}, errors.New("no triangle has an area")
	}
	m.Index = newIndex(bounds)
	return Shape{Model: m, Half: half, Form: MeshForm}, nil
}

func isSliver(t *geom.Triangle) bool {
	a, b := geom.Widen(t[1].Sub(t[0])), geom.Widen(t[2].Sub(t[0]))
	longest := max(a.Length(), b.Length(), a.Sub(b).Length())
	return longest < tuning.Touching || a.Cross(b).Length() <= tuning.Sliver*longest*longest
}

// Triangle returns one of a mesh's.
func (m *Model) Triangle(i int32) geom.Triangle {
	t := &m.Triangles[i]
	return geom.Triangle{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]}
}
