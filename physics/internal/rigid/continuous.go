package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/solver"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Contacts are foreseen from the velocities that a tick starts with, and they yield. So a body that is struck within the
// tick, or crushed, can still enter a wall. The last check follows the centre of each of its convex parts through the
// tick, and takes the body back if one went in. Its velocity stays, for the next tick's contacts to deal with.
//
// Sweeping the whole shape instead would stop at everything that it merely slides along.

// innerRadius returns that of the greatest ball about its centre that each part of a shape holds.
func innerRadius(s *shape.Shape) float32 {
	switch s.Form {
	case shape.HullForm:
		return s.Hull.Inner
	case shape.CompoundForm:
		least := float32(geom.Huge)
		for i := range s.Parts {
			least = geom.Min(least, innerRadius(&s.Parts[i].Shape))
		}
		return least
	default:
		return geom.Min(geom.Min(s.Half.X, s.Half.Y), s.Half.Z)
	}
}

// notePressure has a body checked, however slow it is, while it is deep in one that cannot yield.
func (s *Scene) notePressure(p *pair) {
	if t := &s.Traits[p.bodies[0]]; s.depth(p) > t.core {
		t.pressed, p.slack = true, 0
	}
}

// mayHaveTunnelled judges a dynamic body that moved farther than its core, or was pressed.
func (s *Scene) mayHaveTunnelled(body int32) bool {
	t := &s.Traits[body]
	return t.pressed || t.contacts > 0 || t.firstJoint != 0 || s.isFast(body)
}

func (s *Scene) isFast(body int32) bool {
	return s.Bodies[body].Travelled > geom.Mul(s.Traits[body].core, tuning.FastCores)
}

// holdBack checks the suspects against all that is no lighter than they are, the static world last, and then the rest.
func (s *Scene) holdBack() {
	for _, kind := range [...]Kind{Dynamic, Kinematic, Static} {
		for _, body := range s.suspects {
			s.holdBackFrom(body, kind)
		}
	}
	for next := 0; next < len(s.suspects); next++ { //nolint:intrange // the list grows
		s.shoveLighter(s.suspects[next])
	}
	s.suspects = s.suspects[:0]
}

// holdBackFrom checks a body against one kind. Between kinematic bodies the slower has the last word, so that a press does
// not take a crate through a lift that stands still.
func (s *Scene) holdBackFrom(body int32, kind Kind) {
	for slowerThan := float32(geom.Huge); slowerThan > 0; {
		obstacle, first := s.firstObstacle(body, kind, slowerThan)
		if obstacle == 0 {
			return
		}
		if s.takeBack(body, obstacle, first); kind != Kinematic {
			return
		}
		slowerThan = s.Bodies[obstacle].Travelled
	}
}

// firstObstacle returns what a body first went too deep into, or 0, and at what fraction of its path. It sees only bodies
// of one kind that travelled less than some distance.
func (s *Scene) firstObstacle(body int32, kind Kind, slowerThan float32) (obstacle int32, first float32) {
	t, b := &s.Traits[body], &s.Bodies[body]
	path := s.pathOf(body)
	swept := geom.Between(b.Box.Center, b.Box.Center.Sub(path.Shift))
	if t.Form == shape.CompoundForm || kind == Static && s.isFast(body) {
		swept = swept.Grown(b.Radius)
	}
	swept = swept.Grown(t.core)
	first = 1
	for _, other := range s.obstacles(body, &swept, kind) {
		if o := &s.Bodies[other]; o.InverseMass > b.InverseMass || o.Travelled >= slowerThan {
			continue
		}
		if fraction := s.clearFraction(body, other); fraction < first {
			first, obstacle = fraction, other
		}
	}
	return obstacle, first
}

