package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/convex"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Probe is the shape of a query: the capsule if that has a radius, or else the hull within the box, or else the box.
type Probe struct {
	Box     geom.Box
	Capsule geom.Capsule
	Hull    *shape.Model

	peeled float32 // from every side of the hull
}

func (p *Probe) isCapsule() bool { return p.Capsule.Radius > 0 }

func (p *Probe) bounds() geom.Bounds {
	if p.isCapsule() {
		return p.Capsule.Bounds()
	}
	return p.Box.Bounds()
}

// convex returns the probe as seen from its own centre.
func (p *Probe) convex() (c convex.Convex, center geom.Vec3) {
	if p.isCapsule() {
		arm := p.Capsule.B.Sub(p.Capsule.A).Scale(0.5)
		return convex.Capsule(geom.Vec3{}, arm, p.Capsule.Radius), p.Capsule.A.Add(arm)
	}
	form := shape.Shape{Model: p.Hull, Half: p.Box.Half}
	if p.Hull != nil {
		form.Form = shape.HullForm
	}
	c = convex.Of(&form, &p.Box.Axes, geom.Vec3{})
	c.Radius = -p.peeled
	return c, p.Box.Center
}

// radius returns how far the probe reaches along a direction, apart from a capsule's axis or a hull.
func (p *Probe) radius(direction geom.Vec3) float32 {
	if p.isCapsule() {
		return p.Capsule.Radius
	}
	return p.Box.Radius(direction) - p.peeled
}

func (p *Probe) skinned() Probe {
	thin := *p
	if p.Hull != nil {
		thin.peeled = tuning.Skin + tuning.Arrived
		return thin
	}
	thin.Capsule.Radius = geom.Max(p.Capsule.Radius-tuning.Skin, geom.Mul(p.Capsule.Radius, 0.5))
	thin.Box.Half = geom.Highest(p.Box.Half.Sub(geom.V(tuning.Skin, tuning.Skin, tuning.Skin)), geom.Vec3{})
	return thin
}

func (s *Scene) nearest(p *Probe, body int32) (collide.Nearest, bool) {
	switch t := &s.Traits[body]; {
	case p.isCapsule():
		return s.NearestToCapsule(&p.Capsule, body)
	case p.Hull == nil && t.Field != nil:
		return s.ground.Deepest(&p.Box, t.Field)
	case p.Hull == nil && t.Form == shape.BoxForm:
		return collide.BoxBox(&p.Box, &s.Bodies[body].Box), true
	default:
		return s.nearestOfAny(p, body)
	}
}

// NearestToCapsule returns where a capsule is deepest in a body. It may decline if they are apart.
func (s *Scene) NearestToCapsule(capsule *geom.Capsule, body int32) (collide.Nearest, bool) {
	switch t := &s.Traits[body]; t.Form {
	case shape.BoxForm:
		return collide.CapsuleBox(capsule, &s.Bodies[body].Box), true
	case shape.TerrainForm:
		return collide.CapsuleGround(capsule, t.Field)
	default:
		return s.nearestOfAny(&Probe{Capsule: *capsule}, body)
	}
}

func (s *Scene) nearestOfAny(p *Probe, body int32) (collide.Nearest, bool) {
	probe, origin := p.convex()
	other := s.solidFrom(origin, body)
	near, ok := other.Nearest(&probe)
	near.Point = near.Point.Add(origin)
	return near, ok
}

func (s *Scene) sweep(p *Probe, motion geom.Vec3, body int32) (collide.Impact, bool) {
	switch t := &s.Traits[body]; {
	case t.Field != nil:
		return p.sweepField(motion, t.Field)
	case t.Form != shape.BoxForm || p.Hull != nil:
		probe, origin := p.convex()
		other := s.solidFrom(origin, body)
		impact, ok := other.Sweep(&probe, motion)
		impact.Point = impact.Point.Add(origin)
		return impact, ok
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
	ok = ok && !field.StaysBelow(span, within.Low.Y)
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
	if p.Hull == nil {
		return collide.SweepBoxTriangle(&p.Box, motion, t)
	}
	probe, origin := p.convex()
	impact, ok := convex.Sweep(&probe, motion, convex.Triangle(t[0].Sub(origin), t[1].Sub(t[0]), t[2].Sub(t[0])))
	impact.Point = impact.Point.Add(origin)
	return impact, ok
}
