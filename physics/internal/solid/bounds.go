package solid

import (
	"github.com/wayfare/wayfare/physics/internal/convex"
	"github.com/wayfare/wayfare/physics/internal/geom"
)

// TightBounds returns the least bounds that hold the solid, and for a terrain those of its field.
func (s *Solid) TightBounds() geom.Bounds {
	if s.Field != nil {
		return s.bounds()
	}
	far := geom.V(geom.Huge, geom.Huge, geom.Huge)
	tight := geom.Bounds{Low: far, High: far.Neg()}
	s.pieces(s.bounds(), geom.Vec3{}, func(piece convex.Convex) {
		for i := range piece.Hull.Vertices {
			vertex := piece.Vertex(uint8(i))
			around := geom.Between(vertex, vertex).Grown(piece.Radius)
			tight = geom.Bounds{Low: geom.Lowest(tight.Low, around.Low), High: geom.Highest(tight.High, around.High)}
		}
	})
	return tight
}
