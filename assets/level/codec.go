package level

// The layout of an encoded level or object:
//
//	encoding = magic (3 bytes), version (varint), record
//	record   = field..., in rising order of tag
//	field    = tag (varint), length (varint), payload
//
// A field that holds its zero value is left out. So a new field takes the next
// free tag, its zero value must mean what its absence meant, and old bytes keep
// both their meaning and their hash. A tag is never reused. An unknown tag is
// refused, not skipped: a thing that lost a field in transit would be stored
// again without it.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/internal/wire"
)

const version = 1

// record is a type that lists its fields to a codec. The one list serves both
// encoding and decoding, so the two cannot drift apart.
type record interface{ fields(c *codec) }

type recordPointer[T any] interface {
	*T
	record
}

// codec writes or reads the fields of one record.
type codec struct {
	decoding bool
	out      []byte
	in       wire.Reader
}

func encode(magic string, r record) []byte {
	return appendRecord(wire.AppendUint([]byte(magic), version), r)
}

func decode[T any, P recordPointer[T]](magic, kind string, encoded []byte) (*T, error) {
	body, ok := bytes.CutPrefix(encoded, []byte(magic))
	if !ok {
		return nil, fmt.Errorf("decoding %s: the data is not an encoded %s", kind, kind)
	}
	in := wire.NewReader(body)
	if v := in.Uint(); v != version {
		in.Fail(fmt.Errorf("it has version %d, and this build reads version %d", v, version))
	}
	value := new(T)
	readRecord(&in, P(value))
	if err := in.Err(); err != nil {
		return nil, fmt.Errorf("decoding %s: %w", kind, err)
	}
	return value, nil
}

func appendRecord(out []byte, r record) []byte {
	c := codec{out: out}
	r.fields(&c)
	return c.out
}

// append is appendRecord for a record within the one that c is writing.
func (c *codec) append(out []byte, r record) []byte {
	c.out = out
	r.fields(c)
	return c.out
}

// spell returns a record's bytes, which last until the next call.
func (c *codec) spell(r record) []byte { return c.append(c.out[:0], r) }

// appendSized appends what write does, behind its length. That nearly always takes one byte.
func appendSized(out []byte, write func([]byte) []byte) []byte {
	start := len(out)
	out = write(append(out, 0))
	size := uint64(len(out) - start - 1)
	if size < 0x80 {
		out[start] = byte(size)
		return out
	}
	var length [binary.MaxVarintLen64]byte
	return slices.Replace(out, start, start+1, length[:binary.PutUvarint(length[:], size)]...)
}

// readRecord fills r from all that is left of in.
func readRecord(in *wire.Reader, r record) {
	c := codec{decoding: true, in: *in}
	r.fields(&c)
	if c.in.Len() > 0 {
		c.in.Fail(fmt.Errorf("unknown field %d: the data is damaged or from a newer version", c.in.Uint()))
	}
	*in = c.in
}

// field writes a field if present is true, or reads it if it is next in the input.
func (c *codec) field(tag uint64, present bool, write func([]byte) []byte, read func(*wire.Reader)) {
	if !c.decoding {
		if present {
			c.out = appendSized(wire.AppendUint(c.out, tag), write)
		}
		return
	}
	if ahead := c.in; ahead.Uint() != tag {
		return
	}
	c.in.Uint()
	payload := wire.NewReader(c.in.Bytes())
	read(&payload)
	if err := payload.Finish(); err != nil {
		c.in.Fail(fmt.Errorf("field %d: %w", tag, err))
	}
}

// require refuses input that would break the code which builds a room from it.
func (c *codec) require(ok bool, otherwise string) {
	if c.decoding && !ok {
		c.in.Fail(errors.New(otherwise))
	}
}
