package geom

// Vec3 is a point or a direction.
type Vec3 struct{ X, Y, Z float32 }

// V is shorthand for a Vec3.
func V(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Neg returns -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Scale returns v·s.
func (v Vec3) Scale(s float32) Vec3 {
	return Vec3{float32(v.X * s), float32(v.Y * s), float32(v.Z * s)}
}

// AddScaled returns v + w·s.
func (v Vec3) AddScaled(w Vec3, s float32) Vec3 {
	return Vec3{v.X + float32(w.X*s), v.Y + float32(w.Y*s), v.Z + float32(w.Z*s)}
}

// Dot returns the scalar product of v and w.
func (v Vec3) Dot(w Vec3) float32 { return float32(v.X*w.X) + float32(v.Y*w.Y) + float32(v.Z*w.Z) }

// Cross returns the vector product of v and w.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{
		float32(v.Y*w.Z) - float32(v.Z*w.Y),
		float32(v.Z*w.X) - float32(v.X*w.Z),
		float32(v.X*w.Y) - float32(v.Y*w.X),
	}
}

// LengthSquared returns the square of v's length.
func (v Vec3) LengthSquared() float32 { return v.Dot(v) }

// Length returns v's length.
func (v Vec3) Length() float32 { return Sqrt(v.Dot(v)) }

// Normalized returns v at length 1, or zero if v is too short to have a direction.
func (v Vec3) Normalized() Vec3 {
	length := v.Length()
	if length < 1e-18 {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec3) Lerp(w Vec3, t float32) Vec3 { return v.AddScaled(w.Sub(v), t) }

// IsFinite reports whether no component is infinite or NaN.
func (v Vec3) IsFinite() bool { return Finite(v.X) && Finite(v.Y) && Finite(v.Z) }

// Times returns the product of v and w, component by component.
func Times(v, w Vec3) Vec3 { return Vec3{float32(v.X * w.X), float32(v.Y * w.Y), float32(v.Z * w.Z)} }

// Magnitudes returns v with every component made positive.
func Magnitudes(v Vec3) Vec3 { return Vec3{Abs(v.X), Abs(v.Y), Abs(v.Z)} }

// Lowest returns the lesser of each pair of components.
func Lowest(v, w Vec3) Vec3 { return Vec3{Min(v.X, w.X), Min(v.Y, w.Y), Min(v.Z, w.Z)} }

// Highest returns the greater of each pair of components.
func Highest(v, w Vec3) Vec3 { return Vec3{Max(v.X, w.X), Max(v.Y, w.Y), Max(v.Z, w.Z)} }

// Array returns v's components in a form that can be indexed.
func Array(v Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

// Flat returns the horizontal part of v.
func Flat(v Vec3) Vec3 { return Vec3{X: v.X, Z: v.Z} }

// Limited returns v, shortened if it is longer than a length.
func Limited(v Vec3, length float32) Vec3 {
	if squared := v.LengthSquared(); squared > length*length {
		return v.Scale(length / Sqrt(squared))
	}
	return v
}
