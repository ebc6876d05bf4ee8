package ground

import "math"

// mul rounds a product, so that no target fuses it with a sum.
func mul(a, b float32) float32 { return float32(a * b) }

func abs(x float32) float32 { return max(x, -x) }

// clamp compares, since the built-in min and max take several times as long over NaNs and signed zeros.
func clamp(x, low, high float32) float32 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// within is false for a NaN.
func within(x, low, high float32) bool { return x >= low && x <= high }

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

func hypot(x, z float32) float32 { return float32(math.Sqrt(float64(mul(x, x) + mul(z, z)))) }

func floorDiv(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

// mix is exact at both ends.
func mix(from, to, share float32) float32 { return mul(from, 1-share) + mul(to, share) }

// fade falls from 1 at 0 to 0 at 1, and is level at both.
func fade(x float32) float32 {
	x = clamp(x, 0, 1)
	return 1 - mul(mul(x, x), 3-mul(x, 2))
}

// toByte turns a share into 255ths.
func toByte(share float32) uint8 { return uint8(mul(share, 255) + 0.5) }

// scramble returns bits that look random for a point of a lattice.
func scramble(seed uint32, x, z int32) uint32 {
	h := seed*0x9e3779b1 ^ uint32(x)*0x85ebca77 ^ uint32(z)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return h ^ h>>16
}

// chance returns a number from 0 up to 1 for a point of a lattice.
func chance(seed uint32, x, z int32) float32 {
	return mul(float32(scramble(seed, x, z)>>8), 1.0/(1<<24))
}

// An extent is a rectangle seen from above, in metres.
type extent struct{ x0, z0, x1, z1 float32 }

func around(x, z, reach float32) extent { return extent{x, z, x, z}.grown(reach) }

func (e extent) grown(by float32) extent { return extent{e.x0 - by, e.z0 - by, e.x1 + by, e.z1 + by} }

func (e extent) with(x, z float32) extent {
	return extent{min(e.x0, x), min(e.z0, z), max(e.x1, x), max(e.z1, z)}
}

func (e extent) overlaps(o extent) bool {
	return e.x0 <= o.x1 && o.x0 <= e.x1 && e.z0 <= o.z1 && o.z0 <= e.z1
}
