package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tree"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// A pair exists exactly while two bodies' padded bounds overlap and one of them is dynamic. It is in a list of each.
type pair struct {
	bodies         [2]int32 // A, which is dynamic, and B
	slack          float32  // how much farther they may move before they have to be looked at again
	count          int32
	manifolds      [collide.MaxPatches]int32
	next, previous [2]int32
}

func (p *pair) side(body int32) int {
	if p.bodies[0] == body {
		return 0
	}
	return 1
}

func (p *pair) other(body int32) int32 { return p.bodies[0] ^ p.bodies[1] ^ body }
func (p *pair) after(body int32) int32 { return p.next[p.side(body)] }

// pairsOf lists a body's pairs.
func (s *Scene) pairsOf(body int32) func(yield func(*pair) bool) {
	return func(yield func(*pair) bool) {
		for index := s.Traits[body].firstPair; index != 0 && yield(&s.pairs.items[index]); {
			index = s.pairs.items[index].after(body)
		}
	}
}

// classify says what a tick has to do about a pair, which depends on which of its bodies are awake.
func (s *Scene) classify(index int32) {
	p := &s.pairs.items[index]
	a, b := &s.Traits[p.bodies[0]], &s.Traits[p.bodies[1]]
	sleeper := a.isSleeper() || b.isSleeper()
	s.solved.put(index, !sleeper)
	s.watched.put(index, sleeper && a.motion|b.motion != 0)
}

func (s *Scene) classifyTies(body int32) {
	for index := s.Traits[body].firstPair; index != 0; index = s.pairs.items[index].after(body) {
		s.classify(index)
	}
	for index := s.Traits[body].firstJoint; index != 0; index = *s.Joints[index].after(body) {
		s.stirredJoints.put(index, s.Traits[body].motion|s.Traits[s.Joints[index].other(body)].motion != 0)
	}
}

// pairBetween returns the pair of two bodies, or 0.
func (s *Scene) pairBetween(a, b int32) int32 {
	index := s.Traits[a].firstPair
	for index != 0 && s.pairs.items[index].other(a) != b {
		index = s.pairs.items[index].after(a)
	}
	return index
}

func (s *Scene) treeOf(t *Traits) *tree.Tree {
	switch {
	case t.Kind == Static:
		return &s.static
	case t.shelved:
		return &s.shelf
	default:
		return &s.mobile
	}
}

// mobileWithin appends the bodies that are not static and may be within some bounds.
func (s *Scene) mobileWithin(bounds *geom.Bounds, bodies []int32) []int32 {
	return s.mobile.Overlapping(bounds, s.shelf.OverlappingCold(bounds, bodies))
}

// reinsert gives a body new padded bounds and brings its pairs up to date. The old bounds tell which pairs it has
// already, so no set of pairs is needed.
func (s *Scene) reinsert(body int32) {
	t, b := &s.Traits[body], &s.Bodies[body]
	before, isNew := t.padded, t.leaf == 0
	t.padded = b.Bounds
	if t.Kind != Static {
		ahead := geom.Limited(b.Velocity.Scale(tuning.Lookahead*tuning.Tick), tuning.MaxLookahead)
		t.padded = b.Bounds.Grown(tuning.Padding + geom.Mul(ahead.Length(), tuning.Swerve)).Swept(ahead)
	}
	for index := t.firstPair; index != 0; {
		p, current := &s.pairs.items[index], index
		if index = p.after(body); !s.Traits[p.other(body)].padded.Overlaps(&t.padded) {
			s.unpair(current)
		}
	}
	s.found = s.mobileWithin(&t.padded, s.found[:0])
	if t.Kind == Dynamic {
		s.found = s.static.Overlapping(&t.padded, s.found)
	}
	for _, other := range s.found {
		if o := &s.Traits[other]; other != body && (t.Kind|o.Kind)&Dynamic != 0 && (isNew || !o.padded.Overlaps(&before)) && s.collides(body, other) {
			s.pair(body, other)
		}
	}
	s.placeLeaf(body)
}

// placeLeaf puts a body's padded bounds in the tree that it now belongs in.
func (s *Scene) placeLeaf(body int32) {
	t := &s.Traits[body]
	from := s.treeOf(t)
	t.shelved = s.Asleep(body)
	switch to := s.treeOf(t); {
	case t.leaf == 0:
		t.leaf = to.Insert(body, t.padded)
	case to == from:
		t.leaf = to.Move(t.leaf, t.padded)
	default:
		from.Remove(t.leaf)
		t.leaf = to.Insert(body, t.padded)
	}
}

// pair makes the smaller of two dynamic bodies A: contact points keep their place on it as it slides over the other.
func (s *Scene) pair(a, b int32) {
	if s.Traits[a].Kind != Dynamic || s.Traits[b].Kind == Dynamic && s.Bodies[b].Radius < s.Bodies[a].Radius {
		a, b = b, a
	}
	index := s.pairs.take()
	p := &s.pairs.items[index]
	p.bodies = [2]int32{a, b}
	for side, body := range p.bodies {
		first := &s.Traits[body].firstPair
		if *first != 0 {
			head := &s.pairs.items[*first]
			head.previous[head.side(body)] = index
		}
		p.next[side], *first = *first, index
	}
	s.solved.reserve(int(index))
	s.watched.reserve(int(index))
	s.classify(index)
}

func (s *Scene) unpair(index int32) {
	p := &s.pairs.items[index]
	for side, body := range p.bodies {
		next, previous := p.next[side], p.previous[side]
		if after := &s.pairs.items[next]; next != 0 {
			after.previous[after.side(body)] = previous
		}
		if before := &s.pairs.items[previous]; previous != 0 {
			before.next[before.side(body)] = next
		} else {
			s.Traits[body].firstPair = next
		}
	}
	s.setPatches(p, nil)
	s.solved.put(index, false)
	s.watched.put(index, false)
	s.pairs.release(index)
}
