package host

// What a room says to another that looks into it:
//
//	capture  varint
//	ground   its edition (varint), then its statement (bytes, empty if the last had the same)
//	thing    up to the end, in order of serial: serial (varint), description (bytes,
//	         empty if the last had the thing too), state (bytes)

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// GlimpseTicks is the time between glimpses.
const GlimpseTicks = protocol.TicksPerGlimpse

// Lookout is a room's record of another room whose players look into it.
type Lookout struct {
	// Eyes are the doorways that they look through.
	Eyes []physics.Vec3

	shown   []uint32 // The serials in the last glimpse.
	ground  uint64   // Its edition.
	horizon float32  // A closeness.
	found   []sighting
	state   []byte
}

type sighting struct {
	index     int
	closeness float32 // The least matters most.
}

// Forget has the next glimpse describe all of its things.
func (l *Lookout) Forget() { l.shown, l.ground = l.shown[:0], 0 }

// AppendGlimpse appends the things that matter most from a lookout's doorways, as of
// the last capture, for a [Relay] in the other room.
func (b *Broadcaster) AppendGlimpse(data []byte, l *Lookout) []byte {
	if l.state = l.state[:0]; l.ground != b.ground.edition {
		l.state = b.ground.AppendFields(l.state)
	}
	data = wire.AppendBytes(wire.AppendUint(wire.AppendUint(data, b.ledger.capture), b.ground.edition), l.state)
	found := b.sight(l)
	for _, s := range found {
		t, serial := &b.ledger.things[s.index], b.ledger.serials[s.index]
		description := t.description
		if l.shows(serial) {
			description = nil
		}
		l.state = b.ledger.coder.Append(l.state[:0], t.words)
		data = wire.AppendBytes(wire.AppendBytes(wire.AppendUint(data, uint64(serial)), description), l.state)
	}
	l.shown, l.ground = l.shown[:0], b.ground.edition
	for _, s := range found {
		l.shown = append(l.shown, b.ledger.serials[s.index])
	}
	return data
}

func (l *Lookout) shows(serial uint32) bool {
	_, ok := slices.BinarySearch(l.shown, serial)
	return ok
}

// sight returns what a glimpse shows, in order of serial.
func (b *Broadcaster) sight(l *Lookout) []sighting {
	l.found = l.found[:0]
	for i := range b.ledger.things {
		if !b.ledger.things[i].entity.IsZero() {
			l.found = append(l.found, sighting{index: i})
		}
	}
	if len(l.found) <= protocol.MaxSighted {
		return l.found
	}
	for i := range l.found {
		l.found[i].closeness = b.closeness(l, l.found[i].index)
	}
	// The last glimpse's horizon spares sorting a large room, unless too little is within it now.
	beyond := func(s sighting) bool { return s.closeness > l.horizon }
	within := 0
	for _, s := range l.found {
		if !beyond(s) {
			within++
		}
	}
	if within >= protocol.MaxSighted {
		l.found = slices.DeleteFunc(l.found, beyond)
	}
	slices.SortFunc(l.found, func(a, b sighting) int { return cmp.Or(cmp.Compare(a.closeness, b.closeness), a.index-b.index) })
	l.found = l.found[:protocol.MaxSighted]
	l.horizon = 1.5 * l.found[protocol.MaxSighted-1].closeness
	slices.SortFunc(l.found, func(a, b sighting) int { return a.index - b.index })
	return l.found
}

// closeness is a thing's distance from the nearest eye, made less if it moves or is in view already.
func (b *Broadcaster) closeness(l *Lookout, i int) float32 {
	const stirredCaptures, stirredShare, shownShare = 60, 0.25, 0.8
	s := &b.ledger.stamps[i]
	position, share := s.position, float32(1)
	if held := b.state.Holdings.Get(b.ledger.things[i].entity); held != nil && b.state.Motions.Has(held.By) {
		position, share = b.state.Motions.Get(held.By).Position, stirredShare
	} else if b.ledger.capture-s.changed < stirredCaptures || b.state.Travelers.Has(b.ledger.things[i].entity) {
		share = stirredShare
	}
	if l.shows(b.ledger.serials[i]) {
		share *= shownShare
	}
	var least float32
	for n, eye := range l.Eyes {
		if distance := position.Sub(eye).Length(); n == 0 || distance < least {
			least = distance
		}
	}
	return least * share
}
