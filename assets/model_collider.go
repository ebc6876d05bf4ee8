package assets

import (
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

const (
	collideAsMesh, collideAsHull, collideAsBox = "mesh", "hull", "box"

	// minModelBox is the thickness that the box round a flat model is given, in metres.
	minModelBox = 0.01
)

// colliderKey is all that a model's collider depends on.
type colliderKey struct {
	source *modelSource
	place  placement
	kind   string
}

// collider is a model's shape: a mesh, a hull, or with neither, a box.
type collider struct {
	centre, size physics.Vec3
	parts        []level.Part
	mesh         *level.Mesh
}

func (k colliderKey) build() (collider, error) {
	vertices := k.source.vertices
	if k.kind == collideAsHull {
		vertices = k.source.corners()
	}
	vertices = k.place.applyAll(vertices)
	b := boundsOf(vertices)
	if reach := max(-b.low.X, -b.low.Y, -b.low.Z, b.high.X, b.high.Y, b.high.Z); reach > maxCoordinate {
		return collider{}, fmt.Errorf("reaches %.6g from its origin; allowed: up to %d, so give it a scale", reach, maxCoordinate)
	}
	c := collider{centre: b.centre(), size: b.size()}
	switch k.kind {
	case collideAsMesh:
		c.mesh = level.NewMesh(weld(vertices, k.source.triangles, c.centre))
		if _, err := c.mesh.Shape(); err != nil {
			return c, fmt.Errorf(`cannot collide as a %w; allowed: "collide": "hull" or "box"`, err)
		}
	case collideAsHull:
		part, err := hullPart(vertices)
		if err != nil {
			return c, fmt.Errorf(`is too flat to collide as a hull (%w); allowed: "collide": "box"`, err)
		}
		c.centre, c.size, part.Pose.Position = part.Pose.Position, part.Size, physics.Vec3{}
		c.parts = []level.Part{part}
	default:
		c.size = physics.Vec3{X: max(c.size.X, minModelBox), Y: max(c.size.Y, minModelBox), Z: max(c.size.Z, minModelBox)}
	}
	return c, nil
}

// weld moves a mesh to be about a centre, and joins the vertices that exporters split along every crease and seam.
func weld(vertices []physics.Vec3, triangles [][3]int32, centre physics.Vec3) (welded []physics.Vec3, joined [][3]int32) {
	numbers := map[physics.Vec3]int32{}
	for _, triangle := range triangles {
		for i, corner := range triangle {
			vertex := vertices[corner].Sub(centre)
			number, seen := numbers[vertex]
			if !seen {
				number = int32(len(welded))
				numbers[vertex], welded = number, append(welded, vertex)
			}
			triangle[i] = number
		}
		joined = append(joined, triangle)
	}
	return welded, joined
}
