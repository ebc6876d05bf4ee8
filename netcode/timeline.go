package netcode

import (
	"slices"

	"github.com/wayfare/wayfare/physics"
)

const (
	// timelineLength covers the longest delay. Older samples are dropped timelineSlack at a time.
	timelineLength, timelineSlack = 12, 4
	// maxExtrapolation is how many ticks a thing keeps moving without news.
	maxExtrapolation = 15
	// jumpDistance, in metres beyond what a thing's speed explains, marks a
	// move that is shown as a cut.
	jumpDistance = 2.5
)

// sample is a thing's state at some time, relative to its carrier if it has one.
type sample struct {
	State
	time    float64
	carrier *track
	upright bool // It is a traveler on foot, who does not tilt with their carrier.
	// teleports changes with each. Nothing is blended or faded across one.
	teleports uint8
}

// timeline is a thing's recent samples, oldest first.
type timeline []sample

func (l *timeline) push(s *sample) {
	if len(*l) == timelineLength+timelineSlack {
		*l = slices.Delete(*l, 0, timelineSlack)
	}
	*l = append(*l, *s)
}

func (l timeline) last() *sample { return &l[len(l)-1] }

// at returns the state at a time. The timeline must not be empty.
func (l timeline) at(time float64) sample {
	i := len(l) - 1
	for i > 0 && l[i].time > time {
		i--
	}
	s := l[i]
	switch {
	case time <= s.time:
		return s
	case i+1 < len(l) && s.leadsTo(&l[i+1]):
		s.blend(&l[i+1], float32((time-s.time)/(l[i+1].time-s.time)))
	default:
		s.Pose.Position = s.Pose.Position.AddScaled(s.Velocity, float32(min(time-s.time, maxExtrapolation))*physics.TickSeconds)
	}
	s.time = time
	return s
}

func (s *sample) leadsTo(next *sample) bool {
	explained := max(s.Velocity.Length(), next.Velocity.Length()) * float32(next.time-s.time) * physics.TickSeconds
	return s.carrier == next.carrier && s.Holder == next.Holder && s.teleports == next.teleports &&
		next.Pose.Position.Sub(s.Pose.Position).Length() <= explained+jumpDistance
}

func (s *sample) blend(to *sample, share float32) {
	mix := func(a, b float32) float32 { return a + (b-a)*share }
	s.Pose.Position = s.Pose.Position.Lerp(to.Pose.Position, share)
	s.Pose.Rotation = s.Pose.Rotation.Nlerp(to.Pose.Rotation, share)
	s.Velocity = s.Velocity.Lerp(to.Velocity, share)
	s.Gaze.Yaw = physics.WrapAngle(s.Gaze.Yaw + physics.WrapAngle(to.Gaze.Yaw-s.Gaze.Yaw)*share)
	s.Gaze.Pitch = mix(s.Gaze.Pitch, to.Gaze.Pitch)
	s.Wheels.Steer = mix(s.Wheels.Steer, to.Wheels.Steer)
	for i, drop := range to.Wheels.Drop {
		s.Wheels.Drop[i] = mix(s.Wheels.Drop[i], drop)
	}
}

// inWorld returns the state that the sample has where its carrier is drawn.
func (s *sample) inWorld() State {
	state := s.State
	if s.carrier == nil {
		return state
	}
	frame := s.carrier.frame()
	state.Pose.Position, state.Velocity = frame.Apply(s.Pose.Position), s.carrier.drawn.Velocity.Add(frame.Rotation.Rotate(s.Velocity))
	state.Gaze.Yaw = physics.WrapAngle(s.Gaze.Yaw + frame.Rotation.Yaw())
	if !s.upright {
		state.Pose.Rotation = frame.Rotation.Mul(s.Pose.Rotation)
	}
	return state
}
