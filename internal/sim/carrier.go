package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// leapRange is how far beyond its carrier's bounds a traveler in the air still
	// belongs to it, in metres: a jump on a moving deck is drawn from that deck.
	leapRange = 2.5
	// cargoTicks is how often a body that is awake looks for a deck beneath it.
	cargoTicks = 8
	// slipSpeed, in m/s, is the fastest that cargo moves over the deck that carries it.
	slipSpeed = 3
)

func (s *State) followCarriers() {
	s.carried.Each(s.followCarrier)
	for id := range s.physics.Awake() {
		e := s.entityOf(id)
		if c := s.Carriers.Get(e); c != nil {
			if m := s.Motions.Get(e); (m.Asleep || (s.Tick+uint64(s.SerialOf(e)))%cargoTicks == 0) && !s.Attachments.Has(e) {
				c.By = s.deckUnder(m)
			}
		}
	}
}

// deckUnder returns the moving vehicle that a body goes along with, if any. It only
// decides how the body is drawn, so it casts no ray.
func (s *State) deckUnder(m *Motion) (deck ecs.Entity) {
	if m.Velocity.LengthSquared() < stillSpeed*stillSpeed {
		return deck
	}
	lowest := float32(maxLoadHeight)
	s.carts.Each(func(e ecs.Entity, _ *vehicle, o *Object, cart *Motion) {
		size := o.Definition.Box
		if bound := size.X + size.Z + maxLoadHeight; m.Position.Sub(cart.Position).LengthSquared() > bound*bound {
			return
		}
		at := cart.Pose().ApplyInverse(m.Position)
		if at.Y > 0 && at.Y < lowest && 2*abs(at.X) < size.X && 2*abs(at.Z) < size.Z && m.Velocity.Sub(cart.velocityAt(m.Position)).Length() < slipSpeed {
			deck, lowest = e, at.Y
		}
	})
	return deck
}

func (s *State) followCarrier(e ecs.Entity, c *Carried, stance *Stance, m *Motion) {
	switch {
	case s.Motions.Has(stance.Support):
		c.By = stance.Support
	case c.By.IsZero():
	case stance.Grounded || stance.Swimming || !s.World.Alive(c.By) || s.descends(c.By, e),
		m.Position.Sub(s.Motions.Get(c.By).Position).Length() > s.Radius(c.By)+leapRange:
		c.By = ecs.Entity{}
	}
}

// Radius returns how far from its position e reaches.
func (n *Entities) Radius(e ecs.Entity) float32 {
	if o := n.Objects.Get(e); o != nil {
		return o.Definition.Box.Scale(0.5).Length()
	}
	return TravelerHeight
}

// TiedTo returns the moving thing that e cannot be simulated without: what a
// body is joined to, or else what carries it. It is zero if there is none.
func (s *State) TiedTo(e ecs.Entity) (to ecs.Entity) {
	if j := s.joints.Get(e); j != nil {
		to = j.to
	} else if c := s.Carriers.Get(e); c != nil && (!s.Attachments.Has(e) || s.IsSolid(e)) {
		to = c.By
	}
	if !s.Motions.Has(to) {
		return ecs.Entity{}
	}
	return to
}

// Relative returns e's motion and gaze as clients are told them: in the frame of
// its carrier, if it has one. Whichever it lacks is zero.
func (n *Entities) Relative(e ecs.Entity) (motion Motion, gaze Gaze) {
	if n.relateToCarrier(e) {
		return n.relative.motion, n.relative.gaze
	}
	if m := n.Motions.Get(e); m != nil {
		motion = *m
	}
	if g := n.Gazes.Get(e); g != nil {
		gaze = *g
	}
	return motion, gaze
}

// relateToCarrier fills n.relative, if e is carried.
func (n *Entities) relateToCarrier(e ecs.Entity) bool {
	c := n.Carriers.Get(e)
	if c == nil || c.By.IsZero() {
		return false
	}
	carrier, r := n.Motions.Get(c.By), &n.relative
	if carrier == nil {
		return false
	}
	// A traveler's children turn with their gaze.
	if gaze := n.Gazes.Get(c.By); gaze != nil {
		carrier = &Motion{Position: carrier.Position, Rotation: physics.QuatFromYaw(gaze.Yaw), Velocity: carrier.Velocity}
	}
	r.ownMotion, r.ownGaze = n.Motions.Get(e), n.Gazes.Get(e)
	if r.motion, r.gaze = *r.ownMotion, (Gaze{}); r.ownGaze != nil {
		r.gaze = *r.ownGaze
		r.gaze.turn(-carrier.Rotation.Yaw())
	} else {
		r.motion.Rotation = carrier.Rotation.Inverse().Mul(r.motion.Rotation)
		r.motion.Spin = carrier.Rotation.Inverse().Rotate(r.motion.Spin.Sub(carrier.Spin))
	}
	if seat := n.Seats.Get(e); seat != nil && seat.Vehicle == c.By {
		r.motion.Position, r.motion.Velocity = SeatPoint(n.Objects.Get(c.By).Definition, int(seat.Seat)), physics.Vec3{}
		return true
	}
	r.motion.Velocity = carrier.Rotation.Inverse().Rotate(r.motion.Velocity.Sub(carrier.velocityAt(r.motion.Position)))
	r.motion.Position = carrier.Pose().ApplyInverse(r.motion.Position)
	return true
}
