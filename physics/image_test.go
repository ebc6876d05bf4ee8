package physics

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// churn removes and adds things of every kind, which reorders every list in the world.
func (f *fair) churn() {
	for _, i := range []int{2 + int(f.random.Uint64()%20), 30} {
		f.RemoveBody(f.bodies[i])
		f.bodies[i] = f.crate(f.random.size(1), 10, Pose{Position: f.random.vec(3).Add(v(0, 6, 0))})
	}
	f.join(JointSettings{A: f.bodies[30], B: f.bodies[31]}, f.Body(f.bodies[31]).Pose)
	f.RemoveMover(f.movers[1])
	f.movers[1] = f.traveler(v(3, 3, 3))
	f.RemoveVehicle(f.carts[4].id)
	f.carts[4].id = f.AddVehicle(f.carts[4].body, f.carts[4].tuned)
}

// in returns a copy of the fair's own records, for playing on in a world.
func (f *fair) in(world *World) *fair {
	twin, random := *f, *f.random.PCG
	twin.World, twin.random.PCG = world, &random
	twin.bodies, twin.carts, twin.movers = slices.Clone(f.bodies), slices.Clone(f.carts), slices.Clone(f.movers)
	return &twin
}

func (f *fair) future() (hashes []uint64) {
	for range 4 {
		f.play(second / 2)
		f.churn()
		hashes = append(hashes, f.hash())
	}
	return hashes
}

func TestSaveRestoreAndStepAgainGivesTheSameBits(t *testing.T) {
	var image Image
	for seed := range uint64(4) {
		f := newFair(t, seed)
		f.play(int(seed)*second + 7*int(seed))
		f.churn()
		f.Save(&image)
		want := f.in(f.World).future()
		for name, world := range map[string]*World{"the same": f.World, "a new": NewWorld(Settings{Weightless: true}), "a used": newFair(t, 9).World} {
			world.Restore(&image)
			if got := f.in(world).future(); !slices.Equal(got, want) {
				t.Errorf("seed %d, in %s world: %x, want %x", seed, name, got, want)
			}
		}
	}
}

func TestAWarmImageAllocatesNothing(t *testing.T) {
	f, other := newFair(t, 4), NewWorld(Settings{})
	f.play(3 * second)
	var image Image
	allocations := testing.AllocsPerRun(3, func() {
		f.Save(&image)
		other.Restore(&image)
		other.Step()
		f.Step()
		f.Restore(&image)
	})
	f.expect(allocations == 0, "%v allocations", allocations)
}

// An audit walks a world and its copy together.
type audit struct {
	faults []string
	used   map[string]bool // by path: whether the original holds anything there
}

// Scratch space need not be copied, and what is immutable may be shared.
var unaudited = []string{".scene.scratch", ".actors.walker", ".stack", ".Collider.Field", ".Collider.Model", ".lid.field", ".value.field"}

// walk stops asking for values to be in use within a slice, whose elements are copied whole.
func (a *audit) walk(path string, original, copied reflect.Value) {
	if slices.ContainsFunc(unaudited, func(end string) bool { return strings.HasSuffix(path, end) }) {
		return
	}
	kind := original.Kind()
	if kind != reflect.Struct && !strings.Contains(path, "[]") {
		a.used[path] = a.used[path] || !original.IsZero() && (kind != reflect.Slice || original.Len() > 0)
	}
	switch {
	case kind == reflect.Struct:
		for i := range original.NumField() {
			a.walk(path+"."+original.Type().Field(i).Name, original.Field(i), copied.Field(i))
		}
	case (kind == reflect.Pointer || kind == reflect.Slice && original.Cap() > 0) && original.Pointer() == copied.Pointer():
		a.faults = append(a.faults, path+" is shared")
	case kind == reflect.Pointer:
		a.walk(path, original.Elem(), copied.Elem())
	case (kind == reflect.Slice || kind == reflect.Array) && original.Len() == copied.Len():
		for i := range original.Len() {
			a.walk(path+"[]", original.Index(i), copied.Index(i))
		}
	case original.CanFloat() && math.IsNaN(original.Float()) && math.IsNaN(copied.Float()): // in a table's scratch record
	case kind == reflect.Slice || kind == reflect.Map || !original.Equal(copied):
		a.faults = append(a.faults, fmt.Sprint(path, " is ", copied, ", not ", original))
	}
}

// A field that is added to a world fails this until it is copied, and until the fair puts it to use.
func TestAnImageHoldsEveryField(t *testing.T) {
	f, a := newFair(t, 1), audit{used: map[string]bool{".scene.Gravity.X": true, ".scene.Gravity.Z": true}}
	check := func() {
		var image Image
		restored := NewWorld(Settings{Weightless: true})
		f.Save(&image)
		restored.Restore(&image)
		a.walk("", reflect.ValueOf(f.World), reflect.ValueOf(restored))
	}
	for range 8 {
		f.play(second / 4)
		check()
	}
	f.MoveKinematic(f.lift, at(-8, 1, 0))
	for _, id := range []BodyID{f.carts[0].body, f.door, f.bodies[len(f.bodies)-5], f.solid(cube, at(0, 9, 0))} {
		f.RemoveBody(id)
	}
	f.RemoveMover(f.movers[0])
	f.crate(cube, 1, at(0, 20, 0))
	check()
	for path, used := range a.used {
		f.expect(used, "the fair never uses %s", path)
	}
	f.expect(len(a.faults) == 0, "%s", strings.Join(a.faults, "\n"))
}
