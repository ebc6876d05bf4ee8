package netcode

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

const (
	// trackLength covers delayTicks several times over.
	trackLength = 8
	// maxExtrapolation is how many ticks a thing keeps moving without news.
	maxExtrapolation = 6
	// jumpDistance, in metres beyond what a thing's speed explains, marks a
	// move that is shown as a cut.
	jumpDistance = 2
)

type sample struct {
	tick  float64
	state State
}

// track is the recent history of one thing.
type track struct {
	Description
	entity  ecs.Entity
	samples [trackLength]sample // Oldest first.
	count   int
}

func (t *track) add(state State, tick uint64) {
	// Nothing is sent of a thing at rest, so it rested until the snapshot before this.
	if before := float64(tick) - protocol.TicksPerDatagram; t.count > 0 {
		if last := t.samples[t.count-1]; last.tick < before && last.state.Velocity == (physics.Vec3{}) {
			t.push(sample{before, last.state})
		}
	}
	state.Pose.Rotation = state.Pose.Rotation.Normalized()
	t.push(sample{float64(tick), state})
}

func (t *track) push(s sample) {
	if t.count == trackLength {
		copy(t.samples[:], t.samples[1:])
		t.count--
	}
	t.samples[t.count] = s
	t.count++
}

// at returns the state at a tick. The track must not be empty.
func (t *track) at(tick float64) State {
	i := t.count - 1
	for i > 0 && t.samples[i].tick > tick {
		i--
	}
	from := &t.samples[i]
	switch {
	case tick <= from.tick:
		return from.state
	case i == t.count-1:
		state := from.state
		seconds := float32(min(tick-from.tick, maxExtrapolation)) * physics.TickSeconds
		state.Pose.Position = state.Pose.Position.AddScaled(state.Velocity, seconds)
		return state
	default:
		return between(from, &t.samples[i+1], tick)
	}
}

func between(from, to *sample, tick float64) State {
	a, b := from.state, &to.state
	explained := max(a.Velocity.Length(), b.Velocity.Length()) * float32(to.tick-from.tick) * physics.TickSeconds
	if a.Holder != b.Holder || b.Pose.Position.Sub(a.Pose.Position).Length() > explained+jumpDistance {
		return a
	}
	share := float32((tick - from.tick) / (to.tick - from.tick))
	mix := func(a, b float32) float32 { return a + (b-a)*share }
	a.Pose.Position = a.Pose.Position.Lerp(b.Pose.Position, share)
	a.Pose.Rotation = a.Pose.Rotation.Nlerp(b.Pose.Rotation, share)
	a.Velocity = a.Velocity.Lerp(b.Velocity, share)
	a.Gaze.Yaw = physics.WrapAngle(a.Gaze.Yaw + physics.WrapAngle(b.Gaze.Yaw-a.Gaze.Yaw)*share)
	a.Gaze.Pitch = mix(a.Gaze.Pitch, b.Gaze.Pitch)
	a.Wheels.Steer = mix(a.Wheels.Steer, b.Wheels.Steer)
	for i, drop := range b.Wheels.Drop {
		a.Wheels.Drop[i] = mix(a.Wheels.Drop[i], drop)
	}
	return a
}
