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

// model is a World beside the plain maps that it must agree with.
type model struct {
	world       *ecs.World
	alive, dead []ecs.Entity
	numbers     mirrored[int]
	words       mirrored[string]
	flags       mirrored[frozen]
	// query matches those with a number and a word, and no flag.
	query    ecs.Query2[int, string]
	relation *ecs.Relation[frozen]
	links    [][2]ecs.Entity // Source and target, oldest first.
}

type mirrored[T comparable] struct {
	real  *ecs.Map[T]
	plain map[ecs.Entity]T
}

func mirror[T comparable](w *ecs.World) mirrored[T] {
	return mirrored[T]{ecs.MapOf[T](w), map[ecs.Entity]T{}}
}

// change sets or removes the component, on one entity or on all that match the query.
func (c mirrored[T]) change(t *rapid.T, m *model, value T) {
	set, all := rapid.IntRange(0, 3).Draw(t, "set") > 0, rapid.IntRange(0, 3).Draw(t, "all") == 0
	entities := []ecs.Entity{m.pick(t)}
	if all {
		entities = m.matching()
	}
	switch {
	case set && all:
		c.real.SetAll(m.query.Filter, value)
	case set:
		c.real.Set(entities[0], value)
	case all:
		c.real.RemoveAll(m.query.Filter)
	default:
		c.real.Remove(entities[0])
	}
	for _, e := range entities {
		if delete(c.plain, e); set {
			c.plain[e] = value
		}
	}
}

func (c mirrored[T]) check(t *rapid.T, e ecs.Entity) {
	want, has := c.plain[e]
	if got := c.real.Get(e); has != (got != nil) || has && *got != want {
		t.Fatalf("entity %v: got %v, want %v (present: %v)", e, got, want, has)
	}
}

func (m *model) pick(t *rapid.T) ecs.Entity { return rapid.SampledFrom(m.alive).Draw(t, "entity") }

func (m *model) matching() []ecs.Entity {
	return slices.DeleteFunc(slices.Clone(m.alive), func(e ecs.Entity) bool {
		_, number := m.numbers.plain[e]
		_, word := m.words.plain[e]
		_, flagged := m.flags.plain[e]
		return !number || !word || flagged
	})
}

func (m *model) createBatch(t *rapid.T) {
	batch := m.world.CreateBatch(rapid.IntRange(0, 3).Draw(t, "n"), m.words.real, m.numbers.real, m.words.real)
	for i, e := range batch.Entities() {
		m.numbers.real.In(batch)[i] += i
		m.alive, m.numbers.plain[e], m.words.plain[e] = append(m.alive, e), i, ""
	}
}

func (m *model) add(t *rapid.T) {
	e, all := m.pick(t), []ecs.Component{m.numbers.real, m.words.real, m.flags.real}
	components := rapid.SliceOfN(rapid.SampledFrom(all), 0, 4).Draw(t, "components")
	m.world.Add(e, components...)
	m.numbers.added(e, components)
	m.words.added(e, components)
	m.flags.added(e, components)
}

func (c mirrored[T]) added(e ecs.Entity, components []ecs.Component) {
	if _, had := c.plain[e]; !had && slices.Contains(components, ecs.Component(c.real)) {
		var zero T
		c.plain[e] = zero
	}
}

func (m *model) remove(t *rapid.T) {
	entities := m.matching()
	if rapid.IntRange(0, 3).Draw(t, "all") == 0 {
		m.world.RemoveAll(m.query.Filter)
	} else {
		entities = []ecs.Entity{m.pick(t)}
		m.world.Remove(entities[0])
	}
	for _, e := range entities {
		delete(m.numbers.plain, e)
		delete(m.words.plain, e)
		delete(m.flags.plain, e)
		m.links = slices.DeleteFunc(m.links, func(link [2]ecs.Entity) bool { return slices.Contains(link[:], e) })
		m.alive[slices.Index(m.alive, e)], m.dead = m.world.Create(), append(m.dead, e)
	}
}

func (m *model) relate(t *rapid.T) {
	link := [2]ecs.Entity{m.pick(t), m.pick(t)}
	if rapid.IntRange(0, 3).Draw(t, "set") == 0 {
		m.relation.Remove(link[0])
		link[1] = ecs.Entity{}
	} else {
		m.relation.Set(link[0], link[1])
	}
	if !slices.Contains(m.links, link) {
		m.links = append(m.links, link)
		m.links = slices.DeleteFunc(m.links, func(l [2]ecs.Entity) bool { return l[0] == link[0] && l != link || l[1].IsZero() })
	}
}

func (m *model) checkLinks(t *rapid.T, e ecs.Entity) {
	var target ecs.Entity
	var sources []ecs.Entity
	for _, link := range m.links {
		if link[0] == e {
			target = link[1]
		}
		if link[1] == e {
			sources = append(sources, link[0])
		}
	}
	if got := slices.Collect(m.relation.Sources(e)); m.relation.Target(e) != target || !slices.Equal(got, sources) {
		t.Fatalf("entity %v has the target %v and sources %v, want %v and %v", e, m.relation.Target(e), got, target, sources)
	}
}

func (m *model) check(t *rapid.T) {
	for _, e := range slices.Concat(m.alive, m.dead) {
		if m.world.Alive(e) != slices.Contains(m.alive, e) {
			t.Fatalf("Alive(%v) = %v", e, m.world.Alive(e))
		}
		m.numbers.check(t, e)
		m.words.check(t, e)
		m.flags.check(t, e)
		m.checkLinks(t, e)
	}
	got, want := map[ecs.Entity]int{}, map[ecs.Entity]int{}
	m.query.Each(func(e ecs.Entity, n *int, _ *string) { got[e] = *n })
	for _, e := range m.matching() {
		want[e] = m.numbers.plain[e]
	}
	if !maps.Equal(got, want) || m.query.Len() != len(want) || m.world.Len() != len(m.alive) {
		t.Fatalf("the query gave %v, want %v", got, want)
	}
}

func TestWorldAgreesWithPlainMaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := ecs.NewWorld()
		m := &model{
			world: w, alive: []ecs.Entity{w.Create()}, dead: []ecs.Entity{{}},
			numbers: mirror[int](w), words: mirror[string](w), flags: mirror[frozen](w),
			query: ecs.NewQuery2[int, string](w, ecs.Without[frozen]()), relation: ecs.RelationOf[frozen](w),
		}
		t.Repeat(map[string]func(*rapid.T){
			"create": func(*rapid.T) { m.alive = append(m.alive, w.Create()) },
			"batch":  m.createBatch,
			"add":    m.add,
			"remove": m.remove,
			"relate": m.relate,
			"number": func(t *rapid.T) { m.numbers.change(t, m, rapid.Int().Draw(t, "value")) },
			"word":   func(t *rapid.T) { m.words.change(t, m, rapid.String().Draw(t, "value")) },
			"flag":   func(t *rapid.T) { m.flags.change(t, m, frozen{}) },
			"":       m.check,
		})
	})
}
