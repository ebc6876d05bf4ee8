package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// usable is on a door, and on any object that can be used.
type usable struct {
	index uint32 // Into the level's objects, for scenery.
}

// usePrompt offers the nearest door or usable object. A door on the move offers nothing,
// so that a second press, or a late one, cannot undo the first.
func (s *State) usePrompt(traveler ecs.Entity) (nearest Prompt) {
	least := float32(reach)
	s.usables.Each(func(e ecs.Entity, u *usable, _ *Object) {
		distance, ok := s.distanceToUse(traveler, e)
		if !ok || distance > least {
			return
		}
		least, nearest = distance, Prompt{Action: ActionUse, Target: e, Object: u.index}
		switch d := s.doorStates.Get(e); {
		case d == nil:
		case d.Moving:
			nearest = Prompt{}
		case d.Open:
			nearest.Action = ActionClose
		default:
			nearest.Action = ActionOpen
		}
	})
	return nearest
}

// CanUse reports whether a traveler is on foot, near a door or a usable object, and in sight of it.
func (s *State) CanUse(traveler, e ecs.Entity) bool {
	_, ok := s.distanceToUse(traveler, e)
	return ok
}

func (s *State) distanceToUse(traveler, e ecs.Entity) (distance float32, ok bool) {
	o, feet := s.definition(e), s.Motions.Get(traveler).Position
	pose := o.Pose
	if m := s.Motions.Get(e); m != nil {
		pose = m.Pose()
	}
	if distance = distanceToBox(feet, pose, o.Box); distance > reach || s.Seats.Has(traveler) {
		return distance, false
	}
	chest, half := feet.AddScaled(up, chestHeight), o.Box.Scale(0.5)
	local := pose.ApplyInverse(chest)
	nearest := pose.Apply(physics.Vec3{X: clamp(local.X, half.X), Y: clamp(local.Y, half.Y), Z: clamp(local.Z, half.Z)})
	// Short of it, as it may be flush with a wall.
	return distance, s.inSight(chest, nearest.AddScaled(chest.Sub(nearest).Normalized(), touch), e)
}
