package host

import (
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
)

// MaxOpenings is how many doorways are staged for a client at once.
const MaxOpenings = protocol.MaxOpenings

// maxFramesBeforeGlimpse is how far behind a client may be and still be sent a glimpse.
const maxFramesBeforeGlimpse = 16

type (
	// Opening is a doorway that a client should stage.
	Opening = protocol.Opening
	// Aperture is the walk-through doorway by which a traveler has come.
	Aperture = protocol.Aperture
)

// What will happen to a client's island at an opening's plane.
const (
	Reserved = protocol.Reserved
	Barred   = protocol.Barred
)

// outlook is what a client has been told of the rooms beyond its doorways.
type outlook struct {
	openings []Opening
	feeds    []*feed
}

// feed is one client's share of a relay.
type feed struct {
	*Relay
	described     []uint32 // In order.
	groundEdition uint64
	cast          uint64 // The relay's, once all of that has been described.
}

func (o *outlook) feedOf(r *Relay) *feed {
	if i := slices.IndexFunc(o.feeds, func(f *feed) bool { return f.Relay == r }); i >= 0 {
		return o.feeds[i]
	}
	return nil
}

// SetOutlook says which doorways the client should stage, and which relays it should get.
// It sends nothing unless that is news, or if the client is far behind: keep calling it.
func (v *Viewer) SetOutlook(openings []Opening, relays []*Relay) {
	o := &v.outlook
	if slices.Equal(o.openings, openings) && slices.EqualFunc(o.feeds, relays, func(f *feed, r *Relay) bool { return f.Relay == r }) || !v.keepingUp() {
		return
	}
	message, feeds := protocol.Outlook{Openings: openings}, make([]*feed, len(relays))
	for i, r := range relays {
		if message.Vistas, feeds[i] = append(message.Vistas, r.vista), o.feedOf(r); feeds[i] == nil {
			feeds[i] = &feed{Relay: r}
		}
	}
	o.openings, o.feeds = append(o.openings[:0], openings...), feeds
	v.session.send(v.hop, message)
}

// Stages reports whether the client was last told to stage a doorway.
func (v *Viewer) Stages(doorway int) bool {
	return slices.ContainsFunc(v.outlook.openings, func(o Opening) bool { return o.Doorway == doorway })
}

// show sends a relay's last glimpse, after whatever has come and gone.
func (v *Viewer) show(f *feed) {
	if len(v.session.frames) > maxFramesBeforeGlimpse {
		return
	}
	if f.groundEdition != f.ground.edition {
		f.groundEdition = f.ground.edition
		v.session.queue(frame{hop: v.hop, data: f.ground.framed()})
	}
	if f.cast != f.Relay.cast {
		v.session.send(v.hop, f.nextSights())
	}
	for _, page := range f.pages[:min(len(f.pages), maxFramesBeforeGlimpse/2)] {
		v.session.queue(frame{hop: v.hop, data: page, lead: protocol.GlimpseBit | v.era})
	}
}

func (f *feed) nextSights() protocol.Sights {
	roster, described, size := protocol.Roster{Capture: f.capture}, []uint32(nil), 0
	for _, t := range f.things {
		if _, known := slices.BinarySearch(f.described, t.Serial); !known {
			if size >= maxRosterBytes {
				continue
			}
			roster.Come, size = append(roster.Come, t.Description), size+len(t.Record)+len(t.State)
		}
		described = append(described, t.Serial)
	}
	roster.Gone = slices.DeleteFunc(f.described, func(serial uint32) bool { return slices.Contains(described, serial) })
	if f.described = described; len(described) == len(f.things) {
		f.cast = f.Relay.cast
	}
	return protocol.Sights{Vista: f.vista.Number, Roster: roster}
}
