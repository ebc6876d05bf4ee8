package geom

import "math"

// Angles are worked out in float64 from plain Taylor series, which leaves the float32 results right to the last place or
// so. The standard library's versions differ between targets.

// WrapAngle returns the same angle between -π and π. An angle already in that range is returned as it is.
func WrapAngle(angle float32) float32 {
	if Abs(angle) <= math.Pi {
		return angle
	}
	turns := math.Floor(float64(float64(angle)*(0.5/math.Pi)) + 0.5)
	return Clamp(float32(float64(angle)-float64(turns*(2*math.Pi))), -math.Pi, math.Pi)
}

// SinCos returns the sine and cosine of an angle.
func SinCos(angle float32) (sin, cos float32) {
	if Abs(angle) > 1e6 {
		angle = WrapAngle(angle)
	}
	if !Finite(angle) {
		return float32(math.NaN()), float32(math.NaN())
	}
	quarters := math.Floor(float64(float64(angle)*(2/math.Pi)) + 0.5)
	x := float64(angle) - float64(quarters*(math.Pi/2))
	xx := float64(x * x)
	s := float32(x * series(xx, 1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880))
	c := float32(1 + float64(xx*series(xx, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800)))
	switch int(quarters) & 3 {
	case 0:
		return s, c
	case 1:
		return c, -s
	case 2:
		return -s, -c
	default:
		return -c, s
	}
}

// Atan2 returns the angle from the x axis to the point (x, y), between -π and π. It is 0 at the origin.
func Atan2(y, x float32) float32 {
	ax, ay := float64(Abs(x)), float64(Abs(y))
	var angle float64
	switch {
	case ay == 0:
	case ay <= ax:
		angle = atanOfFraction(ay / ax)
	default:
		angle = math.Pi/2 - atanOfFraction(ax/ay)
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return float32(angle)
}

// atanOfFraction halves the angle twice, by tan(a/2) = t / (1 + √(1+t²)), so that a short series is enough.
func atanOfFraction(t float64) float64 {
	for range 2 {
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	return float64(float64(4*t) * series(float64(t*t), 1, -1.0/3, 1.0/5, -1.0/7, 1.0/9))
}

func series(x, c0, c1, c2, c3, c4 float64) float64 {
	return c0 + float64(x*(c1+float64(x*(c2+float64(x*(c3+float64(x*c4)))))))
}
