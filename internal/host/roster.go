package host

import "github.com/wayfare/wayfare/internal/protocol"

// A roster message stops growing at these limits, which keep it under
// protocol.MaxServerFrame even if it ends with the largest object that a world
// file can hold, of 28 KiB. The rest follows with the next snapshots.
const (
	maxRosterBytes = 16 << 10
	maxRosterGone  = 2048
	// Each viewer is sent one roster with a capture, and all share maxExtraRosters more.
	maxExtraRosters = 7
)

// upToDate reports whether the client has been told of all that has come and gone.
func (p *picture) upToDate(l *ledger) bool { return len(p.gone) == 0 && len(p.sent) == len(l.things) }

// sendRosters tells the client what has come and gone. A thing comes with its
// state, so one that rests is never in a snapshot.
func (b *Broadcaster) sendRosters(v *Viewer) {
	for first := true; !v.upToDate(&b.ledger) && v.keepingUp() && (first || b.extraRosters > 0); first = false {
		if v.session.queue(frame{hop: v.hop, data: b.rosterFor(&v.picture)}); !first {
			b.extraRosters--
		}
	}
}

// sharedRoster is the last roster that told only of what has come: the ledger's things from
// first up to end. Riders who enter together, and all who see them enter, need the same one.
type sharedRoster struct {
	capture    uint64
	first, end int
	frame      []byte
}

// rosterFor returns the frame of a picture's next roster, which may be shared.
func (b *Broadcaster) rosterFor(p *picture) []byte {
	shared, first := &b.roster, len(p.sent)
	switch {
	case len(p.gone) > 0:
		return protocol.Frame(p.nextRoster(&b.ledger))
	case shared.frame == nil || shared.capture != b.ledger.capture || shared.first != first:
		roster := p.nextRoster(&b.ledger)
		*shared = sharedRoster{capture: roster.Capture, first: first, end: len(p.sent), frame: protocol.Frame(roster)}
	}
	for len(p.sent) < shared.end {
		p.describe()
	}
	return shared.frame
}

func (p *picture) nextRoster(l *ledger) protocol.Roster {
	roster := protocol.Roster{Capture: l.capture, Gone: p.gone[:min(len(p.gone), maxRosterGone)]}
	p.gone = p.gone[len(roster.Gone):]
	const usualThings, usualState = 32, 48
	coming := min(len(l.things)-len(p.sent), usualThings)
	states := make([]byte, 0, coming*usualState)
	roster.Come = make([]protocol.Description, 0, coming)
	// What comes may have the key of what has gone, so it waits for all of those.
	for size := 0; len(p.gone) == 0 && len(p.sent) < len(l.things) && size < maxRosterBytes; p.describe() {
		if i := len(p.sent); !l.things[i].entity.IsZero() {
			start := len(states)
			states = l.coder.Append(states, l.things[i].words)
			d := protocol.Description{Serial: l.serials[i], Record: l.things[i].description, State: states[start:]}
			roster.Come, size = append(roster.Come, d), size+len(d.Record)+len(d.State)
		}
	}
	return roster
}
