package sim

import (
	"math"

	"github.com/wayfare/wayfare/ecs"
)

// Nudge changes the last bit of a body's position in the physics, and tells nobody.
func Nudge(s *State, e ecs.Entity) {
	body := s.physics.Body(s.bodyOf(e))
	body.Pose.Position.X = math.Float32frombits(math.Float32bits(body.Pose.Position.X) ^ 1)
	s.physics.SetBody(s.bodyOf(e), body)
}
