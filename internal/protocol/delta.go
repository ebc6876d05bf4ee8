package protocol

// A state is the words of a sim.Layout, less what a base state leads one to expect:
//
//	mask       a flag, and if it is set, the bits in which the mask differs
//	component  for each that is present: a flag, set if anything in it is unexpected
//	field      for each of such a component that has several: the same flag
//	word       for each of such a field: its zigzag difference as a number of
//	           order 2, or for a float's bits a flag and, if it is set, all 32
//
// A word is expected to be the base's. If its field has a rate, it is expected to
// have moved on since at the mean of the base's rate and the new one, which is
// exact under constant acceleration. With no base, every word is expected to be 0.

import (
	"math/bits"

	"github.com/wayfare/wayfare/internal/sim"
)

const (
	wordOrder = 2
	// maxWordBytes is above what any word takes, with its flags.
	maxWordBytes = 9
)

// Coder writes and reads the states of one layout. It is not safe for concurrent use.
type Coder struct {
	*sim.Layout
	moving     []sim.FieldLayout // Those with a rate.
	zero, diff []int32
	bits       BitWriter
}

// NewCoder returns a Coder of a layout.
func NewCoder(layout *sim.Layout) *Coder {
	c := &Coder{Layout: layout, zero: make([]int32, layout.Words), diff: make([]int32, layout.Words)}
	for _, component := range layout.Components {
		for _, f := range component.Fields {
			if f.Rate != 0 {
				c.moving = append(c.moving, f)
			}
		}
	}
	return c
}

// Append appends a state with no base, in whole bytes.
func (c *Coder) Append(b []byte, words []int32) []byte {
	c.bits.Reset(b)
	c.write(&c.bits, words, c.zero, 0)
	return c.bits.Finish()
}

// Read decodes what Append wrote into words, and returns what follows it.
func (c *Coder) Read(b []byte, words []int32) (rest []byte, ok bool) {
	r := bitReader{bytes: b}
	if c.read(&r, words, c.zero, 0); r.failed {
		return nil, false
	}
	return b[(r.at+7)/8:], true
}

func (c *Coder) write(w *BitWriter, words, base []int32, ticks int64) {
	diff := c.diff[:len(words)]
	for i, from := range base[:len(words)] {
		diff[i] = words[i] - from
	}
	c.drift(diff, words, base, -ticks)
	w.reserve(maxWordBytes * len(words))
	if changed := words[0] ^ base[0]; changed != 0 {
		w.put(uint64(uint32(changed))<<1|1, uint(len(c.Components))+1)
	} else {
		w.put(0, 1)
	}
	for present := uint32(words[0]); present != 0; present &= present - 1 {
		component := &c.Components[bits.TrailingZeros32(present)]
		if !anyOf(diff[component.First:component.End]) {
			w.put(0, 1)
			continue
		}
		// Short codes are joined before they are put.
		joined, n := uint64(1), uint(1)
		for j := range component.Fields {
			f := &component.Fields[j]
			joined, n = writeField(w, joined, n, diff[f.First:f.End], f.Bits, len(component.Fields) > 1)
		}
		w.put(joined, n)
	}
}

// writeField adds a field to n joined bits, and puts them whenever they would grow too long.
func writeField(w *BitWriter, joined uint64, n uint, diff []int32, floatBits, flagged bool) (uint64, uint) {
	if flagged {
		if n == maxPut {
			w.put(joined, n)
			joined, n = 0, 0
		}
		if !anyOf(diff) {
			return joined, n + 1
		}
		joined, n = joined|1<<(n&63), n+1
	}
	for _, d := range diff {
		zigzag := uint32(d<<1 ^ d>>31)
		code, length := golomb(zigzag, wordOrder)
		if floatBits {
			code, length = uint64(uint32(d))<<1|1, 33
			if d == 0 {
				code, length = 0, 1
			}
		}
		if n+length > maxPut {
			w.put(joined, n)
			if joined, n = 0, 0; length > maxPut {
				w.number(zigzag, wordOrder)
				continue
			}
		}
		joined, n = joined|code<<(n&63), n+length
	}
	return joined, n
}

func (c *Coder) read(r *bitReader, words, base []int32, ticks int64) {
	copy(words, base)
	if r.flag() {
		words[0] ^= int32(r.read(uint(len(c.Components))))
	}
	for i := range c.Components {
		component := &c.Components[i]
		if words[0]&(1<<i) == 0 || !r.flag() {
			continue
		}
		for j := range component.Fields {
			if f := &component.Fields[j]; len(component.Fields) == 1 || r.flag() {
				readField(r, words[f.First:f.End], f.Bits)
			}
		}
	}
	c.drift(words, words, base, ticks)
	for i := range c.Components {
		if component := &c.Components[i]; words[0]&(1<<i) == 0 {
			clear(words[component.First:component.End])
		}
	}
}

func readField(r *bitReader, words []int32, floatBits bool) {
	for i := range words {
		if !floatBits {
			n := r.number(wordOrder)
			words[i] += int32(n>>1) ^ -int32(n&1)
		} else if r.flag() {
			words[i] += int32(r.read(32))
		}
	}
}

// drift adds how far the fields with a rate move in some ticks, or takes it off
// again for as many negative ticks.
func (c *Coder) drift(to, words, base []int32, ticks int64) {
	for i := range c.moving {
		f := &c.moving[i]
		moved, rates, earlier, scale := to[f.First:f.End], words[f.Rate:], base[f.Rate:], f.PerTick*ticks
		for j := range moved {
			moved[j] += int32((int64(rates[j]) + int64(earlier[j])) * scale / (2 << 16))
		}
	}
}

func anyOf(words []int32) bool {
	var all int32
	for _, word := range words {
		all |= word
	}
	return all != 0
}

// Hash digests one thing's state. The digest of several is their sum.
func Hash(serial uint32, words []int32) uint32 {
	const prime = 0x9e3779b97f4a7c15
	h := (uint64(serial) + 1) * prime
	for _, word := range words {
		h = (h ^ uint64(uint32(word))) * prime
		h ^= h >> 29
	}
	return uint32(h * prime >> 32)
}
