//go:build !purego

package physics

import (
	"testing"

	"github.com/wayfare/wayfare/physics/internal/kernel"
)

func TestVectorAndPortableKernelsGiveTheSameBits(t *testing.T) {
	if !kernel.Vectorised {
		t.Skip("this processor has no AVX2")
	}
	defer func() { kernel.Vectorised = true }()
	for seed := range uint64(5) {
		vector, portable := newFair(t, seed), newFair(t, seed)
		for tick := 10; tick <= 5*second; tick += 10 {
			kernel.Vectorised = true
			vector.play(10)
			kernel.Vectorised = false
			portable.play(10)
			if vector.hash() != portable.hash() {
				t.Fatalf("seed %d: the paths differ by tick %d", seed, tick)
			}
		}
	}
}
