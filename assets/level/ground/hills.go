package ground

import "github.com/wayfare/wayfare/assets/level"

// Hills are three layers of value noise. Each is turned by another angle, which hides its lattice.
var octaves = [...]struct{ share, perWavelength, cos, sin float32 }{
	{0.68, 2, 0.96, 0.28}, {0.24, 4.1, 0.6, 0.8}, {0.08, 8.3, -0.28, 0.96},
}

// steepestHill bounds the slope of hills, in heights per wavelength. Noise climbs by at most 1.875
// along each axis in a step of its lattice, and the octaves' shares times their steps come to 3.01.
const steepestHill = 8

// A hillWalk gives the heights of hills. It remembers each octave's square, which the next sample is nearly always in.
type hillWalk struct {
	*level.Hills
	squares [len(octaves)]square
}

type square struct {
	known   bool
	u, v    float32
	corners [4]float32
}

func (h *hillWalk) height(x, z float32) float32 {
	x, z = x/h.Wavelength, z/h.Wavelength
	var sum float32
	for i := range octaves {
		o, s := &octaves[i], &h.squares[i]
		u, v := mul(mul(x, o.cos)+mul(z, o.sin), o.perWavelength), mul(mul(z, o.cos)-mul(x, o.sin), o.perWavelength)
		if !s.known || u < s.u || u >= s.u+1 || v < s.v || v >= s.v+1 {
			s.moveTo(h.Seed*uint32(len(octaves))+uint32(i), floor(u), floor(v))
		}
		across := ease(u - s.u)
		sum += mul(mix(mix(s.corners[0], s.corners[1], across), mix(s.corners[2], s.corners[3], across), ease(v-s.v)), o.share)
	}
	return mul(sum, h.Height)
}

func (s *square) moveTo(seed uint32, u, v float32) {
	x, z := int32(u), int32(v)
	*s = square{true, u, v, [4]float32{chance(seed, x, z), chance(seed, x+1, z), chance(seed, x, z+1), chance(seed, x+1, z+1)}}
}

// ease rises from 0 to 1 with neither slope nor curvature at its ends.
func ease(t float32) float32 { return mul(mul(mul(t, t), t), mul(t, mul(t, 6)-15)+10) }

// hillCeiling returns a height that hills do not exceed in an extent, from a few samples of it.
func hillCeiling(h *level.Hills, e extent) (ceiling float32) {
	const side = 6
	stepX, stepZ := (e.x1-e.x0)/side, (e.z1-e.z0)/side
	walk := hillWalk{Hills: h}
	for i := range side * side {
		ceiling = max(ceiling, walk.height(e.x0+mul(float32(i%side)+0.5, stepX), e.z0+mul(float32(i/side)+0.5, stepZ)))
	}
	return min(ceiling+mul(mul(h.Height, steepestHill/2)/h.Wavelength, hypot(stepX, stepZ)), h.Height)
}
