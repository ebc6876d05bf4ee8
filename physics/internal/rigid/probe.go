package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Probe is the shape of a query: the capsule if that has a radius, and otherwise the box.
type Probe struct {
	Box     geom.Box
	Capsule geom.Capsule
	Hull    *shape.Hull
}

func (p *Probe) isCapsule() bool { return p.Capsule.Radius > 0 }

func (p *Probe) bounds() geom.Bounds {
	if p.isCapsule() {
		return p.Capsule.Bounds()
	}
	return p.Box.Bounds()
}

// radius returns how far the probe reaches along a direction, apart from a capsule's axis.
func (p *Probe) radius(direction geom.Vec3) float32 {
	if p.isCapsule() {
		return p.Capsule.Radius
	}
	return p.Box.Radius(direction)
}

func (p *Probe) skinned() Probe {
	thin := *p
	thin.Capsule.Radius = geom.Max(p.Capsule.Radius-tuning.Skin, geom.Mul(p.Capsule.Radius, 0.5))
	thin.Box.Half = geom.Highest(p.Box.Half.Sub(geom.V(tuning.Skin, tuning.Skin, tuning.Skin)), geom.Vec3{})
	return thin
}

func (s *Scene) nearest(p *Probe, body int32) (collide.Nearest, bool) {
	switch field := s.Traits[body].Field; {
	case p.isCapsule():
		return s.NearestToCapsule(&p.Capsule, body)
	case field != nil:
		return s.ground.Deepest(&p.Box, field)
	default:
		return collide.BoxBox(&p.Box, &s.Bodies[body].Box), true
	}
}

// NearestToCapsule returns where a capsule is deepest in a body. It may decline if they are apart.
func (s *Scene) NearestToCapsule(capsule *geom.Capsule, body int32) (collide.Nearest, bool) {
	if field := s.Traits[body].Field; field != nil {
		return collide.CapsuleGround(capsule, field)
	}
	return collide.CapsuleBox(capsule, &s.Bodies[body].Box), true
}

func (s *Scene) sweep(p *Probe, motion geom.Vec3, body int32) (collide.Impact, bool) {
	switch field := s.Traits[body].Field; {
	case field != nil:
		return p.sweepField(motion, field)
	case p.isCapsule():
		return collide.SweepCapsuleBox(&p.Capsule, motion, &s.Bodies[body].Box)
	default:
		return collide.SweepBoxBox(&p.Box, motion, &s.Bodies[body].Box)
	}
}

// sweepField takes a long motion in legs of a few cells, so that the work follows its length and not the area it spans.
func (p *Probe) sweepField(motion geom.Vec3, field *terrain.Field) (collide.Impact, bool) {
	const legCells = 4
	bounds := p.bounds()
	size := bounds.High.Sub(bounds.Low)
	reachable := geom.Bounds{Low: field.Bounds.Low.Sub(size), High: field.Bounds.High}
	enter, leave, ok := reachable.Crosses(bounds.Low, motion)
	if !ok {
		return collide.Impact{}, false
	}
	legLength := geom.Max(geom.Mul(field.Cell, legCells), geom.Max(size.X, size.Z))
	legs := int(geom.Mul(geom.Flat(motion).Length(), leave-enter)/legLength) + 1
	step := (leave - enter) / float32(legs)
	first := collide.Impact{Fraction: geom.Huge}
	for leg := range legs {
		start := enter + geom.Mul(step, float32(leg))
		if first.Fraction <= start {
			break
		}
		shift := motion.Scale(start)
		swept := geom.Bounds{Low: bounds.Low.Add(shift), High: bounds.High.Add(shift)}.Swept(motion.Scale(step)).Grown(tuning.Slop)
		p.sweepCells(motion, field, &swept, &first)
	}
	return first, first.Fraction <= 1
}

func (p *Probe) sweepCells(motion geom.Vec3, field *terrain.Field, within *geom.Bounds, first *collide.Impact) {
	span, ok := field.Under(within)
	var triangles [2]geom.Triangle
	for z := span.Z0; ok && z <= span.Z1; z++ {
		for x := span.X0; x <= span.X1; x++ {
			if !field.Triangles(x, z, within.Low.Y, &triangles) {
				continue
			}
			for i := range triangles {
				if impact, hit := p.sweepTriangle(motion, &triangles[i]); hit && impact.Fraction < first.Fraction {
					*first = impact
				}
			}
		}
	}
}

func (p *Probe) sweepTriangle(motion geom.Vec3, t *geom.Triangle) (collide.Impact, bool) {
	if p.isCapsule() {
		return collide.SweepCapsuleTriangle(&p.Capsule, motion, t)
	}
	return collide.SweepBoxTriangle(&p.Box, motion, t)
}
