package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Asleep reports whether a body that can move has been left out of the ticks.
func (s *Scene) Asleep(body int32) bool {
	return s.Traits[body].motion == 0 && s.Traits[body].Kind&(Kinematic|Dynamic) != 0
}

func (t *Traits) isSleeper() bool { return t.motion == 0 && t.Kind == Dynamic }

// Wake wakes a body, if it sleeps, and its island. It leaves the results of queries alone.
func (s *Scene) Wake(body int32) {
	if !s.Asleep(body) {
		return
	}
	s.startMoving(body)
	if s.Traits[body].Kind != Dynamic {
		return
	}
	s.island = append(s.island[:0], body)
	for next := 0; next < len(s.island); next++ {
		member := s.island[next]
		for p := range s.pairsOf(member) {
			if other := p.other(member); s.Traits[other].isSleeper() && s.touchesNow(p) {
				s.startMoving(other)
				s.island = append(s.island, other)
			}
		}
		for joint := range s.jointsOf(member) {
			if other := joint.other(member); s.Traits[other].isSleeper() {
				s.startMoving(other)
				s.island = append(s.island, other)
			}
		}
	}
}

// KeepAwake wakes a body, and does not let the time until now count as rest.
func (s *Scene) KeepAwake(body int32) {
	s.Wake(body)
	s.Traits[body].rested = false
}

// Rouse wakes the sleepers that something is about to touch. Wheels and loads are added after it, so that those it wakes
// have theirs.
func (s *Scene) Rouse() {
	for s.woke = true; s.woke; {
		s.woke = false
		for index := range s.watched.all {
			p := &s.pairs.items[index]
			sleeper := p.bodies[0]
			if !s.Traits[sleeper].isSleeper() {
				sleeper = p.bodies[1]
			}
			if s.disturbs(p.other(sleeper)) && s.touchesNow(p) {
				s.Wake(sleeper)
			}
		}
		for index := range s.stirredJoints.all {
			for side, body := range s.Joints[index].Bodies {
				if s.Traits[body].isSleeper() && s.disturbs(s.Joints[index].Bodies[1-side]) {
					s.Wake(body)
				}
			}
		}
	}
}

// disturbs reports whether what touches a body must be awake.
func (s *Scene) disturbs(body int32) bool {
	t, b := &s.Traits[body], &s.Bodies[body]
	return t.motion != 0 && (t.Kind == Dynamic || b.Reach+b.Travelled > 0)
}

// touches reports whether either body of a pair may bear on the other. Wheels are not remembered, so a chassis counts as
// touching whatever they might reach.
func (s *Scene) touches(p *pair) bool {
	return p.count > 0 || withinWheelReach(&s.Bodies[p.bodies[0]], &s.Bodies[p.bodies[1]])
}

func withinWheelReach(a, b *layout.Body) bool {
	return (a.Extent != a.Box.Half || b.Extent != b.Box.Half) && a.Bounds.Overlaps(&b.Bounds)
}

// touchesNow does not rely on the pair's having been looked at: bodies that were added asleep have no contacts yet.
func (s *Scene) touchesNow(p *pair) bool {
	s.update(p)
	return s.touches(p)
}

// leave wakes what may rest or hang on a body that is about to go from its place.
func (s *Scene) leave(body int32) {
	if s.Traits[body].Kind == Dynamic {
		s.Wake(body)
		return
	}
	for joint := range s.jointsOf(body) {
		s.KeepAwake(joint.other(body))
	}
	for p := range s.pairsOf(body) {
		if other := p.other(body); s.Asleep(other) && s.touchesNow(p) {
			s.Wake(other)
		}
	}
}

// SetField replaces a terrain's ground, and wakes what is on or near the cells that changed.
func (s *Scene) SetField(ground int32, field *terrain.Field) {
	old := s.Traits[ground].Field
	s.Traits[ground].Field = field
	if !s.Traits[ground].padded.Contains(&field.Bounds) {
		// This visits every body on the terrain, so it leaves room for the next edits.
		b, room := &s.Bodies[ground].Bounds, geom.V(0, tuning.Bedrock, 0)
		b.Low, b.High = field.Bounds.Low.Sub(room), field.Bounds.High.Add(room)
		s.reinsert(ground)
	}
	s.Bodies[ground].Bounds = field.Bounds
	for changed := range field.Changes(old) {
		s.found = s.mobileWithin(&changed, s.found[:0])
		for _, body := range s.found {
			if t := &s.Traits[body]; t.Kind != Dynamic || !s.collides(body, ground) || !field.DiffersUnder(old, &t.padded) {
				continue
			}
			if pair := s.pairBetween(body, ground); pair != 0 {
				s.pairs.items[pair].slack = 0
			}
			s.KeepAwake(body)
		}
	}
}

// arrive wakes the sleepers that a body has been put inside, or under the wheels of.
func (s *Scene) arrive(body int32) {
	for p := range s.pairsOf(body) {
		if other := p.other(body); s.Asleep(other) && s.touchesNow(p) && (p.count == 0 || s.depth(p) > tuning.Skin) {
			s.Wake(other)
		}
	}
}

func (s *Scene) depth(p *pair) (depth float32) {
	for _, manifold := range p.manifolds[:p.count] {
		for _, gap := range s.manifolds.items[manifold].Gaps {
			depth = max(depth, -gap)
		}
	}
	return depth
}
