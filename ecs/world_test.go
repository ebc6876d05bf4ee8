package ecs_test

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/wayfare/wayfare/ecs"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// mirrored pairs a Map with the plain map that it must agree with.
type mirrored[T comparable] struct {
	real  *ecs.Map[T]
	plain map[ecs.Entity]T
}

func mirror[T comparable](w *ecs.World) mirrored[T] {
	return mirrored[T]{ecs.MapOf[T](w), map[ecs.Entity]T{}}
}

func (m mirrored[T]) change(t *rapid.T, e ecs.Entity, value T) {
	if rapid.Bool().Draw(t, "set") {
		m.real.Set(e, value)
		m.plain[e] = value
	} else {
		m.real.Remove(e)
		delete(m.plain, e)
	}
}

func (m mirrored[T]) check(t *rapid.T, e ecs.Entity) {
	want, has := m.plain[e]
	if got := m.real.Get(e); has != (got != nil) || has && *got != want {
		t.Fatalf("entity %v: got %v, want %v (present: %v)", e, got, want, has)
	}
}

func TestWorldAgreesWithPlainMaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := ecs.NewWorld()
		numbers, words, flags := mirror[int](w), mirror[string](w), mirror[frozen](w)
		query := ecs.NewQuery2[int, string](w, ecs.Without[frozen]())
		alive, dead := []ecs.Entity{w.Create()}, []ecs.Entity{{}}
		pick := func(t *rapid.T) ecs.Entity { return rapid.SampledFrom(alive).Draw(t, "entity") }

		t.Repeat(map[string]func(*rapid.T){
			"create": func(*rapid.T) { alive = append(alive, w.Create()) },
			"number": func(t *rapid.T) { numbers.change(t, pick(t), rapid.Int().Draw(t, "value")) },
			"word":   func(t *rapid.T) { words.change(t, pick(t), rapid.String().Draw(t, "value")) },
			"flag":   func(t *rapid.T) { flags.change(t, pick(t), frozen{}) },
			"replace": func(t *rapid.T) {
				e := pick(t)
				w.Remove(e)
				delete(numbers.plain, e)
				delete(words.plain, e)
				delete(flags.plain, e)
				alive[slices.Index(alive, e)], dead = w.Create(), append(dead, e)
			},
			"": func(t *rapid.T) {
				for _, e := range slices.Concat(alive, dead) {
					if w.Alive(e) != slices.Contains(alive, e) {
						t.Fatalf("Alive(%v) = %v", e, w.Alive(e))
					}
					numbers.check(t, e)
					words.check(t, e)
					flags.check(t, e)
				}
				got, want := map[ecs.Entity]int{}, maps.Clone(numbers.plain)
				query.Each(func(e ecs.Entity, n *int, _ *string) { got[e] = *n })
				maps.DeleteFunc(want, func(e ecs.Entity, _ int) bool { return !words.real.Has(e) || flags.real.Has(e) })
				if !maps.Equal(got, want) || query.Len() != len(want) || w.Len() != len(alive) {
					t.Fatalf("query gave %v, want %v", got, want)
				}
			},
		})
	})
}

func TestOrderIsTablesByFirstUseThenRows(t *testing.T) {
	w := ecs.NewWorld()
	numbers := ecs.MapOf[int](w)
	var entities []ecs.Entity
	for n := range 6 {
		entities = append(entities, w.Create())
		numbers.Set(entities[n], n)
	}
	ecs.MapOf[frozen](w).Set(entities[0], frozen{})
	w.Remove(entities[2])

	var got []int
	ecs.NewQuery1[int](w).Each(func(_ ecs.Entity, n *int) { got = append(got, *n) })
	if want := []int{5, 1, 4, 3, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHandlesSurviveAsBits(t *testing.T) {
	w := ecs.NewWorld()
	w.Remove(w.Create())
	if e := w.Create(); ecs.FromBits(e.Bits()) != e || e.IsZero() || !ecs.FromBits(0).IsZero() {
		t.Errorf("%v does not survive", e)
	}
}

func TestMisusePanics(t *testing.T) {
	during := func(change func(*ecs.World, ecs.Entity)) func(*ecs.World, ecs.Entity) {
		return func(w *ecs.World, _ ecs.Entity) {
			ecs.NewQuery1[int](w).Each(func(e ecs.Entity, _ *int) { change(w, e) })
		}
	}
	for name, misuse := range map[string]func(*ecs.World, ecs.Entity){
		"remove twice":           func(w *ecs.World, e ecs.Entity) { w.Remove(e); w.Remove(e) },
		"set on the null handle": func(w *ecs.World, _ ecs.Entity) { ecs.MapOf[int](w).Set(ecs.Entity{}, 1) },
		"create in a query":      during(func(w *ecs.World, _ ecs.Entity) { w.Create() }),
		"remove in a query":      during((*ecs.World).Remove),
		"add in a query":         during(func(w *ecs.World, e ecs.Entity) { ecs.MapOf[frozen](w).Set(e, frozen{}) }),
		"take away in a query":   during(func(w *ecs.World, e ecs.Entity) { ecs.MapOf[int](w).Remove(e) }),
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if _, ours := recover().(string); !ours {
					t.Error("no panic with a message")
				}
			}()
			w := ecs.NewWorld()
			e := w.Create()
			ecs.MapOf[int](w).Set(e, 1)
			misuse(w, e)
		})
	}
}

func TestLeavingAQueryEarlyUnlocksTheWorld(t *testing.T) {
	w := ecs.NewWorld()
	w.Create()
	for range ecs.NewFilter(w).Tables() {
		break
	}
	if !w.Alive(w.Create()) {
		t.Error("the new entity is not alive")
	}
}

func TestSteadyStateDoesNotAllocate(t *testing.T) {
	w := ecs.NewWorld()
	query := ecs.NewQuery3[position, velocity, int](w)
	positions, velocities, numbers := ecs.MapOf[position](w), ecs.MapOf[velocity](w), ecs.MapOf[int](w)
	sum := 0
	allocations := testing.AllocsPerRun(100, func() {
		e := w.Create()
		positions.Set(e, position{})
		velocities.Set(e, velocity{})
		numbers.Set(e, 1)
		query.Each(func(_ ecs.Entity, _ *position, _ *velocity, n *int) { sum += *n })
		w.Remove(e)
	})
	if allocations != 0 || sum != 101 {
		t.Errorf("%v allocations a run, sum %d", allocations, sum)
	}
}
