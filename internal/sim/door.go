package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// latchTicks is the pause before a door moves. Clients hear of the move meanwhile,
// so that none whose round trip is shorter has predicted the door wrongly.
const latchTicks = 15

// door says where a door is on any tick, as a path does.
type door struct {
	Open   bool `field:"open"` // Where it is, or is going.
	Moving bool `field:"moving"`
	// Start is the low half of the tick on which it sets off.
	Start uint32 `field:"start"`
}

// progress returns the share of its move that is over, which goes on past 1.
func (d *door) progress(o *level.Object, tick uint64) float32 {
	if !d.Moving {
		return 1
	}
	return max(0, float32(int32(uint32(tick)-d.Start))/float32(o.Door.Seconds*physics.TickRate))
}

func (d *door) pose(o *level.Object, tick uint64) physics.Pose {
	t := min(1, d.progress(o, tick))
	share := float32(float32(t*t) * (3 - float32(2*t))) // It eases in and out.
	if !d.Open {
		share = 1 - share
	}
	turn := physics.QuatFromYaw(float32(o.Door.Turn * share))
	arm := o.Pose.Position.Sub(o.Door.Hinge)
	return physics.Pose{
		Position: o.Pose.Position.Add(turn.Rotate(arm).Sub(arm)).AddScaled(o.Door.Slide, share),
		Rotation: turn.Mul(o.Pose.Rotation),
	}
}

// poseAt returns where a platform or a door is on a tick.
func (s *State) poseAt(e ecs.Entity, o *level.Object, tick uint64) physics.Pose {
	if o.Door != nil {
		return s.doorStates.Get(e).pose(o, tick)
	}
	return poseOnPath(o, tick)
}

func (s *State) latchDoors() {
	s.doors.Each(func(e ecs.Entity, d *door, o *Object) {
		if d.Moving && d.progress(o.Definition, s.Tick-1) >= 1 {
			*d = door{Open: d.Open}
			s.noteChange(e)
		}
	})
}

// IsDoorMoving reports whether e is a door that is opening or closing, or about to.
func (s *State) IsDoorMoving(e ecs.Entity) bool {
	d := s.doorStates.Get(e)
	return d != nil && d.Moving
}

// IsDoorBlocked reports whether a traveler or a loose body is where a door would shut.
func (s *State) IsDoorBlocked(e ecs.Entity) bool {
	o := s.Objects.Get(e)
	shut := o.Definition.Pose
	hit, ok := s.physics.Overlap(o.shape, shut, physics.Filter{Kinds: physics.DynamicBodies})
	return ok && hit.Depth > touch || !s.nobody(nil, func(feet physics.Vec3) bool { return standsInBox(feet, shut, o.Definition.Box) })
}
