package terrain

import "github.com/wayfare/wayfare/physics/internal/geom"

// A Lid is a plane that lies on a rectangle of a field's cells, with none of their ground above it. A body that keeps
// one can tell for many ticks that it is clear of the ground, without reading any. The zero value covers nothing.
type Lid struct {
	field        *Field
	x, z         float32 // the rectangle's middle
	halfX, halfZ float32
	plane        Plane // at the middle
}

// Lid returns the lowest lid on a span that faces along a normal, which must point upwards.
func (f *Field) Lid(s Span, normal geom.Vec3) Lid {
	x0, x1, z0, z1 := f.X(s.X0), f.X(s.X1+1), f.Z(s.Z0), f.Z(s.Z1+1)
	l := Lid{field: f, halfX: geom.Mul(x1-x0, 0.5), halfZ: geom.Mul(z1-z0, 0.5)}
	l.x, l.z = x0+l.halfX, z0+l.halfZ
	slopeX, slopeZ, top := -normal.X/normal.Y, -normal.Z/normal.Y, float32(-geom.Huge)
	step := geom.Mul(slopeX, f.Cell)
	for z0 := s.Z0; z0 <= s.Z1; z0 = z0 | tileMask + 1 {
		for x0 := s.X0; x0 <= s.X1; x0 = x0 | tileMask + 1 {
			t, start := f.tileOf(x0, z0), geom.Mul(f.X(x0)-l.x, slopeX)
			lastX, lastZ := min(s.X1, x0|tileMask)&tileMask+1, min(s.Z1, z0|tileMask)&tileMask+1
			for z := z0 & tileMask; z <= lastZ; z++ {
				rise := start + geom.Mul(f.Z(z0&^tileMask+z)-l.z, slopeZ)
				for _, height := range t.heights[z][x0&tileMask : lastX+1] {
					// The built-in does not branch, so the processor goes on to fetch the next rows.
					top, rise = max(top, height-rise), rise+step
				}
			}
		}
	}
	l.plane = Plane{top, slopeX, slopeZ}
	return l
}

// Covers reports whether the lid is on a field, and over or under all of some bounds.
func (l *Lid) Covers(f *Field, b *geom.Bounds) bool {
	return l.field == f && l.x-b.Low.X < l.halfX && b.High.X-l.x < l.halfX && l.z-b.Low.Z < l.halfZ && b.High.Z-l.z < l.halfZ
}

// Reach returns a number that normal·(p - origin) exceeds at no point p of the ground under the lid. The normal must
// point upwards. The number is the least such if it is the lid's own normal.
func (l *Lid) Reach(origin, normal geom.Vec3) float32 {
	tiltX, tiltZ := normal.X+geom.Mul(normal.Y, l.plane.SlopeX), normal.Z+geom.Mul(normal.Y, l.plane.SlopeZ)
	return normal.Dot(geom.V(l.x, l.plane.Height, l.z).Sub(origin)) + geom.Mul(geom.Abs(tiltX), l.halfX) + geom.Mul(geom.Abs(tiltZ), l.halfZ)
}
