package physics

import "github.com/wayfare/wayfare/physics/internal/geom"

// Vec3 is a point or a direction: struct{ X, Y, Z float32 }, right-handed, with +Y up.
//
// Its methods are Add, Sub, Neg, Scale, AddScaled, Dot, Cross, Length, LengthSquared, Normalized, Lerp and IsFinite. Like
// all arithmetic in this package they give the same bits on every target, also when inlined.
type Vec3 = geom.Vec3

// Quat is a rotation: struct{ X, Y, Z, W float32 }, a quaternion of length 1.
//
// Its methods are Mul, Rotate, Inverse, Dot, Normalized, Nlerp, Yaw and IsFinite. Wherever a [World] takes a rotation, the
// zero Quat stands for [IdentityQuat].
type Quat = geom.Quat

// Pose is a place and an orientation: struct{ Position Vec3; Rotation Quat }.
//
// Its methods are Apply, ApplyInverse, Mul, Inverse and IsFinite.
type Pose = geom.Pose

// IdentityQuat returns the rotation that changes nothing.
func IdentityQuat() Quat { return geom.Identity() }

// QuatFromAxisAngle returns the right-handed rotation about an axis of length 1.
func QuatFromAxisAngle(axis Vec3, angle float32) Quat { return geom.AxisAngle(axis, angle) }

// QuatFromYaw returns a turn about +Y. Yaw 0 faces -Z, and positive yaw turns left.
func QuatFromYaw(yaw float32) Quat {
	sin, cos := geom.SinCos(float32(yaw * 0.5))
	return Quat{Y: sin, W: cos}
}

// QuatFromEuler returns the rotation by angles.Y (yaw), then angles.X (pitch), then angles.Z (roll), each about the axis
// as turned so far. This is three.js's order YXZ.
func QuatFromEuler(angles Vec3) Quat {
	return QuatFromYaw(angles.Y).Mul(geom.AxisAngle(Vec3{X: 1}, angles.X)).Mul(geom.AxisAngle(Vec3{Z: 1}, angles.Z))
}

// QuatBetween returns the shortest rotation that takes one direction to another. Both have length 1.
func QuatBetween(from, to Vec3) Quat {
	axis, cos := from.Cross(to), from.Dot(to)
	if cos >= 0 {
		return Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: 1 + cos}.Normalized()
	}
	// Past a right angle 1 + cos loses its digits, so turn right round first, about any axis across the direction.
	const parallel = 1e-8 // a squared sine
	if axis.LengthSquared() < parallel {
		if axis = from.Cross(Vec3{Z: 1}); axis.LengthSquared() < 0.5 {
			axis = from.Cross(Vec3{X: 1})
		}
	}
	axis = axis.AddScaled(from, -axis.Dot(from)).Normalized()
	return QuatBetween(from.Neg(), to).Mul(Quat{X: axis.X, Y: axis.Y, Z: axis.Z})
}

// SinCos returns the sine and cosine of an angle. Unlike [math.Sincos], it is the same on every target.
func SinCos(angle float32) (sin, cos float32) { return geom.SinCos(angle) }

// Atan2 returns the angle from the x axis to the point (x, y), between -π and π, and 0 at the origin. Unlike
// [math.Atan2], it is the same on every target.
func Atan2(y, x float32) float32 { return geom.Atan2(y, x) }

// Sqrt returns the correctly rounded square root of x.
func Sqrt(x float32) float32 { return geom.Sqrt(x) }

// WrapAngle returns the same angle between -π and π. An angle already in that range is returned as it is.
func WrapAngle(angle float32) float32 { return geom.WrapAngle(angle) }
