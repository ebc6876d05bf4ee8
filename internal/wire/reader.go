package wire

import (
	"encoding/binary"
	"errors"
	"math"
)

// The ways in which input can be malformed.
var (
	ErrShort    = errors.New("data ends early")
	ErrRange    = errors.New("value out of range")
	ErrTrailing = errors.New("unexpected data after the end")
)

// Reader decodes what the Append functions wrote. After the first error every
// read returns zero, so a decoder checks once, at its end.
type Reader struct {
	rest []byte
	err  error
}

// NewReader returns a Reader of b.
func NewReader(b []byte) Reader { return Reader{rest: b} }

// Len returns the number of unread bytes.
func (r *Reader) Len() int { return len(r.rest) }

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Finish returns the first error, or ErrTrailing if bytes are left.
func (r *Reader) Finish() error {
	if len(r.rest) > 0 {
		r.Fail(ErrTrailing)
	}
	return r.err
}

// Fail stops reading with err, unless an earlier error stands.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.rest = nil
}

// Take returns the next n bytes without copying them, or nil if there are fewer.
func (r *Reader) Take(n int) []byte {
	if n > len(r.rest) {
		r.Fail(ErrShort)
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if b := r.Take(1); len(b) == 1 {
		return b[0]
	}
	return 0
}

// Bool reads a byte that must be 0 or 1.
func (r *Reader) Bool() bool { return r.UintUpTo(1) == 1 }

// Uint reads a varint.
func (r *Reader) Uint() uint64 {
	v, n := binary.Uvarint(r.rest)
	switch {
	case n == 0:
		r.Fail(ErrShort)
	case n < 0:
		r.Fail(ErrRange)
	default:
		r.rest = r.rest[n:]
	}
	return v
}

// UintUpTo reads a varint that must not exceed limit.
func (r *Reader) UintUpTo(limit uint64) uint64 {
	v := r.Uint()
	if v > limit {
		r.Fail(ErrRange)
		return 0
	}
	return v
}

// Int reads a zigzag varint.
func (r *Reader) Int() int64 {
	v := r.Uint()
	return int64(v>>1) ^ -int64(v&1)
}

// Float reads a float, which must be finite.
func (r *Reader) Float() float32 {
	b := r.Take(4)
	if len(b) < 4 {
		return 0
	}
	const exponent = 0xff << 23
	bits := binary.LittleEndian.Uint32(b)
	if bits&exponent == exponent {
		r.Fail(ErrRange)
		return 0
	}
	return math.Float32frombits(bits)
}

// Count reads the length of a list. Every element takes at least a byte, so a
// forged count cannot make a decoder allocate out of proportion to its input.
func (r *Reader) Count() int {
	n := r.Uint()
	if n > uint64(len(r.rest)) {
		r.Fail(ErrShort)
		return 0
	}
	return int(n)
}

// Bytes reads length-prefixed bytes without copying them.
func (r *Reader) Bytes() []byte {
	// Most lengths take one byte.
	if rest := r.rest; len(rest) > 0 && int(rest[0]) < min(len(rest), 0x80) {
		end := 1 + int(rest[0])
		r.rest = rest[end:]
		return rest[1:end:end]
	}
	return r.Take(r.Count())
}

// Text reads a length-prefixed string.
func (r *Reader) Text() string { return string(r.Bytes()) }
