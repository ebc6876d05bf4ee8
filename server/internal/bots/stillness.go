package bots

import (
	"time"

	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// A view stands still if a traveler who was faster than movingSpeed, in m/s, has moved less than stillDistance metres.
const movingSpeed, stillDistance = 1, 0.001

// stillness counts the frames on which a moving traveler's view stood still, or lost them.
type stillness struct {
	frames, still int

	moving bool
	at     physics.Vec3
	when   time.Duration
}

func (s *stillness) note(view *netcode.View, now time.Duration) {
	if view.Passed {
		s.at = view.Shift.Apply(s.at)
	}
	if now-s.when < frameLength/2 {
		return // A late frame is followed at once by the next.
	}
	if s.when = now; s.moving {
		s.frames++
		if view.Self == nil || view.Self.Pose.Position.Sub(s.at).Length() < stillDistance {
			s.still++
		}
	}
	if view.Self != nil {
		s.at, s.moving = view.Self.Pose.Position, view.Self.Velocity.Length() > movingSpeed
	}
}
