package level

import (
	"errors"
	"sync"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// Mesh is the triangles that scenery collides as. However many objects have
// one, it is encoded once, with their level, and built once.
type Mesh struct {
	name      string // the hash of the rest, which is all that an encoded object holds
	vertices  []physics.Vec3
	triangles [][3]int32
	shape     func() (physics.Shape, error) // nil in an object that was decoded without its level
}

var errNotScenery = errors.New(`only a world's own scenery collides as a mesh; give the model "collide": "hull"`)

// NewMesh keeps some triangles, whose vertices are about the object's centre.
func NewMesh(vertices []physics.Vec3, triangles [][3]int32) *Mesh {
	m := &Mesh{vertices: vertices, triangles: triangles}
	m.complete()
	return m
}

func (m *Mesh) complete() {
	m.name = Hash(appendRecord(nil, m))
	m.shape = sync.OnceValues(func() (physics.Shape, error) { return physics.NewMesh(m.vertices, m.triangles) })
}

// Shape returns the mesh as a shape for a static body.
func (m *Mesh) Shape() (physics.Shape, error) {
	if m.shape == nil {
		return physics.Shape{}, errNotScenery
	}
	return m.shape()
}

func (m *Mesh) fields(c *codec) {
	c.points(1, &m.vertices)
	c.field(2, len(m.triangles) > 0, func(b []byte) []byte {
		for _, triangle := range m.triangles {
			for _, corner := range triangle {
				b = wire.AppendUint(b, uint64(corner))
			}
		}
		return b
	}, func(r *wire.Reader) {
		corner := func() int32 { return int32(r.UintUpTo(physics.MaxMeshVertices)) }
		for r.Len() > 0 {
			m.triangles = append(m.triangles, [3]int32{corner(), corner(), corner()})
		}
	})
}

func (c *codec) meshName(tag uint64, m **Mesh) {
	c.field(tag, *m != nil,
		func(b []byte) []byte { return append(b, (*m).name...) },
		func(r *wire.Reader) { *m = &Mesh{name: string(r.Take(r.Len()))} })
}

// meshes codes those of a level's objects, which must have been coded before.
func (c *codec) meshes(tag uint64, objects []Object) {
	var table []Mesh
	users := map[string][]*Model{}
	for i := range objects {
		if m := objects[i].Model; m != nil && m.Mesh != nil {
			if !c.decoding && users[m.Mesh.name] == nil {
				table = append(table, *m.Mesh)
			}
			users[m.Mesh.name] = append(users[m.Mesh.name], m)
		}
	}
	list(c, tag, &table)
	if !c.decoding {
		return
	}
	for i := range table {
		mesh := &table[i]
		mesh.complete()
		for _, m := range users[mesh.name] {
			m.Mesh = mesh
		}
		delete(users, mesh.name)
	}
	c.require(len(users) == 0, "an object's mesh is missing")
}
