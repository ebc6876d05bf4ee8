package journal

import (
	"errors"
	"reflect"
	"slices"
	"testing"
)

// fuzzSealed gives a decoder bytes with a good checksum, so that they get past it.
func fuzzSealed[T interface{ encode() []byte }](f *testing.F, seed T, decode func([]byte) (T, error)) {
	sealed := seed.encode()
	f.Add(sealed[:len(sealed)-len(seal(nil))])
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := decode(data); err != nil && !errors.Is(err, ErrDamaged) {
			t.Fatalf("unsealed: %v", err)
		}
		value, err := decode(seal(slices.Clip(data)))
		if errors.Is(err, ErrDamaged) {
			return
		}
		if again, err := decode(value.encode()); err != nil || !reflect.DeepEqual(again, value) {
			t.Errorf("%+v became %+v: %v", value, again, err)
		}
	})
}

func FuzzCheckpoint(f *testing.F) {
	fuzzSealed(f, Checkpoint{Release: "r", Tick: 7, Things: []Thing{{Key: "cart", Kind: Vehicle, Version: 2, Payload: []byte("p")}}}, decodeCheckpoint)
}

func FuzzEffects(f *testing.F) {
	fuzzSealed(f, effects{credited: "wren", arrivals: []arrival{{"lantern", place{Item, 3, Owner{Holder: "wren"}, false}}}, supply: Supply{"oil": -2}}, decodeEffects)
}
