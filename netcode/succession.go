package netcode

// A thing that crosses has one track in the room that it leaves and another in the next.
// The second takes over from the first where that was last drawn, so nothing jumps,
// stands still or shows twice.

import (
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// lingerTicks is how long a thing that has gone moves on, while it is waited for beyond a doorway.
const lingerTicks = 2*protocol.TicksPerGlimpse + protocol.TicksPerDatagram

var inPlace = physics.Pose{Rotation: physics.IdentityQuat()}

// moved returns a state in other coordinates. A traveler on foot is turned by their gaze alone.
func (s State) moved(shift physics.Pose, upright bool) State {
	s.Pose.Position, s.Velocity = shift.Apply(s.Pose.Position), shift.Rotation.Rotate(s.Velocity)
	if s.Gaze.Yaw = physics.WrapAngle(s.Gaze.Yaw + shift.Rotation.Yaw()); !upright {
		s.Pose.Rotation = shift.Rotation.Mul(s.Pose.Rotation)
	}
	return s
}

// serialOf returns 0 for a thing that the room does not have.
func (p *replica) serialOf(key string) uint32 { return p.entities.SerialOf(p.entities.ByKey(key)) }

// withKey returns the track by which a thing is drawn, or nil.
func (p *replica) withKey(key string) *track {
	if t := p.track(p.serialOf(key)); t != nil {
		return t
	}
	if i := slices.IndexFunc(p.leaving, func(t *track) bool { return t.Key == key }); i >= 0 {
		return p.leaving[i]
	}
	return nil
}

// inherit has the replica's new tracks go on from another's, whose coordinates
// and ticks are shifted and so many later. Those are hidden.
func (p *replica) inherit(from *replica, shift physics.Pose, later float64) {
	for _, t := range p.tracks {
		// In one room, what has its serial still has not moved.
		if earlier := from.withKey(t.Key); earlier != nil && (from.Room != p.Room || (earlier.Serial == t.Serial) == (shift == inPlace)) {
			p.succeed(t, from, shift, later)
		}
	}
}

// succeed is [replica.inherit] for one track.
func (p *replica) succeed(t *track, from *replica, shift physics.Pose, later float64) {
	earlier := from.withKey(t.Key)
	if t.seen || len(t.received) == 0 || earlier == nil || !earlier.isVisible() {
		return
	}
	adopt := func(s sample) sample {
		s.teleports = t.received[0].teleports // Each room counts its own.
		return p.adopt(s, from, shift)
	}
	var past timeline
	for _, s := range earlier.received {
		if s.time += later; s.time < t.received[0].time {
			past = append(past, adopt(s))
		}
	}
	t.received = append(past[max(0, len(past)+len(t.received)-timelineLength):], t.received[max(0, len(t.received)-timelineLength):]...)
	t.takeOver(earlier, adopt(earlier.shown), shift)
	if len(t.predicted) > 0 && len(earlier.predicted) > 0 && t.shown.carrier == t.predicted.last().carrier {
		moment := min(t.predicted.last().time, earlier.predicted.last().time)
		before, after := adopt(earlier.predicted.at(moment)), t.predicted.at(moment)
		t.adrift = false
		t.hide(&before, &after)
	}
}

// inheritHeading has the view go on turning with what carries the traveler.
func (p *replica) inheritHeading(from *replica) {
	if support := from.track(from.heading.serial); support != nil {
		p.heading = heading{p.serialOf(support.Key), physics.WrapAngle(from.heading.yaw + p.Through.Yaw)}
	}
}

// adopt returns another replica's sample as this one would have it.
func (p *replica) adopt(s sample, from *replica, shift physics.Pose) sample {
	for _, serial := range [...]*uint32{&s.Support, &s.Vehicle, &s.Holder} {
		*serial = p.serialOf(from.entities.KeyOf(from.entities.BySerial(*serial)))
	}
	if s.carrier != nil {
		if carrier := p.withKey(s.carrier.Key); carrier != nil {
			s.carrier = carrier
			return s
		}
	}
	s.State, s.carrier = s.inWorld().moved(shift, s.upright), nil
	return s
}

// takeOver starts a track where another was last shown.
func (t *track) takeOver(earlier *track, shown sample, shift physics.Pose) {
	t.shown, t.drawn = shown, earlier.drawn.moved(shift, shown.upright)
	t.offset, t.fading = earlier.offset, earlier.fading
	if turn := shift.Rotation; earlier.shown.carrier == nil {
		t.offset = physics.Pose{Position: turn.Rotate(t.offset.Position), Rotation: turn.Mul(t.offset.Rotation).Mul(turn.Inverse())}
	}
	t.seen, t.adrift, t.wasPredicted, earlier.hidden = true, true, earlier.wasPredicted, true
}

// isDue reports whether a thing that has not been drawn in a room yet should be from now
// on. If it was last drawn on the other side of a doorway, it goes on from there.
func (p *replica) isDue(t *track, s *sample, m *moment) bool {
	if t.awaited && len(t.predicted) == 0 && s.carrier == nil && t.shownTick < t.received[0].time {
		return false
	}
	earlier, shift := p.predecessor(t, s, m.home)
	if earlier == nil {
		return true
	}
	if p != m.home && earlier.until == 0 {
		return false // The traveler's own room has the last word.
	}
	t.takeOver(earlier, sample{State: earlier.drawn.moved(shift, s.upright), upright: s.upright, teleports: s.teleports}, shift)
	t.current = p != m.home // That room is drawn first.
	return true
}

// predecessor finds a thing on the other side of the link that puts it nearest to a sample.
func (p *replica) predecessor(t *track, s *sample, home *replica) (earlier *track, shift physics.Pose) {
	var least float32
	for _, l := range home.outlook.links {
		other, by := home, l.shift
		if p == home {
			other, by = l.room, l.shift.Inverse()
		}
		if l.room == home || p != home && p != l.room {
			continue
		}
		if candidate := other.withKey(t.Key); candidate != nil && candidate.isVisible() {
			if miss := by.Apply(candidate.drawn.Pose.Position).Sub(s.inWorld().Pose.Position).Length(); earlier == nil || miss < least {
				earlier, shift, least = candidate, by, miss
			}
		}
	}
	return earlier, shift
}

// dismiss takes a thing out that has gone in a capture. Near a doorway it is drawn a little
// longer, and a projectile until the view has caught up with the end of its flight.
func (p *replica) dismiss(i int, capture uint64) {
	t := p.tracks[i]
	p.entities.Forget(t.entity)
	p.tracks = slices.Delete(p.tracks, i, i+1)
	now := float64(capture * protocol.TicksPerDatagram)
	// Views may have stopped.
	p.leaving = slices.DeleteFunc(p.leaving, func(t *track) bool { return t.until+physics.TickRate < now })
	switch {
	case t.Kind == sim.KindProjectile:
		t.until, p.leaving = now-1, append(p.leaving, t)
	case t.isVisible() && t.drawn.Holder == 0 && (p.glimpsed || len(p.outlook.links) > 0):
		t.until, p.leaving = now+lingerTicks, append(p.leaving, t)
	}
}
