package netcode

import (
	"math"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const (
	// An error on screen fades by e every fadeSeconds, but no faster than fadeSpeed plus
	// fadeShare of the thing's own speed, so that nothing is seen to rush or go backwards.
	fadeSeconds, fadeSpeed, fadeShare = 0.1, 4, 0.25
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
	view         uint64 // Its number among those of the replica.
	shownTick    float64
	lag          float32
	shown        sample
	drawn        State
	offset       physics.Pose
	fading       float32 // The most m/s at which offset shrinks.
	seen         bool
	wasPredicted bool

	// awaited is set for a thing that came while its room was in view, and shows once the view has caught up.
	awaited bool
	// adrift says that shown is from another track, and hidden that another has taken over.
	adrift, hidden bool
	// current says that the other track has been drawn for this very view.
	current bool
	// until is the last tick on which a thing that has gone is drawn, and otherwise 0.
	until   float64
	visitor Description // For the room that it is predicted to have crossed to.
}

func (t *track) isVisible() bool { return t.seen && !t.hidden }

// frame returns the pose that what the thing carries is drawn from. A traveler's children turn with their gaze.
func (t *track) frame() physics.Pose {
	if t.Kind == sim.KindTraveler {
		return physics.Pose{Position: t.drawn.Pose.Position, Rotation: physics.QuatFromYaw(t.drawn.Gaze.Yaw)}
	}
	return t.drawn.Pose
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
	if t.seen && before.carrier == after.carrier && after.carrier == t.shown.carrier && before.teleports == after.teleports {
		t.setOffset(t.offset.Position.Add(before.Pose.Position.Sub(after.Pose.Position)), t.offset.Rotation.Mul(before.Pose.Rotation).Mul(after.Pose.Rotation.Inverse()))
	}
}

// setOffset starts a fade, unless the error is so large that it is better cut.
func (t *track) setOffset(position physics.Vec3, rotation physics.Quat) {
	speed := t.drawn.Velocity.Length()
	if size := position.Length(); size > jumpDistance+speed*maxLeadSeconds && size > t.offset.Position.Length()+jumpDistance {
		t.offset = inPlace
		return
	}
	t.offset, t.fading = physics.Pose{Position: position, Rotation: rotation.Normalized()}, fadeSpeed+fadeShare*speed
}

// moment is when a view is of, on each of the client's timelines.
type moment struct {
	home        *replica // The traveler's room.
	tick, input float64
	stride      float32
	eye         physics.Vec3
	seconds     float32 // Since the last view.
}

// sampleAt returns the thing as it should be by now, error aside.
func (t *track) sampleAt(m *moment) sample {
	position := t.drawn.Pose.Position
	if !t.seen {
		position = t.received[0].inWorld().Pose.Position
	}
	t.lag = protocol.Lag(position.Sub(m.eye).Length(), m.stride)
	if t.shownTick = m.tick - float64(t.lag); len(t.predicted) > 0 {
		return t.predicted.at(min(m.input, t.predicted.last().time))
	}
	return t.received.at(t.shownTick)
}

// draw sets t.drawn. Whatever carries the thing must have been drawn already.
func (t *track) draw(s *sample, m *moment) {
	predicted, seconds := len(t.predicted) > 0, m.seconds
	if t.current {
		t.current, seconds = false, 0
	}
	switch {
	case !t.seen || s.Holder != 0 || t.shown.Holder != 0 || s.teleports != t.shown.teleports:
		t.offset = inPlace
	case t.adrift || s.carrier != t.shown.carrier || predicted != t.wasPredicted:
		t.carryOn(s, seconds)
	}
	t.shown, t.seen, t.wasPredicted, t.adrift = *s, true, predicted, false
	if t.offset != inPlace {
		t.fade(seconds)
		t.shown.Pose = physics.Pose{Position: s.Pose.Position.Add(t.offset.Position), Rotation: t.offset.Rotation.Mul(s.Pose.Rotation)}
	}
	t.drawn = t.shown.inWorld()
}

// carryOn makes a thing go on as it was, when it changes its carrier or its timeline.
func (t *track) carryOn(s *sample, seconds float32) {
	t.shown.Pose.Position = t.shown.Pose.Position.AddScaled(t.shown.Velocity, seconds)
	pose := t.shown.inWorld().Pose
	if s.carrier != nil {
		pose = s.carrier.frame().Inverse().Mul(pose)
	}
	if t.Kind == sim.KindTraveler {
		pose.Rotation = s.Pose.Rotation // Their gaze turns them.
	}
	t.setOffset(pose.Position.Sub(s.Pose.Position), pose.Rotation.Mul(s.Pose.Rotation.Inverse()))
}

func (t *track) fade(seconds float32) {
	const unseen = 1e-4
	size, turn := t.offset.Position.Length(), physics.Vec3{X: t.offset.Rotation.X, Y: t.offset.Rotation.Y, Z: t.offset.Rotation.Z}
	if size < unseen && turn.Length() < unseen {
		t.offset = inPlace
		return
	}
	share := 1 - float32(math.Exp(float64(-seconds/fadeSeconds)))
	t.offset.Position = t.offset.Position.Scale(1 - min(share, t.fading*seconds/max(size, unseen)))
	t.offset.Rotation = t.offset.Rotation.Nlerp(physics.IdentityQuat(), share)
}
