package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// A groundQueue holds pairs of a box and a terrain while the ground between them comes from memory.
type groundQueue struct {
	pairs [8]*pair
	count int
}

// queueGround lets off a box that is clear of the lid that it has kept.
func (s *Scene) queueGround(p *pair, a, b *layout.Body) {
	lid, field := &s.Traits[p.bodies[0]].lid, s.Traits[p.bodies[1]].Field
	if p.count == 0 && lid.Covers(field, &a.Bounds) && collide.ClearOf(lid, &a.Box, relativeMotion(a, b), tuning.Margin+swing(a)) {
		p.slack = reuse(a)
		return
	}
	field.Prefetch(&a.Bounds)
	q := &s.overGround
	if q.count == len(q.pairs) {
		s.flushGround()
	}
	q.pairs[q.count] = p
	q.count++
}

func (s *Scene) flushGround() {
	for _, p := range s.overGround.pairs[:s.overGround.count] {
		b := &s.Bodies[p.bodies[1]]
		s.findGroundContacts(p, &s.Bodies[p.bodies[0]], b)
		s.checkPressure(p, b)
	}
	s.overGround.count = 0
}

func (s *Scene) findGroundContacts(p *pair, a, b *layout.Body) {
	s.setPatches(p, s.ground.Patches(&a.Box, &a.Bounds, relativeMotion(a, b), tuning.Margin+swing(a), s.Traits[p.bodies[1]].Field))
	p.slack, s.Traits[p.bodies[0]].lid = reuse(a), s.ground.Lid
}
