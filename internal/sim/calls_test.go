package sim_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// TestEveryMethodReplays calls each method of a recorded State, whatever methods it
// has by now, and compares all the memory of the State with that of its replay.
func TestEveryMethodReplays(t *testing.T) {
	// A State has these from Entities, for the replicas of clients. No room calls them.
	forReplicas := []string{"Apply", "Describe", "Forget", "Redescribe"}
	for method := range reflect.TypeFor[*sim.State]().Methods() {
		if method.Name == "Record" || method.Name == "Replay" {
			continue
		}
		t.Run(method.Name, func(t *testing.T) {
			switch change := unrecordedChange(t, method); {
			case slices.Contains(forReplicas, method.Name):
				if change == "" {
					t.Error("it changes the State unrecorded, and this test did not notice")
				}
			case change != "":
				t.Errorf("it changes %s, and a replay does not: record it, as calls.go describes", change)
			}
		})
	}
}

// unrecordedChange tries a method with every choice of samples for its arguments.
func unrecordedChange(t *testing.T, method reflect.Method) string {
	called := false
	for choice, more := 0, true; more; choice++ {
		r := busyRoom(t, kinematic("lift", vec(9, 1, -9)))
		arguments, rest := []reflect.Value{reflect.ValueOf(r.State)}, choice
		more = false
		for i := 1; i < method.Type.NumIn(); i++ {
			samples := r.samples(method.Type.In(i))
			arguments = append(arguments, samples[rest%len(samples)])
			more, rest = more || rest%len(samples) < len(samples)-1, rest/len(samples)
		}
		if panics(func() { method.Func.Call(arguments) }) {
			continue // These arguments are a misuse.
		}
		called = true
		r.Settle(r.object("crate")) // An input is written with the next call.
		replayed, err := r.replay(r.recorded.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		if path := (comparer{}).differ(reflect.ValueOf(r.State), reflect.ValueOf(replayed)); path != "" {
			return "State" + path
		}
	}
	if !called {
		t.Fatal("it panics with every sample: give samples one that it takes")
	}
	return ""
}

func panics(call func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	call()
	return false
}

// samples returns values of a type that mean something in a busyRoom.
func (r *recordedRoom) samples(want reflect.Type) (values []reflect.Value) {
	newcomer := sim.NewTraveler("new", "New", vec(9, 0, 9), 1)
	revision, _ := r.revisionTo([]level.Object{floor(), cart(func(o *level.Object) { o.Mass = 99 }), crate("crate", vec(7, 1, 7))})
	heavier := newRoom(r.t, cart(func(o *level.Object) { o.Mass = 999 }))
	walker, cart := r.ByKey("walker"), r.object("cart")
	ball := crate("ball", vec(3, 3, 3))
	brushes := []level.Brush{{Kind: level.Raise, Radius: 3, Amount: 0.5}}
	edited, _ := r.Ground().Edit(brushes...).Build(16)
	for _, sample := range []any{
		revision, heavier.AppendDescription(nil, heavier.object("cart")),
		edited, brushes,
		walker, cart, r.object("lantern"), r.object("sleeper"),
		[]ecs.Entity{cart, walker, {}}, []ecs.Entity{cart},
		sim.Input{Forward: 2, Right: -0.25, Buttons: sim.Jump, Handbrake: true, Gaze: sim.Gaze{Yaw: 7, Pitch: 0.5}, Looking: true},
		sim.Input{Forward: float32(math.NaN())},
		sim.Entry{Way: sim.ThroughDoorway, Doorway: "arch", From: vec(9, 0.1, 9.2), FromYaw: 0.3}, sim.Entry{Way: sim.ByDoorway, Doorway: "none"},
		[][]byte{newcomer}, newcomer, []sim.Saved{{Record: newcomer, Version: 3}},
		"walker", []string{"crate@a"}, make([]int32, 100), vec(1, 2, 3),
		&level.Condition{Item: "lantern"}, sim.Gift{Keepsakes: []string{"seal"}, Resources: []level.Resource{{Name: "oil", Count: 2}}},
		&level.Grant{Keepsake: "seal"}, sim.Story{Flags: "lit\n", Open: "door\n"}, physics.Pose{Position: vec(1, 2, 3), Rotation: physics.QuatFromYaw(1)},
		r.object("lift"), "kit", &ball, sim.Projectile{From: vec(1, 2, 3), Velocity: vec(9, 0, 0), By: walker, Label: "dart"},
		sim.Ray{From: vec(0, 9, 0), Direction: vec(0, -1, 0), Length: 20}, sim.Volume{Radius: 9},
	} {
		if v := reflect.ValueOf(sample); v.Type() == want {
			values = append(values, v)
		}
	}
	switch zero := reflect.Zero(want); {
	case len(values) > 0:
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		values = append(values, zero, reflect.ValueOf(77).Convert(want))
	case want == reflect.TypeFor[sim.Sight]():
		values = append(values, reflect.ValueOf(behind(3)))
	case want.Kind() == reflect.Bool:
		values = append(values, zero, reflect.ValueOf(true).Convert(want))
	case want.Kind() == reflect.Func && want.NumOut() == 0:
		values = append(values, reflect.MakeFunc(want, func([]reflect.Value) []reflect.Value { return nil }))
	default:
		r.t.Fatalf("samples needs a value of type %v", want)
	}
	return values
}

// comparer holds the pointers that have been followed.
type comparer map[[2]uintptr]bool

// scratch lists the fields that no step depends on: what clients have yet to be
// told, the working space of methods that only read, and the recording itself.
var scratch = []string{
	"Entities.changes", "State.redefined", "Identity.changed",
	"Entities.relative", "Entities.resolver", "Filter.matches", "Filter.examined", "Tree.stack", "Scene.scratch", "verbState.found",
	"Entities.tape",
}

// differ returns the path to the first difference between two values, or "".
func (c comparer) differ(a, b reflect.Value) string {
	switch kind := a.Kind(); {
	case kind != b.Kind():
		return " (presence)"
	case a.CanAddr() && b.CanAddr() && bytes.Equal(memoryOf(a), memoryOf(b)):
		return ""
	case kind == reflect.Pointer:
		pair := [2]uintptr{a.Pointer(), b.Pointer()}
		if pair[0] == pair[1] || c[pair] {
			return ""
		}
		c[pair] = true
		return c.differ(a.Elem(), b.Elem())
	case kind == reflect.Interface:
		return c.differ(a.Elem(), b.Elem())
	case kind == reflect.Struct:
		return c.fieldsDiffer(a, b)
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		return c.elementsDiffer(a, b)
	case kind == reflect.Func || kind == reflect.UnsafePointer || kind == reflect.Invalid, a.Equal(b):
		return ""
	default:
		return " (value)"
	}
}

func memoryOf(v reflect.Value) []byte {
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}

func (c comparer) fieldsDiffer(a, b reflect.Value) string {
	for i := range a.NumField() {
		if path := c.differ(a.Field(i), b.Field(i)); path != "" {
			if name := a.Type().Field(i).Name; !slices.Contains(scratch, a.Type().Name()+"."+name) {
				return "." + name + path
			}
		}
	}
	return ""
}

func (c comparer) elementsDiffer(a, b reflect.Value) string {
	if a.Len() != b.Len() {
		return " (length)"
	}
	for key, element := range a.Seq2() {
		var other reflect.Value
		if a.Kind() == reflect.Map {
			other = b.MapIndex(key)
		} else {
			other = b.Index(int(key.Int()))
		}
		if path := c.differ(element, other); path != "" {
			return fmt.Sprintf("[%v]%s", key, path)
		}
	}
	return ""
}
