package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/kernel"
	"github.com/wayfare/wayfare/physics/internal/layout"
)

// A boxQueue holds pairs of boxes until there are eight to test at once. Their faces settle nearly all: they are apart, or
// one rests or slides on the other. The rest are taken one by one.
type boxQueue struct {
	batch   [1]layout.BoxBatch
	pairs   [layout.Width]*pair
	tests   [layout.Width]layout.BoxTest
	clipper collide.Clipper
	patch   [1]collide.Patch
}

func (s *Scene) queueBoxes(p *pair) {
	b := &s.boxes.batch[0]
	lane := b.Count & (layout.Width - 1)
	b.A[lane], b.B[lane], b.Test[lane], s.boxes.pairs[lane] = p.bodies[0], p.bodies[1], lane, p
	kernel.Prefetch(&s.manifolds.items[p.manifolds[0]])
	if b.Count++; b.Count == layout.Width {
		s.flushBoxes()
	}
}

func (s *Scene) flushBoxes() {
	q := &s.boxes
	count := q.batch[0].Count
	if count == 0 {
		return
	}
	// An idle lane repeats the last pair, and so writes the same result to the same place.
	for b, lane := &q.batch[0], count; lane < layout.Width; lane++ {
		b.A[lane], b.B[lane], b.Test[lane] = b.A[count-1], b.B[count-1], count-1
	}
	kernel.TestBoxes(q.batch[:], s.Bodies, q.tests[:])
	for lane, p := range q.pairs[:count] {
		test, a, b := &q.tests[lane], &s.Bodies[p.bodies[0]], &s.Bodies[p.bodies[1]]
		switch p.slack = test.Slack; {
		case test.Apart > 0:
			s.setPatches(p, nil)
		case test.Grazes > 0:
			q.clipper.Clip(&test.Overlay, &q.patch[0])
			s.setPatches(p, q.patch[:min(q.patch[0].Count, 1)])
		default:
			s.findContacts(p, a, b)
		}
		s.checkPressure(p, b)
	}
	q.batch[0].Count = 0
}
