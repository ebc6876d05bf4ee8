package geom

import "math"

// Wide is a Vec3 in float64, for sums that cancel: mass properties, and the distance between nearly touching shapes.
type Wide struct{ X, Y, Z float64 }

// Widen returns v exactly.
func Widen(v Vec3) Wide { return Wide{float64(v.X), float64(v.Y), float64(v.Z)} }

// Narrow returns v rounded.
func (v Wide) Narrow() Vec3 { return Vec3{float32(v.X), float32(v.Y), float32(v.Z)} }

// Add returns v + w.
func (v Wide) Add(w Wide) Wide { return Wide{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Wide) Sub(w Wide) Wide { return Wide{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v·s.
func (v Wide) Scale(s float64) Wide {
	return Wide{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)}
}

// Dot returns the scalar product of v and w.
func (v Wide) Dot(w Wide) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the vector product of v and w.
func (v Wide) Cross(w Wide) Wide {
	return Wide{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Length returns v's length.
func (v Wide) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Direction returns v at length 1, rounded. It must not be zero.
func (v Wide) Direction() Vec3 {
	length := v.Length()
	return Wide{v.X / length, v.Y / length, v.Z / length}.Narrow()
}
