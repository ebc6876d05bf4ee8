package host

import (
	"github.com/wayfare/wayfare/netcode/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

// Each snapshot that leaves a changed thing out adds its weight to its urgency.
// The weight falls with distance, from nearWeight within nearDistance metres to
// 1, so that everything is sent in the end.
const (
	nearDistance = 8
	nearWeight   = 8
	// Things are ranked by their urgency up to maxUrgency. The player's own
	// traveler and its support rank above all that.
	maxUrgency = 254
	ownRank    = maxUrgency + 1
)

// knowledge is what a viewer has been sent of one thing.
type knowledge struct {
	serial uint32
	rank   uint8 // 0 if the client is up to date.
	// settled is true once the client has acknowledged the state of version.
	settled bool
	version uint64
	// sentIn has bit n%64 set if snapshot n held that state.
	sentIn uint64
}

// appendMostUrgent fills the snapshot with the things that the client lacks,
// the most urgent first if they do not all fit. It sorts nothing: a histogram
// of bytes by rank shows the lowest rank that gets in.
func (b *Broadcaster) appendMostUrgent(snapshot []byte, v *Viewer) []byte {
	bit := uint64(1) << (v.sequence % 64)
	var bytesByRank [ownRank + 1]int32
	b.rank(v, bit, &bytesByRank)

	cutoff, spare := ownRank, protocol.MaxSnapshot-len(snapshot)
	for ; cutoff > 1 && int(bytesByRank[cutoff]) <= spare; cutoff-- {
		spare -= int(bytesByRank[cutoff])
	}
	// Each snapshot starts where the last gave up, so that ties take turns.
	start := v.resumeAt
	for n := range v.known {
		i := (start + n) % len(v.known)
		k, encoded := &v.known[i], b.things[i].encoded
		if int(k.rank) < cutoff {
			continue
		}
		if int(k.rank) == cutoff {
			if len(encoded) > spare {
				continue
			}
			spare -= len(encoded)
			v.resumeAt = i + 1
		}
		snapshot = append(snapshot, encoded...)
		k.rank, k.sentIn = 0, k.sentIn|bit
	}
	return snapshot
}

// rank settles what the client has acknowledged and raises the urgency of the
// rest. It frees bit for the coming snapshot.
func (b *Broadcaster) rank(v *Viewer, bit uint64, bytesByRank *[ownRank + 1]int32) {
	acked := v.acked
	v.acked &^= bit
	eye, support := b.state.Motions.Get(v.self).Position, b.state.Stances.Get(v.self).Support
	for i := range v.known {
		k, t := &v.known[i], &b.things[i]
		if k.version != t.changed {
			k.version, k.sentIn, k.settled = t.changed, 0, false
		}
		k.settled = k.settled || k.sentIn&acked != 0
		k.sentIn &^= bit
		switch {
		case k.settled:
			k.rank = 0
			continue
		case t.entity == v.self || t.entity == support:
			k.rank = ownRank
		default:
			k.rank = uint8(min(int(k.rank)+weight(t.position.Sub(eye)), maxUrgency))
		}
		bytesByRank[k.rank] += int32(len(t.encoded))
	}
}

func weight(offset physics.Vec3) int {
	return max(1, int(nearWeight*nearDistance/max(offset.Length(), nearDistance)))
}
