package host

import (
	"iter"
	"math/bits"
)

// bitset is a set of indexes into a ledger's things.
type bitset []uint64

func (s bitset) has(i int) bool { return s[uint(i)/64]&(1<<(uint(i)%64)) != 0 }
func (s bitset) add(i int)      { s[uint(i)/64] |= 1 << (uint(i) % 64) }
func (s bitset) remove(i int)   { s[uint(i)/64] &^= 1 << (uint(i) % 64) }

// grown returns the set with room for n indexes.
func (s bitset) grown(n int) bitset {
	for 64*len(s) < n {
		s = append(s, 0)
	}
	return s
}

// all yields the members in rising order.
func (s bitset) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*w + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
