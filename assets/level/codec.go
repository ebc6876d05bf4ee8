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
	"errors"
	"fmt"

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
			c.out = wire.AppendBytes(wire.AppendUint(c.out, tag), write(nil))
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