// takeBack has a body follow its path only up to a fraction, and go along with an obstacle for the rest of the tick.
func (s *Scene) takeBack(body, obstacle int32, first float32) {
	t, b, path := &s.Traits[body], &s.Bodies[body], s.pathOf(body)
	carrier := s.pathOf(obstacle)
	carried := carrier.Of(b.Box.Center.Sub(s.Bodies[obstacle].Box.Center))
	if first == 0 && t.heldAt == s.ticks-1 { // the contacts did not deal with it, and it would be held for ever
		b.Velocity = b.Velocity.Lerp(s.PointVelocity(obstacle, b.Box.Center), 0.5)
		b.Spin = b.Spin.Lerp(s.Bodies[obstacle].Spin, 0.5)
	}
	s.amendPath(body, solver.Path{Shift: carried.Sub(path.Shift).Scale(1 - first), Turn: carrier.Turn.Sub(path.Turn).Scale(1 - first)})
}

// amendPath moves a body on from where its path ended.
func (s *Scene) amendPath(body int32, by solver.Path) {
	t, b, path := &s.Traits[body], &s.Bodies[body], s.pathOf(body)
	b.Box.Center, b.Rotation, t.heldAt = b.Box.Center.Add(by.Shift), solver.Turned(b.Rotation, by.Turn), s.ticks
	s.solver.SetPath(t.motion, solver.Path{Shift: path.Shift.Add(by.Shift), Turn: path.Turn.Add(by.Turn)})
	s.refresh(body)
	for p := range s.pairsOf(body) {
		p.slack = 0
	}
}

func (s *Scene) pathOf(body int32) solver.Path { return s.solver.Path(s.Traits[body].motion) }

// obstacles returns the bodies of some kinds that a body could meet within some bounds. The result lasts until the next query.
func (s *Scene) obstacles(body int32, within *geom.Bounds, kinds Kind) []int32 {
	found, paired := s.found[:0], s.Traits[body].padded.Contains(within)
	switch {
	case paired:
		for p := range s.pairsOf(body) {
			found = append(found, p.other(body))
		}
	case kinds == Static:
		found = s.static.Overlapping(within, found)
	default:
		found = s.mobileWithin(within, found)
	}
	kept := found[:0]
	for _, other := range found {
		o := &s.Traits[other]
		if o.Kind&kinds != 0 && other != body && o.padded.Overlaps(within) && (paired || s.collides(body, other)) {
			kept = append(kept, other)
		}
	}
	return kept
}

// clearFraction returns how much of its path a body can take before a part of it is too deep in another.
func (s *Scene) clearFraction(body, other int32) float32 {
	t, box, path, otherPath := &s.Traits[body], &s.Bodies[body].Box, s.pathOf(body), s.pathOf(other)
	spines := s.Traits[other].Kind == Static && s.isFast(body)
	follow := func(part *shape.Shape, axes *geom.Axes, arm geom.Vec3) float32 {
		end := box.Center.Add(arm)
		fraction := s.followBall(end, path.Of(arm).Sub(otherPath.Of(end.Sub(s.Bodies[other].Box.Center))), innerRadius(part), other)
		if sp, long := spineOf(part, axes, arm); long && spines {
			return geom.Min(fraction, s.followSpine(body, &sp, &path, other))
		}
		return fraction
	}
	if form := s.shapeOf(body); form.Form != shape.CompoundForm {
		return follow(&form, &box.Axes, geom.Vec3{})
	}
	first := float32(1)
	for i := range t.Model.Parts {
		part := &t.Model.Parts[i]
		axes := geom.Axes{box.Axes.Out(part.Axes[0]), box.Axes.Out(part.Axes[1]), box.Axes.Out(part.Axes[2])}
		first = geom.Min(first, follow(&part.Shape, &axes, box.Axes.Out(part.Center)))
	}
	return first
}

// followBall returns the fraction of a motion at which a ball touched a body, if its core went on to enter. Otherwise it is 1.
func (s *Scene) followBall(end, motion geom.Vec3, radius float32, body int32) float32 {
	length := motion.Length()
	if length < tuning.Stillness {
		return 1
	}
	stretch := 1 + geom.Mul(radius, tuning.HeldCore)/length
	fraction, normal, hit := s.CastRayAt(body, end.Sub(motion), motion.Scale(stretch))
	approach := -motion.Dot(normal)
	if !hit || approach <= 0 {
		return 1
	}
	return geom.Max(geom.Mul(fraction, stretch)-radius/approach, 0)
}
