package plain_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/plain"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// yard is a world whose one thing is a cart.
type yard struct{}

var cart = ecs.FromBits(1<<32 | 7)

func (yard) KeyOf(e ecs.Entity) string    { return map[ecs.Entity]string{cart: "cart"}[e] }
func (yard) ByKey(key string) ecs.Entity  { return map[string]ecs.Entity{"cart": cart}[key] }
func (yard) SerialOf(e ecs.Entity) uint32 { return map[ecs.Entity]uint32{cart: 3}[e] }
func (yard) BySerial(n uint32) ecs.Entity { return map[uint32]ecs.Entity{3: cart}[n] }

type everything struct {
	On     bool
	Small  int8
	HP     int
	Count  uint16
	Large  uint64
	Fuel   float32
	Time   float64
	At     physics.Vec3
	Cart   ecs.Entity
	Title  string    `max:"7"`
	Riders [2]string `max:"3"`
}

var full = everything{true, -128, math.MinInt64, 65535, math.MaxUint64, 0.1, 1e300, physics.Vec3{X: 1, Z: -3e30}, cart, "Zoë Q.", [2]string{"", "Ada"}}

type list struct {
	Names []string `max:"2,3"`
}

func of[T any](t testing.TB, value *T) (*plain.Type, reflect.Value) {
	t.Helper()
	form, err := plain.Of(reflect.TypeFor[T]())
	if err != nil {
		t.Fatal(err)
	}
	return form, reflect.ValueOf(value).Elem()
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(ecs.Entity{})); diff != "" {
		t.Error(diff)
	}
}

// reread stores a value, and reads it back as another type.
func reread[To, From any](t *testing.T, from From) (to To) {
	t.Helper()
	form, v := of(t, &from)
	r := wire.NewReader(form.Append(nil, v, yard{}))
	form, v = of(t, &to)
	if form.Read(&r, v, yard{}); r.Finish() != nil {
		t.Fatal(r.Finish())
	}
	return to
}

func TestEveryFormKeepsEveryBit(t *testing.T) {
	expect(t, reread[everything](t, full), full)

	var sent everything
	form, v := of(t, new(full))
	words := make([]int32, form.Words)
	form.GetWords(words, v, yard{})
	form.SetWords(words, reflect.ValueOf(&sent).Elem(), yard{})
	expect(t, sent, full)
}

func TestAStoredValueSurvivesChangesToItsType(t *testing.T) {
	type lap struct{ Seconds, Gone float32 }
	type before struct {
		Boost   int
		Removed [2]lap
		Laps    [3]lap
		Big     int64
		Share   float32
		Title   string `max:"20"`
		Flag    bool
		Kind    string `max:"4"`
	}
	type newLap struct {
		Time float64 `was:"Seconds"`
	}
	type after struct {
		Added bool
		Laps  [2]newLap
		Fuel  float32 `was:"Nitro,Boost"`
		Big   int8
		Share uint8
		Title string `max:"3"`
		Flag  int
		Kind  int
	}
	got := reread[after](t, before{5, [2]lap{{1, 2}}, [3]lap{{1.5, 9}, {2.5, 9}, {3.5, 9}}, -4000, 2.6, "Zoë", true, "cart"})
	expect(t, got, after{false, [2]newLap{{1.5}, {2.5}}, 5, -128, 3, "Zo", 1, 0})
	expect(t, reread[list](t, struct {
		Names [3]string `max:"9"`
	}{[3]string{"Adaline", "Bo", "Cy"}}), list{[]string{"Ada", "Bo"}})
}

