package host

import "github.com/wayfare/wayfare/netcode/internal/protocol"

// A roster message stops growing at these limits, which keep it under
// protocol.MaxServerFrame even if it ends with the largest object that a world
// file can hold, of 28 KiB. The rest follows with the next snapshots.
const (
	maxRosterBytes = 16 << 10
	maxRosterGone  = 2048
)

// updateRoster tells the client what has come and gone. It reports whether
// v.known is then parallel to b.things, as a snapshot needs.
func (b *Broadcaster) updateRoster(v *Viewer) (parallel bool) {
	n := len(v.known)
	// Both lists rise, and things only leave b.things or join its end.
	parallel = n == 0 || n <= len(b.things) && v.known[n-1].serial == b.things[n-1].serial
	if parallel && n == len(b.things) || !v.keepingUp() {
		return parallel
	}
	var roster protocol.Roster
	kept, live := v.known[:0], 0
	for _, k := range v.known {
		switch {
		case live < len(b.things) && b.things[live].serial == k.serial:
			live++
		case len(roster.Gone) < maxRosterGone:
			roster.Gone = append(roster.Gone, k.serial)
			continue
		}
		kept = append(kept, k)
	}
	v.known = kept
	parallel = len(kept) == live
	for size := 0; parallel && len(v.known) < len(b.things) && size < maxRosterBytes; {
		t := &b.things[len(v.known)]
		roster.Come = append(roster.Come, protocol.Description{Serial: t.serial, Record: t.description})
		v.known = append(v.known, knowledge{serial: t.serial})
		size += len(t.description)
	}
	v.session.send(v.hop, roster)
	return parallel
}
