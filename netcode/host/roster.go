package host

import "github.com/wayfare/wayfare/netcode/internal/protocol"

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
		if v.session.send(v.hop, v.nextRoster(&b.ledger)); !first {
			b.extraRosters--
		}
	}
}

func (p *picture) nextRoster(l *ledger) protocol.Roster {
	roster := protocol.Roster{Capture: l.capture, Gone: p.gone[:min(len(p.gone), maxRosterGone)]}
	p.gone = p.gone[len(roster.Gone):]
	// What comes may have the key of what has gone, so it waits for all of those.
	for size := 0; len(p.gone) == 0 && len(p.sent) < len(l.things) && size < maxRosterBytes; p.describe() {
		if i := len(p.sent); !l.things[i].entity.IsZero() {
			d := protocol.Description{Serial: l.serials[i], Record: l.things[i].description, State: l.coder.Append(nil, l.things[i].words)}
			roster.Come, size = append(roster.Come, d), size+len(d.Record)+len(d.State)
		}
	}
	return roster
}
