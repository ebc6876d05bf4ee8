package netcode

import (
	"math"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

const (
	// An error on screen fades by e every fadeSeconds, but no faster than fadeSpeed
	// plus half the thing's own speed, so that nothing is seen to go backwards.
	fadeSeconds, fadeSpeed = 0.1, 5
	// maxLeadSeconds is how far a prediction may be ahead of what is interpolated,
	// for a change from one to the other to be faded and not cut.
	maxLeadSeconds = 0.75
)

// track is all that the client knows of one thing.
type track struct {
	Description
	entity ecs.Entity // Zero until it has been described.
	record []byte
	radius float32

	// words are its state in a capture, the newest that the client has.
	words   []int32
	capture uint64
	// pending is set while the words wait for a description, its own or another's.
	pending bool

	// received is by the room's tick, and predicted by the client's input. That is
	// empty unless the thing is drawn from the prediction.
	received, predicted timeline

	// These are as of the last view. shown includes offset, and drawn is shown in the world.
	shownTick    float64
	lag          float32
	shown        sample
	drawn        State
	offset       physics.Pose
	seen         bool
	wasPredicted bool
}

// newest returns the latest that is known or foreseen.
func (t *track) newest() *sample {
	if len(t.predicted) > 0 {
		return t.predicted.last()
	}
	return t.received.last()
}

func (t *track) receive(s *sample) {
	if len(t.received) == 0 {
		t.received.push(s)
		return
	}
	last := *t.received.last()
	guessed := t.shownTick > last.time && !t.wasPredicted
	var before sample
	if guessed {
		before = t.received.at(t.shownTick)
	}
	// Nothing is sent of a thing at rest, so it rested until its turn before this one.
	if rested := s.time - protocol.TicksPerDatagram - float64(t.lag); last.time < rested && last.Velocity == (physics.Vec3{}) {
		last.time = rested
		t.received.push(&last)
	}
	if t.received.push(s); guessed {
		after := t.received.at(t.shownTick)
		t.hide(&before, &after)
	}
}

// hide keeps a thing where it is drawn, though its state has been revised.
func (t *track) hide(before, after *sample) {
	if t.seen && before.carrier == after.carrier && after.carrier == t.shown.carrier {
		t.offset.Position = t.offset.Position.Add(before.Pose.Position.Sub(after.Pose.Position))
		t.offset.Rotation = t.offset.Rotation.Mul(before.Pose.Rotation).Mul(after.Pose.Rotation.Inverse()).Normalized()
	}
}

// moment is when a view is of, on each of the client's timelines.
type moment struct {
	tick, input float64
	stride      float32
	eye         physics.Vec3
	seconds     float32 // Since the last view.
}

// sampleAt returns the thing as it should be by now, error aside.
func (t *track) sampleAt(m *moment) sample {
	t.lag = protocol.Lag(t.drawn.Pose.Position.Sub(m.eye).Length(), m.stride)
	t.shownTick = max(t.shownTick, m.tick-float64(t.lag))
	if len(t.predicted) > 0 {
		return t.predicted.at(m.input)
	}
	return t.received.at(t.shownTick)
}

// draw sets t.drawn. Whatever carries the thing must have been drawn already.
func (t *track) draw(s *sample, m *moment) {
	predicted := len(t.predicted) > 0
	switch {
	case !t.seen || s.Holder != 0 || t.shown.Holder != 0:
		t.offset = physics.Pose{Rotation: physics.IdentityQuat()}
	case s.carrier != t.shown.carrier || predicted != t.wasPredicted:
		t.carryOn(s, m.seconds)
	}
	t.shown, t.seen, t.wasPredicted = *s, true, predicted
	if t.offset != (physics.Pose{Rotation: physics.IdentityQuat()}) {
		t.fade(m.seconds)
		t.shown.Pose = physics.Pose{Position: s.Pose.Position.Add(t.offset.Position), Rotation: t.offset.Rotation.Mul(s.Pose.Rotation)}
	}
	t.drawn = t.shown.inWorld()
}

// carryOn makes a thing go on as it was, when it changes its carrier or its timeline.
func (t *track) carryOn(s *sample, seconds float32) {
	t.shown.Pose.Position = t.shown.Pose.Position.AddScaled(t.shown.Velocity, seconds)
	position := t.shown.inWorld().Pose.Position
	if s.carrier != nil {
		position = s.carrier.drawn.Pose.ApplyInverse(position)
	}
	t.offset = physics.Pose{Position: position.Sub(s.Pose.Position), Rotation: t.shown.Pose.Rotation.Mul(s.Pose.Rotation.Inverse()).Normalized()}
}

func (t *track) fade(seconds float32) {
	const unseen = 1e-4
	size, speed := t.offset.Position.Length(), t.drawn.Velocity.Length()
	share := 1 - float32(math.Exp(float64(-seconds/fadeSeconds)))
	turn := physics.Vec3{X: t.offset.Rotation.X, Y: t.offset.Rotation.Y, Z: t.offset.Rotation.Z}
	if size > jumpDistance+speed*maxLeadSeconds || size < unseen && turn.Length() < unseen {
		t.offset = physics.Pose{Rotation: physics.IdentityQuat()}
		return
	}
	t.offset.Position = t.offset.Position.Scale(1 - min(share, (fadeSpeed+speed/2)*seconds/max(size, unseen)))
	t.offset.Rotation = t.offset.Rotation.Nlerp(physics.IdentityQuat(), share)
}
