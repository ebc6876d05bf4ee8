package ecs

import "iter"

// Relation links entities to other entities: each source has at most one target,
// and a target any number of sources. R only names the relation.
//
// Removing an entity removes its links, both ways. Links are kept beside the
// tables, so they split no table and may be changed during a query.
type Relation[R any] struct{ links }

// RelationOf returns the world's relation named R, registering it on first use.
func RelationOf[R any](w *World) *Relation[R] {
	r, fresh := registered[Relation[R]](w)
	if fresh {
		r.world = w
		w.relations = append(w.relations, &r.links)
	}
	return r
}

// Set makes target the source's one target. Both must be alive.
func (r *Relation[R]) Set(source, target Entity) {
	r.world.mustLocate(source)
	r.world.mustLocate(target)
	if r.Target(source) != target {
		r.unlink(source)
		r.link(source, target)
	}
}

// Remove leaves the source with no target.
func (r *Relation[R]) Remove(source Entity) {
	r.world.mustLocate(source)
	r.unlink(source)
}

// Target returns the source's target, or the zero Entity.
func (r *Relation[R]) Target(source Entity) Entity { return r.nodeOf(source).target }

// Sources yields the entities whose target this is, in the order they were
// linked. The one just yielded may be unlinked or removed meanwhile.
func (r *Relation[R]) Sources(target Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for source := r.nodeOf(target).first; !source.IsZero(); {
			next := r.nodes[source.slot].next
			if !yield(source) {
				return
			}
			if source = next; !next.IsZero() && r.Target(next) != target {
				panic("ecs: a source was unlinked before Sources had yielded it")
			}
		}
	}
}

// links holds, for each slot, its place in its target's list of sources, and its own list.
type links struct {
	world *World
	nodes []node
}

type node struct {
	target, previous, next Entity
	first, last            Entity
}

func (l *links) nodeOf(e Entity) node {
	if int(e.slot) >= len(l.nodes) || !l.world.Alive(e) {
		return node{}
	}
	return l.nodes[e.slot]
}

func (l *links) link(source, target Entity) {
	if missing := int(max(source.slot, target.slot)) + 1 - len(l.nodes); missing > 0 {
		l.nodes = append(l.nodes, make([]node, missing)...)
	}
	s, t := &l.nodes[source.slot], &l.nodes[target.slot]
	s.target, s.previous = target, t.last
	if t.last.IsZero() {
		t.first = source
	} else {
		l.nodes[t.last.slot].next = source
	}
	t.last = source
}

func (l *links) unlink(source Entity) {
	if l.nodeOf(source).target.IsZero() {
		return
	}
	s := &l.nodes[source.slot]
	t := &l.nodes[s.target.slot]
	if s.previous.IsZero() {
		t.first = s.next
	} else {
		l.nodes[s.previous.slot].next = s.next
	}
	if s.next.IsZero() {
		t.last = s.previous
	} else {
		l.nodes[s.next.slot].previous = s.previous
	}
	s.target, s.previous, s.next = Entity{}, Entity{}, Entity{}
}

// sever removes every link to and from an entity that is about to be freed.
func (l *links) sever(e Entity) {
	l.unlink(e)
	for !l.nodeOf(e).first.IsZero() {
		l.unlink(l.nodes[e.slot].first)
	}
}
