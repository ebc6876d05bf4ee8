package schema

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/ecs"
)

// Mix adds a word to a hash. It can be undone, so two runs of words that differ
// in just one never have the same hash. The high half is the better mixed.
func Mix(hash, word uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, which is odd.
	return (bits.RotateLeft64(hash, 29) ^ word) * golden
}

// Fold mixes every bit of the component at p into a hash. It is several times as
// fast as hashing what AppendExact spells.
func (t *Table) Fold(hash uint64, p unsafe.Pointer, serials Serials) uint64 {
	for i := range t.fields {
		f := &t.fields[i]
		switch f.kind {
		case kindFloats:
			for _, v := range f.floats(p) {
				hash = Mix(hash, uint64(math.Float32bits(v)))
			}
		case kindByte:
			hash = Mix(hash, uint64(*in[byte](f, p)))
		case kindNumber:
			hash = Mix(hash, uint64(*in[uint32](f, p)))
		case kindText:
			hash = Mix(hash, xxhash.Sum64String(*in[string](f, p)))
		case kindEntity:
			hash = Mix(hash, uint64(serials.SerialOf(*in[ecs.Entity](f, p))))
		}
	}
	return hash
}
