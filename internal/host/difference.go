package host

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
)

const unknown = "unknown"

// firstDifference finds the first entity and field in which what a client shows
// differs from the ledger. Those that have since changed too much are passed over.
func (l *ledger) firstDifference(doubt protocol.Doubt) (entity, field string) {
	var theirs protocol.States
	if !l.coder.ReadThings(doubt.Things, &theirs) {
		return unknown, unknown
	}
	serial, field := l.firstWrong(&theirs, doubt.Capture)
	for i, own := range l.serials {
		if field != "" && own > serial {
			break
		}
		if l.isMissing(i, doubt, theirs.Serials) {
			return l.name(own), "identity: the client lacks it"
		}
	}
	if field == "" {
		return unknown, unknown
	}
	return l.name(serial), field
}

func (l *ledger) firstWrong(theirs *protocol.States, capture uint64) (serial uint32, field string) {
	for j, serial := range theirs.Serials {
		i, known := l.find(serial)
		if !known || l.things[i].entity.IsZero() && l.stamps[i].changed <= capture {
			return serial, "identity: it is not in the room"
		}
		// An empty mask stands for a state that the client was not sure of.
		if own := l.wordsAt(i, capture); own != nil && theirs.At(j)[0] != 0 {
			if field := l.coder.FirstDifference(own, theirs.At(j)); field != "" {
				return serial, field
			}
		}
	}
	return 0, ""
}

func (l *ledger) isMissing(i int, doubt protocol.Doubt, theirs []uint32) bool {
	serial, t := l.serials[i], &l.things[i]
	if serial%protocol.Buckets != uint32(doubt.Bucket) || t.entity.IsZero() || t.born > doubt.Capture {
		return false
	}
	place, listed := slices.BinarySearch(theirs, serial)
	return !listed && (place < len(theirs) || len(doubt.Things) < protocol.MaxDoubtBytes)
}

func (l *ledger) name(serial uint32) string {
	if key := l.state.KeyOf(l.state.BySerial(serial)); key != "" {
		return key
	}
	return fmt.Sprint("serial ", serial)
}
