package inspect

import (
	"cmp"
	"errors"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const (
	usualColliders, maxColliders = 500, 2000
	// maxTriangles bounds the hulls and meshes of one answer. Those beyond it are given as the boxes round them.
	maxTriangles = 20_000
)

type collidersQuestion struct {
	Near  Point `json:"near"`
	Limit *int  `json:"limit"`
}

// Collider is what a thing collides as, whether or not it is drawn.
type Collider struct {
	ID   string   `json:"id"`
	Key  string   `json:"key"`
	Body sim.Body `json:"body"`
	Placed
	Parts []Part `json:"parts"`
}

// Placed is a pose, whose rotation is a quaternion: x, y, z and w.
type Placed struct {
	Position Point      `json:"position"`
	Rotation [4]float32 `json:"rotation"`
}

// Part is a piece of a collider, placed in its frame.
type Part struct {
	// Form is box, sphere, capsule or triangles, and Size that of the box round it.
	Form string `json:"form"`
	Size Point  `json:"size"`
	Placed
	Vertices  []Point    `json:"vertices,omitempty"`
	Triangles [][3]int32 `json:"triangles,omitempty"`
}

var (
	formNames = map[level.Form]string{level.Box: "box", level.Sphere: "sphere", level.Capsule: "capsule", level.Hull: "box"}
	centred   = physics.Pose{Rotation: physics.IdentityQuat()}
)

func placed(p physics.Pose) Placed {
	return Placed{pointOf(p.Position), [4]float32{p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W}}
}

// colliders lists the nearest first. The terrain collides as it is drawn, and is left out.
func (s *scene) colliders(q collidersQuestion) (any, error) {
	limit, err := inRange("limit", q.Limit, usualColliders, 1, maxColliders)
	var near []match
	for i := range s.things {
		if t := &s.things[i]; t.Body != sim.NoBody && t.kind != kindTerrain && !t.Flying {
			near = append(near, match{thing: t, rank: t.Pose.Position.Sub(q.Near.Vec()).Length() - t.Shape.Size().Length()/2})
		}
	}
	slices.SortStableFunc(near, func(a, b match) int { return cmp.Compare(a.rank, b.rank) })
	listed, budget := []Collider{}, maxTriangles
	for _, t := range near[:min(len(near), limit)] {
		parts, partsErr := partsOf(t.thing, &budget)
		listed, err = append(listed, Collider{t.id, t.Key, t.Body, placed(t.Pose), parts}), errors.Join(err, partsErr)
	}
	return map[string]any{"colliders": listed, "total": len(near)}, err
}

func partsOf(t *thing, budget *int) (parts []Part, err error) {
	switch o := t.Object; {
	case o == nil:
		return []Part{{Form: "capsule", Size: pointOf(t.Shape.Size()), Placed: placed(centred)}}, nil
	case len(o.Parts) == 0 || o.Model != nil && o.Model.Mesh != nil:
		return []Part{partOf(level.Box, t.Shape, centred, budget)}, nil
	}
	for i := range t.Object.Parts {
		part := &t.Object.Parts[i]
		shape, err := part.Shape()
		if err != nil {
			return nil, err
		}
		parts = append(parts, partOf(part.Form, shape, part.Pose, budget))
	}
	return parts, nil
}

func partOf(form level.Form, shape physics.Shape, pose physics.Pose, budget *int) Part {
	part := Part{Form: formNames[form], Size: pointOf(shape.Size()), Placed: placed(pose)}
	if vertices, triangles := shape.Triangles(); len(triangles) > 0 && len(triangles) <= *budget {
		part.Form, part.Triangles, *budget = "triangles", triangles, *budget-len(triangles)
		for _, v := range vertices {
			part.Vertices = append(part.Vertices, pointOf(v))
		}
	}
	return part
}
