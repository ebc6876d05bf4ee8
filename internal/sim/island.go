package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// maxLoadHeight is how high above a deck its load can be stacked, in metres.
	maxLoadHeight = 6
	// maxStack bounds the chain of things that carry one another.
	maxStack = 48
	// A rider in the air is still aboard up to jumpHeight above the deck, and a
	// body up to bounceHeight, which is more than any cart's wheels.
	jumpHeight, bounceHeight = 2, 0.7
)

// Island returns all that crosses with root, root first: a traveler and their belongings,
// or a vehicle with its trailers, riders, cargo and belongings, and the children of them all.
func (s *State) Island(root ecs.Entity) []ecs.Entity {
	island := []ecs.Entity{root}
	if s.vehicles.Has(root) {
		centre, radius := s.Motions.Get(root).Position, s.span(s.train(root))+maxLoadHeight
		s.moving.Each(func(e ecs.Entity, m *Motion) {
			if e != root && !s.Attachments.Has(e) && m.Position.Sub(centre).Length() < radius && s.restsOn(e, func(carrier ecs.Entity) bool { return carrier == root }) {
				island = append(island, e)
			}
		})
	}
	for _, e := range island {
		if s.Travelers.Has(e) {
			island = s.AppendBelongings(island, e)
		}
	}
	return s.withChildren(island)
}

// restsOn reports whether one of the things that carry e, directly or not, is wanted.
func (s *State) restsOn(e ecs.Entity, wanted func(ecs.Entity) bool) bool {
	for range maxStack {
		if e = s.carrierOf(e); e.IsZero() {
			return false
		}
		if wanted(e) {
			return true
		}
	}
	return false
}

// carrierOf returns what a body is joined to, or else what is beneath it or a traveler.
func (s *State) carrierOf(e ecs.Entity) ecs.Entity {
	// What it was joined to may have left, above all in a prediction.
	if j := s.joints.Get(e); j != nil && (j.to.IsZero() || s.World.Alive(j.to)) {
		return j.to
	}
	var hit physics.Hit
	switch m := s.Motions.Get(e); s.Identities.Get(e).Kind {
	case KindScenery, KindItem, KindProp, KindProjectile, KindGrave:
	case KindTraveler:
		if stance := s.Stances.Get(e); stance.Flying || s.World.Alive(stance.Support) {
			return stance.Support
		}
		hit, _ = s.physics.CastRay(m.Position, down.Scale(jumpHeight), physics.Filter{})
	case KindCargo, KindVehicle:
		size, others := s.definition(e).Box, physics.Filter{Ignore: s.bodyOf(e)}
		if s.definition(e).Parts != nil {
			hit, _ = s.physics.CastRay(m.Position, down.Scale(s.Radius(e)+touch), others)
			break
		}
		// A little smaller, so as to start clear of what it touches at the sides and above.
		trim := min(2*touch, size.Scale(0.5).X, size.Scale(0.5).Y, size.Scale(0.5).Z)
		shape := physics.Box(size.Sub(physics.Vec3{X: trim, Y: trim, Z: trim}))
		hit, _ = s.physics.Sweep(shape, m.Pose(), down.Scale(bounceHeight), others)
	}
	return s.entityOf(hit.Body)
}

// carry moves an island rigidly so that its root has a pose, and returns the
// turn about the vertical. A traveler's own pose is turned by their gaze.
func (s *State) carry(island []ecs.Entity, to physics.Pose) (turn float32) {
	from := s.poseOf(island[0])
	transform := to.Mul(from.Inverse())
	turn = physics.WrapAngle(to.Rotation.Yaw() - from.Rotation.Yaw())
	for _, e := range island {
		m := s.Motions.Get(e)
		if m == nil {
			continue
		}
		m.Position, m.Asleep = to.Apply(from.ApplyInverse(m.Position)), false
		m.Velocity, m.Spin = transform.Rotation.Rotate(m.Velocity), transform.Rotation.Rotate(m.Spin)
		if gaze := s.Gazes.Get(e); gaze != nil {
			gaze.turn(turn)
			hold := s.footholds.Get(e)
			hold.Offset = transform.Rotation.Rotate(hold.Offset)
		} else {
			m.Rotation = transform.Rotation.Mul(m.Rotation).Normalized()
		}
	}
	return turn
}

func (s *State) poseOf(e ecs.Entity) physics.Pose {
	pose := s.Motions.Get(e).Pose()
	if gaze := s.Gazes.Get(e); gaze != nil {
		pose.Rotation = physics.QuatFromYaw(gaze.Yaw)
	}
	return pose
}

// halt brings an island to rest.
func (s *State) halt(island []ecs.Entity) {
	for _, e := range island {
		if m := s.Motions.Get(e); m != nil {
			m.Velocity, m.Spin = physics.Vec3{}, physics.Vec3{}
		}
	}
}
