package rigid

import "math/bits"

// A bitset is a set of places in a pool. It is walked in their order, which is that of memory, 64 absent ones at a stride.
type bitset []uint64

func (b *bitset) reserve(places int) {
	for len(*b)*64 <= places {
		*b = append(*b, 0)
	}
}

func (b bitset) put(place int32, present bool) {
	if b[place>>6] &^= 1 << (place & 63); present {
		b[place>>6] |= 1 << (place & 63)
	}
}

// all may miss changes that are made to the set meanwhile.
func (b bitset) all(yield func(int32) bool) {
	for i, word := range b {
		for ; word != 0; word &= word - 1 {
			if !yield(int32(i<<6 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// where lists the places that pass a test. It tests 64 at a time without branching, for a test that is as good as random.
func (b bitset) where(test func(int32) bool) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for i, word := range b {
			var passed uint64
			for ; word != 0; word &= word - 1 {
				var mask uint64
				if test(int32(i<<6 + bits.TrailingZeros64(word))) {
					mask = 1
				}
				passed |= word & -word & -mask
			}
			for ; passed != 0; passed &= passed - 1 {
				if !yield(int32(i<<6 + bits.TrailingZeros64(passed))) {
					return
				}
			}
		}
	}
}
