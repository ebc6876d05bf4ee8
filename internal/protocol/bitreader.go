package protocol

import (
	"encoding/binary"
	"math/bits"
)

// bitReader reads what a BitWriter wrote. Past the end it reads zeros, and fails.
type bitReader struct {
	bytes  []byte
	at     int // In bits.
	failed bool
}

// peek returns at least the next 57 bits.
func (r *bitReader) peek() uint64 {
	if at := uint(r.at) / 8; at+8 <= uint(len(r.bytes)) {
		return binary.LittleEndian.Uint64(r.bytes[at:]) >> (uint(r.at) % 8)
	}
	return r.peekAtEnd()
}

func (r *bitReader) peekAtEnd() uint64 {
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
