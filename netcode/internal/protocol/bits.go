package protocol

import (
	"encoding/binary"
	"math/bits"
)

// BitWriter packs values into bytes, from the lowest bit of each. Reset it before use.
type BitWriter struct {
	bytes   []byte
	pending uint64
	count   uint // Bits in pending, below 32 between calls.
}

// Reset makes the writer append to b.
func (w *BitWriter) Reset(b []byte) { *w = BitWriter{bytes: b} }

// Len returns the number of bits so far, counting the bytes that it was reset with.
func (w *BitWriter) Len() int { return 8*len(w.bytes) + int(w.count) }

// Finish pads the last byte with zeros, and returns all the bytes.
func (w *BitWriter) Finish() []byte {
	for ; w.count > 0; w.count -= min(8, w.count) {
		w.bytes, w.pending = append(w.bytes, byte(w.pending)), w.pending>>8
	}
	return w.bytes
}

// write takes a value of at most 32 bits.
func (w *BitWriter) write(value uint32, n uint) {
	w.pending |= uint64(value) << (w.count & 31)
	if w.count += n; w.count >= 32 {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))
		w.pending, w.count = w.pending>>32, w.count-32
	}
}

func (w *BitWriter) flag(set bool) bool {
	var bit uint64
	if set {
		bit = 1
	}
	if w.pending, w.count = w.pending|bit<<(w.count&31), w.count+1; w.count == 32 {
		w.bytes, w.pending, w.count = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending)), 0, 0
	}
	return set
}

// number writes an Exp-Golomb code of an order: values below 2^order take
// order+1 bits, and each doubling takes two more.
func (w *BitWriter) number(value uint32, order uint) {
	shifted := uint64(value) + 1<<order
	width := uint(bits.Len64(shifted)) - 1
	zeros := width - order
	if rest := uint32(shifted &^ (1 << width)); zeros+1+width <= 32 {
		w.write((rest<<1|1)<<zeros, zeros+1+width)
	} else {
		w.write(0, zeros)
		w.write(1, 1)
		w.write(rest, width)
	}
}

// differences writes each as a zigzag number of wordOrder. The usual, short ones are joined and written at once.
func (w *BitWriter) differences(values []int32) {
	var joined uint32
	var length uint
	for _, v := range values {
		zigzag := uint32(v<<1 ^ v>>31)
		shifted := uint64(zigzag) + 1<<wordOrder
		width := uint(bits.Len64(shifted)) - 1
		zeros := width - wordOrder
		if length+zeros+1+width > 32 {
			w.write(joined, length)
			w.number(zigzag, wordOrder)
			joined, length = 0, 0
			continue
		}
		joined |= (uint32(shifted)&^(1<<(width&31))<<1 | 1) << ((zeros + length) & 31)
		length += zeros + 1 + width
	}
	w.write(joined, length)
}

// Copy appends the first n bits of another writer's bytes, which must have 3
// more bytes of capacity than those bits need.
func (w *BitWriter) Copy(from []byte, n int) {
	for ; n > 32; n, from = n-32, from[4:] {
		w.write(binary.LittleEndian.Uint32(from), 32)
	}
	w.write(binary.LittleEndian.Uint32(from[:4])&uint32(uint64(1)<<n-1), uint(n))
}

// bitReader reads what a BitWriter wrote. Past the end it reads zeros, and fails.
type bitReader struct {
	bytes  []byte
	at     int // In bits.
	failed bool
}

// peek returns at least the next 57 bits.
func (r *bitReader) peek() uint64 {
	var window [8]byte
	copy(window[:], r.bytes[min(r.at/8, len(r.bytes)):])
	return binary.LittleEndian.Uint64(window[:]) >> (r.at % 8)
}

func (r *bitReader) read(n uint) uint32 {
	value := r.peek() & (1<<n - 1)
	r.at += int(n)
	r.failed = r.failed || r.at > 8*len(r.bytes)
	return uint32(value)
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

func (r *bitReader) number(order uint) uint32 {
	zeros := uint(bits.TrailingZeros64(r.peek()))
	if zeros+order > 32 {
		r.failed = true
		return 0
	}
	r.at += int(zeros) + 1
	width := zeros + order
	return uint32(uint64(r.read(width)) + 1<<width - 1<<order)
}

// done reports whether only padding is left. Every code holds a 1.
func (r *bitReader) done() bool { return r.failed || r.at+8 > 8*len(r.bytes) && r.peek() == 0 }
