package host

import "github.com/wayfare/wayfare/netcode/internal/protocol"

// A roster message stops growing at these limits, which keep it under
// protocol.MaxServerFrame even if it ends with the largest object that a world
// file can hold, of 28 KiB. The rest follows with the next snapshots.
const (
	maxRosterBytes = 16 << 10
	maxRosterGone  = 2048
)

// upToDate reports whether the client has been told of all that has come and gone.
func (p *picture) upToDate(l *ledger) bool { return len(p.gone) == 0 && len(p.sent) == len(l.things) }

// sendRoster tells the client what has come and gone. A thing comes with its
// state, so one that rests is never in a snapshot.
func (b *Broadcaster) sendRoster(v *Viewer) {
	l := &b.ledger
	if v.upToDate(l) || !v.keepingUp() {
		return
	}
	roster := protocol.Roster{Capture: l.capture, Gone: v.gone[:min(len(v.gone), maxRosterGone)]}
	v.gone = v.gone[len(roster.Gone):]
	// What comes may have the key of what has gone, so it waits for all of those.
	for size := 0; len(v.gone) == 0 && len(v.sent) < len(l.things) && size < maxRosterBytes; v.describe() {
		if i := len(v.sent); !l.things[i].entity.IsZero() {
			d := protocol.Description{Serial: l.serials[i], Record: l.things[i].description, State: l.coder.Append(nil, l.things[i].words)}
			roster.Come, size = append(roster.Come, d), size+len(d.Record)+len(d.State)
		}
	}
	v.session.send(v.hop, roster)
}
