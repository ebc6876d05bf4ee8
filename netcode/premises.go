package netcode

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const (
	// A prediction holds the resting things within restingGap metres of the traveler,
	// or whatever carries them, plus the way that they make in restingSeconds.
	restingGap, restingSeconds = 4, 1
	// maxResting is how many, the nearest first.
	maxResting = 96
	// maxCarriers is the longest chain of them: a traveler, who has children 8 deep, on cargo on a vehicle.
	maxCarriers = 10
)

// premises is what a prediction starts from: the things that the server sends
// exactly, and then those that lie still nearby, which it has no need to send.
type premises struct {
	list   []sim.Premise
	tracks []*track // Parallel to list.
	exact  int
	// moving digests the exact things' states. cast digests which they are, and the others' states.
	moving, cast uint32

	nearby []bystander
}

type bystander struct {
	*track
	gap float32
}

// gather reports whether the player's own traveler is among them.
func (x *premises) gather(p *replica) bool {
	x.list, x.tracks, x.moving, x.cast = x.list[:0], x.tracks[:0], 0, 0
	exact := &p.snapshots.exact
	for i, serial := range exact.Serials {
		if t := p.track(serial); t != nil && len(t.received) > 0 && !slices.Contains(x.tracks, t) {
			x.add(t, exact.At(i), sim.Predictor)
			x.moving, x.cast = x.moving+protocol.Hash(serial, exact.At(i)), x.cast+protocol.Hash(serial, nil)
		}
	}
	if x.exact = len(x.list); x.exact == 0 || x.tracks[0].Serial != p.Self || x.tracks[0].Kind != sim.KindTraveler {
		return false
	}
	own := x.ownCarrier()
	for _, b := range x.findResting(p, own.received.last().Pose.Position, reachOf(own), x.tracks) {
		x.add(b.track, b.words, sim.Everyone)
		x.cast += protocol.Hash(b.Serial, b.words)
	}
	return true
}

func (x *premises) add(t *track, words []int32, a sim.Audience) {
	x.list, x.tracks = append(x.list, sim.Premise{Serial: t.Serial, Key: t.Key, Description: t.record, Words: words, Audience: a}), append(x.tracks, t)
}

// gatherAround returns what rests in a room beyond a doorway, near where the things of other premises will come out.
func (x *premises) gatherAround(p *replica, doorway physics.Vec3, coming *premises) []sim.Premise {
	x.list, x.tracks = x.list[:0], x.tracks[:0]
	for _, b := range x.findResting(p, doorway, reachOf(coming.ownCarrier()), coming.tracks) {
		if b.received.last().Holder == 0 {
			x.add(b.track, b.words, sim.Everyone)
		}
	}
	return x.list
}

// ownCarrier returns whatever carries the traveler, or else their own track.
func (x *premises) ownCarrier() *track {
	own := x.tracks[0]
	for range maxCarriers {
		if carrier := own.received.last().carrier; carrier != nil && len(carrier.received) > 0 {
			own = carrier
		}
	}
	return own
}

func reachOf(t *track) float32 {
	return t.radius + restingGap + restingSeconds*t.received.last().Velocity.Length()
}

func (x *premises) findResting(p *replica, centre physics.Vec3, limit float32, except []*track) []bystander {
	x.nearby = x.nearby[:0]
	for _, t := range p.tracks {
		if t.pending || t.Kind == sim.KindTraveler || t.Kind == sim.KindProjectile || t.Kind == sim.KindScenery && !isDoor(t) || len(t.received) == 0 {
			continue
		}
		s := t.received.last()
		if s.Holder == p.Self && !p.glimpsed {
			x.nearby = append(x.nearby, bystander{t, -limit}) // Its slot is taken.
		} else if gap := s.Pose.Position.Sub(centre).Length() - t.radius; gap < limit && s.Holder == 0 && (isStill(s) || isDoor(t)) {
			x.nearby = append(x.nearby, bystander{t, gap})
		}
	}
	x.nearby = slices.DeleteFunc(x.nearby, func(b bystander) bool {
		return slices.ContainsFunc(except, func(t *track) bool { return t.Key == b.Key })
	})
	if len(x.nearby) > maxResting {
		slices.SortStableFunc(x.nearby, func(a, b bystander) int { return cmp.Compare(a.gap, b.gap) })
	}
	return x.nearby[:min(len(x.nearby), maxResting)]
}

func isStill(s *sample) bool { return s.carrier == nil && s.Velocity == physics.Vec3{} }

// isDoor reports whether a thing is a door, whose state says where it is on any tick.
func isDoor(t *track) bool { return t.Object != nil && t.Object.Door != nil }
