package ecs_test

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/ecs"
)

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

func TestNoBitsNameAFreeSlot(t *testing.T) {
	w := ecs.NewWorld()
	numbers := ecs.MapOf[int](w)
	removed, kept := w.Create(numbers), w.Create(numbers)
	w.Remove(removed)
	for generation := range uint64(4) {
		for slot := range uint64(4) {
			if e := ecs.FromBits(generation<<32 | slot); w.Alive(e) != (e == kept) || numbers.Has(e) != (e == kept) {
				t.Errorf("slot %d, generation %d: alive is %v", slot, generation, w.Alive(e))
			}
		}
	}
}

func TestMisusePanics(t *testing.T) {
	during := func(change func(*ecs.World, ecs.Entity)) func(*ecs.World, ecs.Entity) {
		return func(w *ecs.World, _ ecs.Entity) {
			ecs.NewQuery1[int](w).Each(func(e ecs.Entity, _ *int) { change(w, e) })
		}
	}
	for name, misuse := range map[string]func(*ecs.World, ecs.Entity){
		"remove twice":              func(w *ecs.World, e ecs.Entity) { w.Remove(e); w.Remove(e) },
		"set on the null handle":    func(w *ecs.World, _ ecs.Entity) { ecs.MapOf[int](w).Set(ecs.Entity{}, 1) },
		"relate to the dead":        func(w *ecs.World, e ecs.Entity) { ecs.RelationOf[int](w).Set(e, ecs.Entity{}) },
		"another world's map":       func(w *ecs.World, _ ecs.Entity) { w.Create(ecs.MapOf[int](ecs.NewWorld())) },
		"a column not in the batch": func(w *ecs.World, _ ecs.Entity) { ecs.MapOf[int](w).In(w.CreateBatch(2)) },
		"a negative batch":          func(w *ecs.World, _ ecs.Entity) { w.CreateBatch(-1) },
		"another world's batch": func(_ *ecs.World, _ ecs.Entity) {
			w, other := ecs.NewWorld(), ecs.NewWorld()
			w.Create(ecs.MapOf[int](w))
			ecs.MapOf[int](w).In(other.CreateBatch(1, ecs.MapOf[frozen](other)))
		},
		"remove a source that is yet to come": func(w *ecs.World, target ecs.Entity) {
			relation, first, second := ecs.RelationOf[int](w), w.Create(), w.Create()
			relation.Set(first, target)
			relation.Set(second, target)
			for source := range relation.Sources(target) {
				if source == first {
					w.Remove(second)
				}
			}
		},
		"remove all in a query": during(func(w *ecs.World, _ ecs.Entity) { w.RemoveAll(ecs.NewFilter(w)) }),
		"create in a query":     during(func(w *ecs.World, _ ecs.Entity) { w.Create() }),
		"remove in a query":     during((*ecs.World).Remove),
		"add in a query":        during(func(w *ecs.World, e ecs.Entity) { ecs.MapOf[frozen](w).Set(e, frozen{}) }),
		"take away in a query":  during(func(w *ecs.World, e ecs.Entity) { ecs.MapOf[int](w).Remove(e) }),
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
		e := w.Create(positions)
		velocities.Set(e, velocity{})
		numbers.Set(e, 1)
		query.Each(func(_ ecs.Entity, _ *position, _ *velocity, n *int) { sum += *n })
		w.Remove(e)
	})
	if allocations != 0 || sum != 101 {
		t.Errorf("%v allocations a run, sum %d", allocations, sum)
	}
}
