package protocol

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	// Slack is how many bytes a BitWriter may touch beyond those that it has written or is copying.
	Slack = 16
	// maxPut is the most bits that are put at once.
	maxPut = 56
)

// BitWriter packs values into bytes, from the lowest bit of each. It stores a whole word
// each time, since a branch on whether one is full could not be foreseen. Reset it before use.
type BitWriter struct {
	bytes   []byte // To their capacity.
	whole   int    // How many are finished.
	pending uint64
	count   uint // Bits in pending, below 8.
}

// Reset makes the writer append to b.
func (w *BitWriter) Reset(b []byte) { *w = BitWriter{bytes: b[:cap(b)], whole: len(b)} }

// Len returns the number of bits so far, counting the bytes that it was reset with.
func (w *BitWriter) Len() int { return 8*w.whole + int(w.count) }

// Finish returns all the bytes, the last padded with zeros. They have Slack to spare.
func (w *BitWriter) Finish() []byte {
	w.reserve(1)
	w.put(0, 0)
	return w.bytes[:(w.Len()+7)/8]
}

// reserve makes room for some bytes to be put.
func (w *BitWriter) reserve(n int) {
	if len(w.bytes)-w.whole < n+Slack {
		w.grow(n + Slack)
	}
}

func (w *BitWriter) grow(n int) {
	w.bytes = slices.Grow(w.bytes[:w.whole], n)
	w.bytes = w.bytes[:cap(w.bytes)]
}

// put takes a value of up to maxPut bits, for which there must be room.
func (w *BitWriter) put(value uint64, n uint) {
	pending, count := w.pending|value<<(w.count&7), w.count+n
	binary.LittleEndian.PutUint64(w.bytes[w.whole:], pending)
	w.whole, w.pending, w.count = w.whole+int(count/8), pending>>(count&maxPut), count&7
}

// golomb returns a value's Exp-Golomb code of an order, and its length: values below
// 2^order take order+1 bits, and each doubling takes two more. The code is
// right only if it is no longer than 64 bits.
func golomb(value uint32, order uint) (code uint64, n uint) {
	shifted := uint64(value) + 1<<order
	width := uint(bits.Len64(shifted)-1) & 63
	return (shifted&^(1<<width)<<1 | 1) << ((width - order) & 63), 2*width - order + 1
}

// number puts a value's golomb code.
func (w *BitWriter) number(value uint32, order uint) {
	if code, n := golomb(value, order); n <= maxPut {
		w.put(code, n)
	} else {
		w.longNumber(value, order, (n+order-1)/2)
	}
}

func (w *BitWriter) longNumber(value uint32, order, width uint) {
	w.put(1<<(width-order), width-order+1)
	w.put(uint64(value)+1<<order-1<<width, width)
}