func TestWhatCannotBeHeldIsNamed(t *testing.T) {
	type loop struct {
		Next []loop `max:"1"`
	}
	for want, value := range map[string]any{
		"field Scores: map[string]int cannot be held":      struct{ Scores map[string]int }{},
		"field Next: *int cannot be held":                  struct{ Next *int }{},
		"field Name: a string needs a tag":                 struct{ Name string }{},
		"field Laps: a slice needs a tag":                  struct{ Laps []int }{},
		"field At: time.Time has the unexported field":     struct{ At time.Time }{},
		"field Hp: another field is, or was, named hp too": struct{ HP, Hp int }{},
		"nests more than 8 deep":                           loop{},
		`its max tag has "lots"`: struct {
			Name string `max:"lots"`
		}{},
	} {
		if _, err := plain.Of(reflect.TypeOf(value)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFitLeavesOnlyWhatCanBeSavedAndSent(t *testing.T) {
	value := everything{Fuel: float32(math.Inf(1)), Time: math.NaN(), Cart: ecs.FromBits(3<<32 | 7), Title: "123456ë", Riders: [2]string{"a\x00b", "\xff"}}
	form, v := of(t, &value)
	form.Fit(v, yard{})
	expect(t, value, everything{Title: "123456", Riders: [2]string{"a", "\uFFFD"}})
}

func TestValuesGoToAndFromWhatJSONHas(t *testing.T) {
	value := everything{On: true, HP: -3, Count: 9, Fuel: 0.5, Cart: cart, Riders: [2]string{"Ada"}}
	form, v := of(t, &value)
	object := form.ToAny(v, yard{})
	expect(t, object, map[string]any{
		"on": true, "small": 0., "hp": -3., "count": 9., "large": 0., "fuel": 0.5, "time": 0., "cart": "cart", "title": "",
		"at": map[string]any{"x": 0., "y": 0., "z": 0.}, "riders": []any{"Ada", ""},
	})
	var back everything
	if err := form.FromAny(object, reflect.ValueOf(&back).Elem(), yard{}); err != nil {
		t.Fatal(err)
	}
	expect(t, back, value)
}

func TestAWrongValueIsExplained(t *testing.T) {
	for want, value := range map[string]any{
		"it must be an object":                                 "text",
		"small: 128 does not fit in int8":                      map[string]any{"small": 128.},
		"hp: 1.5 does not fit in int":                          map[string]any{"hp": 1.5},
		"count: -1 does not fit in uint16":                     map[string]any{"count": -1.},
		"fuel: NaN does not fit in float32":                    map[string]any{"fuel": math.NaN()},
		"at: x: it must be a number":                           map[string]any{"at": map[string]any{"x": "1"}},
		`at: it has no field "w", only x, y, z`:                map[string]any{"at": map[string]any{"w": 1.}},
		"riders: it has 3 elements, and the most is 2":         map[string]any{"riders": []any{"", "", ""}},
		"riders: element 1: it has 4 bytes, and the most is 3": map[string]any{"riders": []any{"", "Wren"}},
	} {
		form, v := of(t, new(everything))
		err := form.FromAny(value, v, yard{})
		if err == nil {
			err = form.Check(v)
		}
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnyBytesAndAnyWordsGiveAValueWithinBounds(t *testing.T) {
	type both struct {
		All  everything
		List list
	}
	random := rand.New(rand.NewPCG(1, 2))
	form, v := of(t, &both{full, list{[]string{"a", "b"}}})
	fixed, all := of(t, new(everything))
	sound, words := form.Append(nil, v, yard{}), make([]int32, fixed.Words)
	if most := form.MostBytes(); len(sound) > most {
		t.Errorf("%d bytes are more than the most, %d", len(sound), most)
	}
	for range 5000 {
		data := slices.Clone(sound)
		for range 1 + random.IntN(3) {
			data[random.IntN(len(data))] = byte(random.IntN(1 << random.IntN(9)))
		}
		r := wire.NewReader(data)
		form.Read(&r, v, yard{})
		for i := range words {
			words[i] = int32(random.Uint32())
		}
		if fixed.SetWords(words, all, yard{}); form.Check(v) != nil || fixed.Check(all) != nil {
			t.Fatalf("%x gives %v, and %v gives %v", data, form.Check(v), words, fixed.Check(all))
		}
	}
	const oneElementList = "\x08\x01"
	r := wire.NewReader([]byte(strings.Repeat(oneElementList, 1000) + "\x01\x00"))
	if plain.Skip(&r); r.Err() == nil {
		t.Error("endless nesting is read")
	}
}
