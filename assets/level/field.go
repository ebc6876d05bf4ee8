package level

import (
	"math"
	"slices"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

func (c *codec) text(tag uint64, v *string) {
	c.field(tag, *v != "",
		func(b []byte) []byte { return append(b, *v...) },
		func(r *wire.Reader) { *v = string(r.Take(r.Len())) })
}

func (c *codec) flag(tag uint64, v *bool) {
	c.field(tag, *v,
		func(b []byte) []byte { return b },
		func(*wire.Reader) { *v = true })
}

func number[T ~int | uint32](c *codec, tag uint64, v *T, limit uint64) {
	c.field(tag, *v != 0,
		func(b []byte) []byte { return wire.AppendUint(b, uint64(*v)) },
		func(r *wire.Reader) { *v = T(r.UintUpTo(limit)) })
}

// floats codes a fixed number of floats. It compares bits, to keep a negative zero.
func (c *codec) floats(tag uint64, values ...*float32) {
	present := slices.ContainsFunc(values, func(v *float32) bool { return math.Float32bits(*v) != 0 })
	c.field(tag, present, func(b []byte) []byte {
		for _, v := range values {
			b = wire.AppendFloat(b, *v)
		}
		return b
	}, func(r *wire.Reader) {
		for _, v := range values {
			*v = r.Float()
		}
	})
}

func (c *codec) vector(tag uint64, v *physics.Vec3) { c.floats(tag, &v.X, &v.Y, &v.Z) }

// pose takes two tags.
func (c *codec) pose(tag uint64, v *physics.Pose) {
	c.vector(tag, &v.Position)
	c.floats(tag+1, &v.Rotation.X, &v.Rotation.Y, &v.Rotation.Z, &v.Rotation.W)
}

func (c *codec) points(tag uint64, values *[]physics.Vec3) {
	c.field(tag, len(*values) > 0, func(b []byte) []byte {
		for _, v := range *values {
			b = wire.AppendFloat(wire.AppendFloat(wire.AppendFloat(b, v.X), v.Y), v.Z)
		}
		return b
	}, func(r *wire.Reader) {
		for r.Len() > 0 {
			*values = append(*values, physics.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()})
		}
	})
}

func (c *codec) samples(tag uint64, values *[]float32) {
	const size = 4
	c.field(tag, len(*values) > 0, func(b []byte) []byte {
		b = slices.Grow(b, size*len(*values))
		for _, v := range *values {
			b = wire.AppendFloat(b, v)
		}
		return b
	}, func(r *wire.Reader) {
		*values = slices.Grow(*values, r.Len()/size)
		for r.Len() > 0 {
			*values = append(*values, r.Float())
		}
	})
}

func (c *codec) pairs(tag uint64, values *[][2]float32) {
	c.field(tag, len(*values) > 0, func(b []byte) []byte {
		for _, v := range *values {
			b = wire.AppendFloat(wire.AppendFloat(b, v[0]), v[1])
		}
		return b
	}, func(r *wire.Reader) {
		for r.Len() > 0 {
			*values = append(*values, [2]float32{r.Float(), r.Float()})
		}
	})
}

func (c *codec) record(tag uint64, v record) {
	start, empty := len(c.out), false
	c.field(tag, true, func(b []byte) []byte {
		written := c.append(b, v)
		empty = len(written) == len(b)
		return written
	}, func(r *wire.Reader) { readRecord(r, v) })
	if empty {
		c.out = c.out[:start]
	}
}

func optional[T any, P recordPointer[T]](c *codec, tag uint64, v **T) {
	c.field(tag, *v != nil,
		func(b []byte) []byte { return c.append(b, P(*v)) },
		func(r *wire.Reader) {
			*v = new(T)
			readRecord(r, P(*v))
		})
}

// maxList bounds a list of records, as an empty record takes one byte to
// encode and over a hundred in memory.
const maxList = 1 << 20

// list codes its count, then each record behind its length.
func list[T any, P recordPointer[T]](c *codec, tag uint64, values *[]T) {
	c.field(tag, len(*values) > 0, func(b []byte) []byte {
		b = wire.AppendUint(b, uint64(len(*values)))
		for i := range *values {
			b = appendSized(b, func(b []byte) []byte { return c.append(b, P(&(*values)[i])) })
		}
		return b
	}, func(r *wire.Reader) {
		count := r.Count()
		if count > maxList {
			r.Fail(wire.ErrRange)
			return
		}
		*values = slices.Grow(*values, count)[:count]
		for i := 0; i < count && r.Err() == nil; i++ {
			element := wire.NewReader(r.Bytes())
			readRecord(&element, P(&(*values)[i]))
			if err := element.Err(); err != nil {
				r.Fail(err)
			}
		}
	})
}
