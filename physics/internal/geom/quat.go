package geom

// Quat is a rotation, as a quaternion of length 1.
type Quat struct{ X, Y, Z, W float32 }

// Identity returns the rotation that changes nothing.
func Identity() Quat { return Quat{W: 1} }

// AxisAngle returns the right-handed rotation about an axis of length 1.
func AxisAngle(axis Vec3, angle float32) Quat {
	sin, cos := SinCos(float32(angle * 0.5))
	v := axis.Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// Mul returns the rotation that applies r and then q.
func (q Quat) Mul(r Quat) Quat {
	u, v := Vec3{q.X, q.Y, q.Z}, Vec3{r.X, r.Y, r.Z}
	p := u.Cross(v).AddScaled(v, q.W).AddScaled(u, r.W)
	return Quat{p.X, p.Y, p.Z, float32(q.W*r.W) - u.Dot(v)}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	u := Vec3{q.X, q.Y, q.Z}
	t := u.Cross(v)
	t = t.Add(t)
	return v.AddScaled(t, q.W).Add(u.Cross(t))
}

// Inverse returns the rotation that undoes q: its conjugate.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Dot returns the scalar product of q and r, which is ±1 when they are the same rotation.
func (q Quat) Dot(r Quat) float32 {
	return float32(q.X*r.X) + float32(q.Y*r.Y) + float32(q.Z*r.Z) + float32(q.W*r.W)
}

// Normalized returns q at length 1. The zero quaternion gives the identity.
func (q Quat) Normalized() Quat {
	length := Sqrt(q.Dot(q))
	if length < 1e-18 {
		return Identity()
	}
	return Quat{q.X / length, q.Y / length, q.Z / length, q.W / length}
}

// Nlerp returns a rotation about a fraction t of the way from q to r, the short way round.
func (q Quat) Nlerp(r Quat, t float32) Quat {
	s := 1 - t
	if q.Dot(r) < 0 {
		t = -t
	}
	v := Vec3{q.X, q.Y, q.Z}.Scale(s).AddScaled(Vec3{r.X, r.Y, r.Z}, t)
	return Quat{v.X, v.Y, v.Z, float32(q.W*s) + float32(r.W*t)}.Normalized()
}

// Yaw returns the heading of q's -Z axis, between -π and π: 0 faces -Z and positive turns left.
func (q Quat) Yaw() float32 {
	back := q.Rotate(Vec3{Z: 1})
	return Atan2(back.X, back.Z)
}

// IsFinite reports whether no component is infinite or NaN.
func (q Quat) IsFinite() bool { return Finite(q.X) && Finite(q.Y) && Finite(q.Z) && Finite(q.W) }

// Pose is a place and an orientation. It maps a thing's own coordinates to those of what holds it.
type Pose struct {
	Position Vec3
	Rotation Quat
}

// Apply maps a point from p's own coordinates to the outer ones.
func (p Pose) Apply(point Vec3) Vec3 { return p.Position.Add(p.Rotation.Rotate(point)) }

// ApplyInverse maps a point from the outer coordinates to p's own.
func (p Pose) ApplyInverse(point Vec3) Vec3 {
	return p.Rotation.Inverse().Rotate(point.Sub(p.Position))
}

// Mul returns where a pose given in p's own coordinates is in the outer ones.
func (p Pose) Mul(local Pose) Pose {
	return Pose{p.Apply(local.Position), p.Rotation.Mul(local.Rotation)}
}

// Inverse returns the pose that undoes p.
func (p Pose) Inverse() Pose {
	back := p.Rotation.Inverse()
	return Pose{back.Rotate(p.Position.Neg()), back}
}

// IsFinite reports whether no component is infinite or NaN.
func (p Pose) IsFinite() bool { return p.Position.IsFinite() && p.Rotation.IsFinite() }
