package assets

import "github.com/wayfare/wayfare/physics"

// bounds is a box along the axes.
type bounds struct{ low, high physics.Vec3 }

// boundsOf returns the least box round some points, which is zero for none.
func boundsOf(points []physics.Vec3) (b bounds) {
	for i, p := range points {
		if i == 0 {
			b = bounds{p, p}
		}
		b.low = physics.Vec3{X: min(b.low.X, p.X), Y: min(b.low.Y, p.Y), Z: min(b.low.Z, p.Z)}
		b.high = physics.Vec3{X: max(b.high.X, p.X), Y: max(b.high.Y, p.Y), Z: max(b.high.Z, p.Z)}
	}
	return b
}

func (b bounds) size() physics.Vec3   { return b.high.Sub(b.low) }
func (b bounds) centre() physics.Vec3 { return b.low.Add(b.high).Scale(0.5) }

// times multiplies axis by axis. Rounding each product keeps the bits the same on every machine.
func times(a, b physics.Vec3) physics.Vec3 {
	return physics.Vec3{X: float32(a.X * b.X), Y: float32(a.Y * b.Y), Z: float32(a.Z * b.Z)}
}
