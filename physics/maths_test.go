package physics

import (
	"math"
	"testing"
)

func TestAnglesMatchTheStandardLibrary(t *testing.T) {
	s, random := newStage(t), seeded(1)
	for range 10000 {
		angle, y, x := random.within(100), random.within(5), random.within(5)
		sin, cos := SinCos(angle)
		s.near("sine", sin, float32(math.Sin(float64(angle))), 1.2e-7)
		s.near("cosine", cos, float32(math.Cos(float64(angle))), 1.2e-7)
		s.near("arctangent", Atan2(y, x), float32(math.Atan2(float64(y), float64(x))), 2.4e-7)
		s.near("wrapped", WrapAngle(angle), float32(math.Remainder(float64(angle), 2*math.Pi)), 2.4e-7)
	}
	s.expect(Atan2(0, 0) == 0 && Atan2(0, -1) == math.Pi && Sqrt(9) == 3, "a special value is wrong")
	s.expect(abs(WrapAngle(3e38)) <= math.Pi, "a huge angle wraps to %v", WrapAngle(3e38))
}

func TestYawZeroFacesMinusZAndPositiveTurnsLeft(t *testing.T) {
	s := newStage(t)
	s.nearVec("forward", QuatFromYaw(90*degree).Rotate(v(0, 0, -1)), v(-1, 0, 0), 1e-6)
	s.near("yaw", QuatFromEuler(v(0.3, -2, 0.7)).Yaw(), -2, 1e-6)
}

func TestEulerAnglesApplyYawThenPitchThenRoll(t *testing.T) {
	s, q := newStage(t), QuatFromEuler(v(90*degree, 90*degree, 90*degree))
	s.nearVec("x", q.Rotate(v(1, 0, 0)), v(1, 0, 0), 1e-6)
	s.nearVec("y", q.Rotate(v(0, 1, 0)), v(0, 0, 1), 1e-6)
}

func TestPosesComposeAndInvert(t *testing.T) {
	s, random := newStage(t), seeded(1)
	for range 100 {
		a, b, point := random.pose(5), random.pose(5), random.vec(5)
		s.nearVec("composed", a.Mul(b).Apply(point), a.Apply(b.Apply(point)), 2e-5)
		s.nearVec("inverted", a.Inverse().Apply(a.Apply(point)), point, 2e-5)
		s.nearVec("applied in reverse", a.ApplyInverse(a.Apply(point)), point, 2e-5)
	}
}

func TestInterpolationAndNormalising(t *testing.T) {
	s := newStage(t)
	s.near("the short way round", abs(QuatFromYaw(3).Nlerp(QuatFromYaw(-3), 0.5).Yaw()), math.Pi, 1e-5)
	s.near("about an axis", QuatFromAxisAngle(v(0, 1, 0), 1).Yaw(), 1, 1e-6)
	s.nearVec("between points", v(1, 2, 3).Lerp(v(5, 2, -1), 0.25), v(2, 2, 2), 0)
	s.nearVec("direction", v(0, 3, 4).Normalized(), v(0, 0.6, 0.8), 0)
	s.expect(Vec3{}.Normalized() == Vec3{} && Quat{}.Normalized() == IdentityQuat(), "zero does not normalise safely")
	s.expect(at(1, 2, 3).IsFinite() && !at(1, nan, 3).IsFinite() && !Pose{Rotation: Quat{X: nan}}.IsFinite(), "IsFinite is wrong")
}

func TestQuatBetweenIsTheShortestTurnEvenToTheOpposite(t *testing.T) {
	s := newStage(t)
	for _, frame := range []Quat{IdentityQuat(), QuatFromEuler(v(90*degree, 0, 0)), QuatFromEuler(v(0.3, 2, -1))} {
		for _, angle := range []float32{0, 1e-4, 1, 2, 3.13, 3.141, math.Pi} {
			sin, cos := SinCos(angle)
			from, to := frame.Rotate(v(0, 1, 0)), frame.Rotate(v(sin, cos, 0))
			turn := QuatBetween(from, to)
			s.nearVec("the turned direction", turn.Rotate(from), to, 1e-5)
			s.near("the cosine of half the turn", abs(turn.W), float32(math.Cos(float64(angle)/2)), 1e-5)
		}
	}
}
