package layout

import "github.com/wayfare/wayfare/physics/internal/geom"

// Tensor is a symmetric matrix, given as xx, xy, xz, yy, yz, zz.
type Tensor [6]float32

// Diagonal returns the tensor that scales each axis by a component of v.
func Diagonal(v geom.Vec3) Tensor { return Tensor{0: v.X, 3: v.Y, 5: v.Z} }

// Apply returns the product of t and v.
func (t *Tensor) Apply(v geom.Vec3) geom.Vec3 {
	return geom.V(geom.V(t[0], t[1], t[2]).Dot(v), geom.V(t[1], t[3], t[4]).Dot(v), geom.V(t[2], t[4], t[5]).Dot(v))
}
