package level

import (
	"errors"

	"github.com/wayfare/wayfare/physics"
)

// Form is the kind of a part. The values are stored.
type Form int

// The forms.
const (
	Box Form = iota
	Sphere
	Capsule // Upright.
	Hull
)

// minSize is the least that anything solid measures, in metres.
const minSize = 0.0005

// Part is a convex piece of an object.
type Part struct {
	Form   Form
	Size   physics.Vec3   // of the box round it
	Points []physics.Vec3 // a hull's, from its centre
	Pose   physics.Pose   // of its centre, in the object's coordinates
}

// Shape returns the part, about its own centre.
func (p *Part) Shape() (physics.Shape, error) {
	if p.Form == Hull {
		return physics.NewHull(p.Points)
	}
	if min(p.Size.X, p.Size.Y, p.Size.Z) < minSize {
		return physics.Shape{}, errors.New("a shape has no size")
	}
	switch radius := p.Size.X / 2; p.Form {
	case Sphere:
		return physics.Sphere(radius), nil
	case Capsule:
		return physics.Capsule(radius, max(p.Size.Y, p.Size.X)), nil
	default:
		return physics.Box(p.Size), nil
	}
}

// Shape returns what the object collides as. An item may have none.
func (o *Object) Shape() (physics.Shape, error) {
	switch {
	case o.Model != nil && o.Model.Mesh != nil:
		if o.Mass > 0 || o.Path != nil || o.Door != nil || o.Kinematic || o.Sensor || o.Parent != "" {
			return physics.Shape{}, errNotScenery
		}
		return o.Model.Mesh.Shape()
	case len(o.Parts) == 0:
		return (&Part{Size: o.Box}).Shape()
	case len(o.Parts) == 1 && o.Parts[0].Pose == physics.Pose{Rotation: physics.IdentityQuat()}:
		return o.Parts[0].Shape()
	}
	parts := make([]physics.Part, len(o.Parts))
	for i := range parts {
		shape, err := o.Parts[i].Shape()
		if err != nil {
			return shape, err
		}
		parts[i] = physics.Part{Shape: shape, Pose: o.Parts[i].Pose}
	}
	return physics.NewCompound(parts)
}

func (p *Part) fields(c *codec) {
	number(c, 1, &p.Form, uint64(Hull))
	c.vector(2, &p.Size)
	c.points(3, &p.Points)
	c.pose(4, &p.Pose)
}
