package level_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// filled returns a T with a different value, not zero, in every field, so that
// a field which the encoding forgets or confuses fails the round trip.
func filled[T any]() *T {
	next := 1
	var fill func(reflect.Value)
	fill = func(v reflect.Value) {
		next = next%251 + 1 // Small enough for every range.
		if v.CanInt() && v.Type() != reflect.TypeFor[int]() {
			v.SetInt(2) // One of a few named values.
			return
		}
		if v.Type() == reflect.TypeFor[*level.Mesh]() {
			return // It has tests of its own.
		}
		switch v.Kind() {
		case reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem())
		case reflect.Struct:
			for _, field := range v.Fields() {
				fill(field)
			}
			if o, ok := reflect.TypeAssert[*level.Object](v.Addr()); ok {
				o.Restitution, o.Vehicle.Wheels = 0.5, append(o.Vehicle.Wheels, o.Vehicle.Seats...)
				o.Model.Asset, o.Model.Data = level.Hash(o.Model.Data), nil
				o.Decor.Image, o.Decor.Data = level.Hash(o.Decor.Data), nil
			}
		case reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
			fallthrough
		case reflect.Array:
			for i := range v.Len() {
				fill(v.Index(i))
			}
		case reflect.String:
			v.SetString(fmt.Sprint("é", next))
		case reflect.Bool:
			v.SetBool(true)
		default:
			v.Set(reflect.ValueOf(next).Convert(v.Type()))
		}
	}
	value := new(T)
	fill(reflect.ValueOf(value).Elem())
	return value
}

func fullLevel() *level.Level {
	l := filled[level.Level]()
	l.Terrain.SamplesX, l.Terrain.SamplesZ, l.Terrain.Heights = 2, 3, []float32{1, 2, 3, 4, 5, -6}
	l.Movement = &level.Movement{WalkSpeed: 1, JumpSpeed: 2, Gravity: 3}
	return l
}

func TestLevelRoundTrip(t *testing.T) {
	sparse := &level.Level{
		Objects:  []level.Object{{}, {Item: &level.Item{}, Vehicle: &level.Vehicle{}}},
		Doorways: []level.Doorway{{Window: true}, {WalkThrough: true}},
		Terrain:  &level.Terrain{SamplesX: 2, SamplesZ: 2, Cell: 1},
	}
	for _, want := range []*level.Level{{}, sparse, fullLevel()} {
		got, err := level.Decode(want.Encode())
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("error %v; (-want +got):\n%s", err, diff)
		}
	}
}

func TestObjectRoundTripKeepsEveryBit(t *testing.T) {
	want := filled[level.Object]()
	want.Velocity = physics.Vec3{X: float32(math.Copysign(0, -1))}
	got, err := level.DecodeObject(want.Encode())
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Fatalf("error %v; (-want +got):\n%s", err, diff)
	}
	if !math.Signbit(float64(got.Velocity.X)) {
		t.Error("a negative zero lost its sign")
	}
}

// Journals hold these bytes. Every later version must read them, and write the same.
func TestGoldenStoredObject(t *testing.T) {
	const stored = "57464f01010463617274020443617274030c000000400000003f00008040040c000000000000803f0000000005100000" +
		"000000000000000000000000803f060c0000000000000000000080bf07040000484308040000003f0914010c00000041" +
		"00000000000000000204000080400a2e01040000804002040000004003040000003f04040000803e05040000403f0604" +
		"0000803f070800000000000080bf0b06010468616e640c16010563656461720204c0808206030004056372617465"
	want := &level.Object{
		ID: "cart", Label: "Cart", Box: physics.Vec3{X: 2, Y: 0.5, Z: 4},
		Pose:     physics.Pose{Position: physics.Vec3{Y: 1}, Rotation: physics.IdentityQuat()},
		Velocity: physics.Vec3{Z: -1}, Mass: 200, Friction: 0.5,
		Path: &level.Path{To: physics.Vec3{X: 8}, Seconds: 4},
		Vehicle: &level.Vehicle{
			Speed: 4, Acceleration: 2, Steering: 0.5, Travel: 0.25, Grip: 0.75, EyeHeight: 1, Seats: [][2]float32{{0, -1}},
		},
		Item: &level.Item{Slot: "hand"},
		Look: level.Look{Material: "cedar", Color: 0xc08040, Tinted: true, Prop: "crate"},
	}
	if got := hex.EncodeToString(want.Encode()); got != stored {
		t.Fatalf("the encoding changed to %s", got)
	}
	got, err := level.DecodeObject(want.Encode())
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
}

