// Package sha256 is for the wasm, to which crypto/sha256 would add all of its FIPS module.
package sha256

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"sync"
)

const blockSize = 64

// constants are the fractions of the first primes' square roots and cube roots, as FIPS 180-4 defines them.
var constants = sync.OnceValues(func() (initial [8]uint32, rounds [64]uint32) {
	fraction := func(root float64) uint32 { return uint32((root - math.Floor(root)) * (1 << 32)) }
	for found, n := 0, 2; found < len(rounds); n++ {
		divisor := 2
		for n%divisor != 0 {
			divisor++
		}
		if divisor < n {
			continue
		}
		if found < len(initial) {
			initial[found] = fraction(math.Sqrt(float64(n)))
		}
		rounds[found] = fraction(math.Cbrt(float64(n)))
		found++
	}
	return initial, rounds
})

// Sum256 is that of crypto/sha256.
func Sum256(data []byte) (sum [32]byte) {
	state, rounds := constants()
	whole := len(data) - len(data)%blockSize
	tail := append(slices.Clone(data[whole:]), 0x80)
	for (len(tail)+8)%blockSize != 0 {
		tail = append(tail, 0)
	}
	for _, part := range [...][]byte{data[:whole], binary.BigEndian.AppendUint64(tail, 8*uint64(len(data)))} {
		for ; len(part) > 0; part = part[blockSize:] {
			compress(&state, &rounds, part)
		}
	}
	for i, word := range state {
		binary.BigEndian.PutUint32(sum[4*i:], word)
	}
	return sum
}

func compress(state *[8]uint32, rounds *[64]uint32, block []byte) {
	var w [64]uint32
	for i := range 16 {
		w[i] = uint32(block[4*i])<<24 | uint32(block[4*i+1])<<16 | uint32(block[4*i+2])<<8 | uint32(block[4*i+3])
	}
	for i := 16; i < len(w); i++ {
		x, y := w[i-15], w[i-2]
		w[i] = w[i-16] + w[i-7] + (bits.RotateLeft32(x, -7) ^ bits.RotateLeft32(x, -18) ^ x>>3) + (bits.RotateLeft32(y, -17) ^ bits.RotateLeft32(y, -19) ^ y>>10)
	}
	a, b, c, d, e, f, g, h := state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]
	for i := range w {
		first := h + (bits.RotateLeft32(e, -6) ^ bits.RotateLeft32(e, -11) ^ bits.RotateLeft32(e, -25)) + (e&f ^ g&^e) + rounds[i] + w[i]
		second := (bits.RotateLeft32(a, -2) ^ bits.RotateLeft32(a, -13) ^ bits.RotateLeft32(a, -22)) + (a&b ^ a&c ^ b&c)
		a, b, c, d, e, f, g, h = first+second, a, b, c, d+first, e, f, g
	}
	for i, word := range [...]uint32{a, b, c, d, e, f, g, h} {
		state[i] += word
	}
}
