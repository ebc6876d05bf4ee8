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
			if !yield(lowest(i, word)) {
				return
			}
		}
	}
}

// lowest returns the first place in what is left of one of a set's words.
func lowest(block int, word uint64) int32 { return int32(block<<6 + bits.TrailingZeros64(word)) }

// everyBitIf makes a mask, without a branch.
func everyBitIf(set bool) uint64 {
	var bit uint64
	if set {
		bit = 1
	}
	return -bit
}
