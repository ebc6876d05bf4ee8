package plain

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/wayfare/wayfare/ecs"
)

// Fit makes v a value that is saved and sent as it is: it cuts text to its limit, and
// zeroes numbers that are not finite and things that have gone. v must hold no slices.
func (t *Type) Fit(v reflect.Value, things Things) {
	switch t.kind {
	case kindFloat32, kindFloat64:
		if !isFinite(v.Float()) {
			v.SetZero()
		}
	case kindText:
		v.SetString(t.cut(v.String()))
	case kindThing:
		if e := thingIn(v); things.KeyOf(*e) == "" {
			*e = ecs.Entity{}
		}
	case kindList, kindStruct:
		for i := range t.parts(v) {
			inner, part := t.part(v, i)
			inner.Fit(part, things)
		}
	default:
	}
}

// Check says what in v is out of bounds, if anything.
func (t *Type) Check(v reflect.Value) error {
	switch t.kind {
	case kindFloat32, kindFloat64:
		if !isFinite(v.Float()) {
			return errors.New("it is not a finite number")
		}
	case kindText:
		if v.Len() > t.most {
			return fmt.Errorf("it has %d bytes, and the most is %d", v.Len(), t.most)
		}
	case kindList, kindStruct:
		if t.kind == kindList && v.Len() > t.most {
			return t.tooMany(v.Len())
		}
		for i := range t.parts(v) {
			inner, part := t.part(v, i)
			if err := inner.Check(part); err != nil {
				return t.within(i, err)
			}
		}
	default:
	}
	return nil
}

func (t *Type) tooMany(elements int) error {
	return fmt.Errorf("it has %d elements, and the most is %d", elements, t.most)
}

// cut returns as much of a text as fits, in whole characters and up to the first NUL, which ends it in words.
func (t *Type) cut(text string) string {
	text, _, _ = strings.Cut(strings.ToValidUTF8(text, "\uFFFD"), "\x00")
	if len(text) <= t.most {
		return text
	}
	end := t.most
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

func isFinite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }

// setInt, setUint and setFloat give a number or a bool the nearest value that it can hold. They leave anything else alone.
func (t *Type) setInt(v reflect.Value, n int64) {
	switch t.kind {
	case kindBool:
		v.SetBool(n != 0)
	case kindInt:
		most := int64(math.MaxInt64) >> (64 - t.bits)
		v.SetInt(max(-most-1, min(n, most)))
	case kindUint:
		t.setUint(v, uint64(max(n, 0)))
	case kindFloat32, kindFloat64:
		v.SetFloat(float64(n))
	default:
	}
}

func (t *Type) setUint(v reflect.Value, n uint64) {
	if t.kind == kindUint {
		v.SetUint(min(n, uint64(math.MaxUint64)>>(64-t.bits)))
	} else {
		t.setInt(v, int64(min(n, math.MaxInt64)))
	}
}

func (t *Type) setFloat(v reflect.Value, f float64) {
	const mostWhole = 1 << 62 // All targets agree on conversions within this.
	switch {
	case !isFinite(f):
		t.setInt(v, 0)
	case t.kind == kindFloat64:
		v.SetFloat(f)
	case t.kind == kindFloat32:
		v.SetFloat(max(-math.MaxFloat32, min(f, math.MaxFloat32)))
	default:
		t.setInt(v, int64(math.Round(max(-mostWhole, min(f, mostWhole)))))
	}
}
