package sim

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// An island is approaching a doorway when it is within approachDistance
	// metres of its reach, plus the way it makes in approachSeconds.
	approachDistance = 4
	approachSeconds  = 1
	// sill is how far below its threshold a doorway still catches feet.
	sill = 0.5
)

func (s *State) doorwayInReach(feet physics.Vec3) (index uint32, ok bool) {
	var least float32
	for i := range s.blueprint.Level.Doorways {
		d := &s.blueprint.Level.Doorways[i]
		if distance := feet.Sub(d.Position).Length(); distance <= d.Reach && (!ok || distance < least) {
			index, least, ok = uint32(i), distance, true
		}
	}
	return index, ok
}

// Approaching reports whether root is near enough to a doorway to keep places
// reserved beyond it.
func (s *State) Approaching(root ecs.Entity, doorway int) bool {
	m := s.Motions.Get(root)
	if m == nil {
		return false
	}
	// Reach is measured to the driver, who may sit far from the centre.
	var size float32
	if s.Objects.Has(root) {
		size = s.Radius(root)
	}
	return approaching(m, &s.blueprint.Level.Doorways[doorway], size)
}

func approaching(m *Motion, d *level.Doorway, margin float32) bool {
	way := float32(m.Velocity.Length() * approachSeconds)
	return m.Position.Sub(d.Position).Length() < max(d.Reach, d.Width, d.Height)+approachDistance+way+margin
}

// isCarriedThrough reports whether e will cross with a vehicle that is on its
// way in, and not by itself. One that is parked in the doorway is only a floor.
func (s *State) isCarriedThrough(e ecs.Entity, inward physics.Vec3) bool {
	walking := s.Travelers.Has(e) && s.Motions.Get(e).Velocity.Dot(inward) > 4*stillSpeed
	return s.restsOn(e, func(carrier ecs.Entity) bool {
		return s.vehicles.Has(carrier) && (!walking || s.Motions.Get(carrier).Velocity.Dot(inward) > stillSpeed)
	})
}

// crosser is one who may cross. Its pointers last only while the doorways are watched.
type crosser struct {
	entity ecs.Entity
	trail  *trail
	motion *Motion
}

// watchDoorways looks only at what has moved, so that parked vehicles cost nothing for each doorway.
func (s *State) watchDoorways() {
	s.moved = slices.Grow(s.moved[:0], s.crossers.Len())
	s.crossers.Each(func(e ecs.Entity, t *trail, m *Motion) {
		if t.from != m.Position {
			s.moved = append(s.moved, crosser{e, t, m})
		}
	})
	for i := range s.blueprint.Level.Doorways {
		if d := &s.blueprint.Level.Doorways[i]; d.WalkThrough {
			s.watchDoorway(i, d)
		}
	}
	s.crossers.Each(func(_ ecs.Entity, t *trail, m *Motion) { t.from = m.Position })
}

func (s *State) watchDoorway(index int, d *level.Doorway) {
	frame := d.Frame()
	for _, c := range s.moved {
		e, t, m := c.entity, c.trail, c.motion
		if !approaching(m, d, 0) || s.IsFlying(e) {
			continue
		}
		from, to := frame.ApplyInverse(t.from), frame.ApplyInverse(m.Position)
		if from.Z < 0 || to.Z >= from.Z || s.isCarriedThrough(e, frame.Rotation.Rotate(forward)) {
			continue
		}
		kind := RequestApproach
		if to.Z < 0 {
			at := from.Lerp(to, from.Z/(from.Z-to.Z))
			if 2*abs(at.X) > d.Width || at.Y < -s.sillFor(e) || at.Y > d.Height {
				continue
			}
			kind, t.passed, t.at = RequestPass, d, m.Pose()
		}
		s.request(Request{Kind: kind, Who: e, Doorway: index})
	}
}

// sillFor lets a swimmer, whose feet hang deep, through a doorway that their head is in.
func (s *State) sillFor(e ecs.Entity) float32 {
	if stance := s.Stances.Get(e); stance != nil && stance.Swimming {
		return TravelerHeight
	}
	return sill
}

// Rebuff stops an island that has passed a doorway's plane as a wall would.
func (s *State) Rebuff(root ecs.Entity, doorway int) {
	defer s.tape.begin(callRebuff).thing(root).number(int64(doorway)).end()
	const clearance = 0.01
	frame, m := s.blueprint.Level.Doorways[doorway].Frame(), s.Motions.Get(root)
	inward, island := frame.Rotation.Rotate(forward), s.Island(root)
	// One that has run on may be falling by now, or beside the doorway.
	if t := s.trails.Get(root); t != nil && t.passed == &s.blueprint.Level.Doorways[doorway] && t.at.Position != m.Position {
		pose := t.at
		if s.Travelers.Has(root) {
			pose.Rotation = s.poseOf(root).Rotation
		}
		s.halt(island)
		s.carry(island, pose)
	}
	depth, speed := clearance-frame.ApplyInverse(m.Position).Z, max(0, m.Velocity.Dot(inward))
	for _, e := range island {
		if m := s.Motions.Get(e); m != nil {
			m.Position, m.Velocity = m.Position.AddScaled(inward, -depth), m.Velocity.AddScaled(inward, -speed)
			s.sync(e)
		}
	}
}
