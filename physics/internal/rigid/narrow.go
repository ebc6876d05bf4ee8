package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/solid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// narrowPhase is scratch space, which holds nothing from one call to the next.
type narrowPhase struct {
	ground     collide.Ground
	solids     solid.Contacts
	boxes      boxQueue
	overGround groundQueue
}

func newNarrowPhase() narrowPhase {
	return narrowPhase{ground: collide.NewGround(), solids: solid.NewContacts()}
}

func (s *Scene) findContacts(p *pair, a, b *layout.Body) {
	motion := relativeMotion(a, b)
	first, second := &s.Traits[p.bodies[0]], &s.Traits[p.bodies[1]]
	if second.Field != nil && first.Form == shape.BoxForm {
		s.findGroundContacts(p, a, b)
		return
	}
	if !a.Bounds.Overlaps(&b.Bounds) {
		s.keepApart(p, a, b)
		return
	}
	if first.Form != shape.BoxForm || second.Form != shape.BoxForm {
		s.findAnyContacts(p, a, b, motion)
		return
	}
	var patch [1]collide.Patch
	clearance := collide.Boxes(&a.Box, &b.Box, motion, tuning.Margin+swing(a)+swing(b), &patch[0])
	s.setPatches(p, patch[:min(patch[0].Count, 1)])
	p.slack = geom.Max(geom.Min(reuse(a), reuse(b)), clearance-tuning.Margin)
}

// keepApart deals with a pair whose bounds do not overlap.
func (s *Scene) keepApart(p *pair, a, b *layout.Body) {
	if p.count > 0 {
		s.setPatches(p, nil)
	}
	above, below := a.Bounds.Low.Sub(b.Bounds.High), b.Bounds.Low.Sub(a.Bounds.High)
	p.slack = max(max(above.X, below.X), max(above.Y, below.Y), max(above.Z, below.Z))
}

func (s *Scene) findAnyContacts(p *pair, a, b *layout.Body, motion geom.Vec3) {
	first, second := s.solidFrom(a.Box.Center, p.bodies[0]), s.solidFrom(a.Box.Center, p.bodies[1])
	margin, slack := float32(tuning.Margin), reuse(a)
	if !first.Shape.IsSphere() {
		margin += swing(a)
	}
	if !second.Shape.IsSphere() {
		margin += swing(b)
	}
	if !second.Shape.IsSurface() {
		slack = geom.Min(slack, reuse(b))
	}
	patches, clearance := s.solids.Patches(&first, &second, motion, margin)
	s.setPatches(p, patches)
	p.slack = geom.Max(slack, clearance-tuning.Margin)
}

func relativeMotion(a, b *layout.Body) geom.Vec3 {
	return a.Velocity.Sub(b.Velocity).Scale(tuning.Tick)
}

// swing returns how far a body's spin moves its corners in a tick.
func swing(b *layout.Body) float32 {
	return geom.Mul(geom.Mul(b.Spin.Length(), tuning.Tick), b.Radius)
}

func reuse(b *layout.Body) float32 {
	half := b.Box.Half
	return geom.Min(geom.Mul(geom.Min(geom.Min(half.X, half.Y), half.Z), tuning.Reuse), tuning.Slop)
}
