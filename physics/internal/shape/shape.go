// Package shape builds the immutable forms of bodies, and works out their mass properties.
package shape

import "github.com/wayfare/wayfare/physics/internal/geom"

// Form is a kind of shape.
type Form uint8

// The forms. The convex ones come first.
const (
	BoxForm   Form = iota
	RoundForm      // a capsule along Y, or a sphere
	HullForm
	CompoundForm
	MeshForm
	TerrainForm
)

// Shape is a form about its centre of mass.
type Shape struct {
	*Model           // nil unless it is a hull, a compound or a mesh
	Half   geom.Vec3 // of the box about the centre that holds it
	Form   Form
}

// Model is all that does not follow from a shape's form and size.
type Model struct {
	Hull      *Hull
	Parts     []Part
	Vertices  []geom.Vec3 // of a mesh
	Triangles [][3]int32  // of a mesh or a hull
	Index     Index       // of the parts, or of a mesh's triangles
	Centre    geom.Vec3   // among the coordinates that it was made from

	mass   mass
	middle int // the part that is nearest to the centre
}

// IsSurface reports whether the shape is made of triangles, and so can only be static.
func (s *Shape) IsSurface() bool { return s.Form >= MeshForm }

// IsSphere reports whether turning the shape changes nothing.
func (s *Shape) IsSphere() bool { return s.Form == RoundForm && s.Half.X == s.Half.Y }

// Core returns a large ball that fits in a shape that is not a surface, at its centre or as near to that as a part is.
func (s *Shape) Core() (center geom.Vec3, radius float32) {
	switch s.Form {
	case HullForm:
		return center, s.Hull.Inner
	case CompoundForm:
		part := &s.Parts[s.middle]
		_, radius = part.Shape.Core()
		return part.Center, radius
	default:
		return center, min(s.Half.X, s.Half.Y, s.Half.Z)
	}
}