func TestDecodeRefusals(t *testing.T) {
	with := func(o level.Object) string { return string((&level.Level{Objects: []level.Object{o}}).Encode()) }
	on := func(ground level.Terrain) string { return string((&level.Level{Terrain: &ground}).Encode()) }
	for encoded, want := range map[string]string{
		"":                                 "not an encoded level",
		string((&level.Object{}).Encode()): "not an encoded level",
		"WFL":                              "ends early",
		string((&level.Level{Movement: &level.Movement{}}).Encode()): "gravity",
		"WFL\x02":                     "version 2",
		"WFL\x01\x01\x05ab":           "ends early",
		"WFL\x01\x63\x00":             "unknown field 99",
		"WFL\x01\x01\x01a\x01\x01b":   "unknown field 1",
		"WFL\x01\x04\x05abcde":        "unexpected data",
		"WFL\x01\x05\x03\xff\xff\x7f": "ends early",

		with(level.Object{Mass: float32(math.NaN())}):                             "out of range",
		with(level.Object{Mass: -1}):                                              "negative",
		with(level.Object{Path: &level.Path{}}):                                   "takes no time",
		with(level.Object{Vehicle: &level.Vehicle{Seats: make([][2]float32, 5)}}): "too many seats",
		with(level.Object{Look: level.Look{Color: 1 << 24}}):                      "out of range",

		on(level.Terrain{SamplesX: 1, SamplesZ: 2, Cell: 1}):                        "without a cell",
		on(level.Terrain{SamplesX: 1 << 20, SamplesZ: 2, Cell: 1}):                  "out of range",
		on(level.Terrain{SamplesX: 2, SamplesZ: 2, Cell: 1, Heights: []float32{1}}): "do not fill",
	} {
		if _, err := level.Decode([]byte(encoded)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", encoded, err, want)
		}
	}
}

func TestRedactLeavesOutOnlyWhatServersRun(t *testing.T) {
	want := fullLevel()
	whole := want.Encode()
	want.Script, want.Generators, want.RedactedFrom = level.Script{}, nil, level.Hash(whole)
	for _, encoded := range [][]byte{whole, want.Encode()} {
		if got, err := level.Redact(encoded); err != nil || !bytes.Equal(got, want.Encode()) {
			t.Errorf("got %d bytes and %v, want %d", len(got), err, len(want.Encode()))
		}
	}
}

func TestHashIsSHA256(t *testing.T) {
	if got := level.Hash([]byte("abc")); got != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
		t.Errorf("got %s", got)
	}
}

func TestDoorwayByID(t *testing.T) {
	l := level.Level{Doorways: []level.Doorway{{ID: "a"}, {ID: "b"}}}
	if l.Doorway("b") != &l.Doorways[1] || l.Doorway("c") != nil {
		t.Errorf("got %v and %v", l.Doorway("b"), l.Doorway("c"))
	}
}

// fuzz checks that whatever decodes is unchanged by being stored again.
func fuzz[T interface{ Encode() []byte }](f *testing.F, seed T, decode func([]byte) (T, error)) {
	f.Helper()
	f.Add(seed.Encode())
	f.Fuzz(func(t *testing.T, encoded []byte) {
		first, err := decode(encoded)
		if err != nil {
			return
		}
		second, err := decode(first.Encode())
		if err != nil || !reflect.DeepEqual(first, second) || !bytes.Equal(first.Encode(), second.Encode()) {
			t.Errorf("%+v became %+v, error %v", first, second, err)
		}
	})
}

func FuzzDecode(f *testing.F)       { fuzz(f, fullLevel(), level.Decode) }
func FuzzDecodeObject(f *testing.F) { fuzz(f, filled[level.Object](), level.DecodeObject) }
