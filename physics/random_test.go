package physics

import (
	"math/rand/v2"

	"pgregory.net/rapid"
)

// random gives evenly spread geometry, which finds more faults here than rapid's leaning to small and round numbers.
type random struct{ *rand.PCG }

func seeded(seed uint64) random    { return random{rand.NewPCG(seed, 1)} }
func randomFrom(t *rapid.T) random { return seeded(rapid.Uint64().Draw(t, "seed")) }

func (r random) within(limit float32) float32 {
	return float32(float32(int64(r.Uint64()>>40)-1<<23) / (1 << 23) * limit)
}

func (r random) vec(limit float32) Vec3 { return v(r.within(limit), r.within(limit), r.within(limit)) }

func (r random) size(limit float32) Vec3 {
	return v(abs(r.within(limit))+0.1, abs(r.within(limit))+0.1, abs(r.within(limit))+0.1)
}

func (r random) pose(limit float32) Pose {
	return Pose{Position: r.vec(limit), Rotation: QuatFromEuler(r.vec(3))}
}

func (r random) shape() Shape {
	size := r.size(1.5)
	if r.Uint64()%2 == 0 {
		return Box(size)
	}
	return Capsule(size.X/2, size.X+size.Y)
}
