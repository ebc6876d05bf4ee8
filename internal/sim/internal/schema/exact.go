package schema

// The exact form of a component, as stored:
//
//	count   varint
//	field   name (bytes), kind (1 byte), value (bytes), count times
//
// Fields are found by name, so a reader skips those that it does not know and
// leaves those that it misses at zero.

import (
	"encoding/binary"
	"fmt"
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/wire"
)

// Keys translates between handles, which are never stored, and lasting names.
// The empty key is the zero Entity's.
type Keys interface {
	KeyOf(e ecs.Entity) string
	ByKey(key string) ecs.Entity
}

// AppendExact appends every bit of the component at p.
func (t *Table) AppendExact(b []byte, p unsafe.Pointer, keys Keys) []byte {
	b = wire.AppendUint(b, uint64(len(t.fields)))
	for i := range t.fields {
		f := &t.fields[i]
		b = append(wire.AppendBytes(b, f.name), byte(f.kind))
		switch f.kind {
		case kindFloats:
			b = wire.AppendUint(b, uint64(f.words*floatSize))
			for _, v := range f.floats(p) {
				b = wire.AppendFloat(b, v)
			}
		case kindByte:
			b = append(b, 1, *in[byte](f, p))
		case kindNumber:
			b = binary.LittleEndian.AppendUint32(append(b, 4), *in[uint32](f, p))
		case kindText:
			b = wire.AppendBytes(b, *in[string](f, p))
		case kindEntity:
			b = wire.AppendBytes(b, keys.KeyOf(*in[ecs.Entity](f, p)))
		}
	}
	return b
}

// ReadExact reads what AppendExact wrote into the component at p.
func (t *Table) ReadExact(r *wire.Reader, p unsafe.Pointer, keys Keys) {
	for range r.Count() {
		name, stored, value := r.Bytes(), kind(r.Byte()), r.Bytes()
		f := t.field(name)
		if f == nil || f.kind != stored {
			continue
		}
		if err := f.set(p, value, keys); err != nil {
			r.Fail(fmt.Errorf("field %s: %w", name, err))
		}
	}
}

// Skip passes over what AppendExact wrote of a component of any type.
func Skip(r *wire.Reader) {
	for range r.Count() {
		_, _, _ = r.Bytes(), r.Byte(), r.Bytes()
	}
}

func (t *Table) field(name []byte) *field {
	for i := range t.fields {
		if f := &t.fields[i]; f.name == string(name) {
			return f
		}
	}
	return nil
}

func (f *field) set(p unsafe.Pointer, value []byte, keys Keys) error {
	r := wire.NewReader(value)
	switch f.kind {
	case kindFloats:
		floats := f.floats(p)
		for i := range floats {
			floats[i] = r.Float()
		}
	case kindByte:
		*in[byte](f, p) = min(r.Byte(), f.most)
	case kindNumber:
		if b := r.Take(4); b != nil {
			*in[uint32](f, p) = binary.LittleEndian.Uint32(b)
		}
	case kindText:
		*in[string](f, p) = string(r.Take(r.Len()))
	case kindEntity:
		*in[ecs.Entity](f, p) = keys.ByKey(string(r.Take(r.Len())))
	}
	return r.Finish()
}
