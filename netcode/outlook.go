package netcode

import (
	"cmp"
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// outlook is what a client has of the rooms beyond the doorways near its traveler.
type outlook struct {
	openings []protocol.Opening
	beyond   []*replica // One for each room.
	// behind is the room that the traveler has just come from, as the client last had it,
	// until its glimpses come or they move on.
	behind *replica
	// came is that room's name, for as long as the way back is shown.
	came string
	// standIns are the rooms beyond as they were before they, or the traveler's own, began again. Each
	// is shown until its glimpses come, or until lapse. So are the openings, until they are told.
	standIns []*replica
	lapse    time.Duration
	told     bool
	// links are the openings, and the way back, whose levels are both here.
	links []link
	// states are those of the last glimpse.
	states protocol.States
}

// link joins a doorway of the traveler's room to one of another, or of the same.
type link struct {
	near, far *level.Doorway
	room      *replica
	// shift takes the traveler's room's coordinates to the other's.
	shift   physics.Pose
	passage protocol.Passage
	behind  bool
}

func (o *outlook) room(name string) *replica { return named(o.beyond, name) }

func named(rooms []*replica, name string) *replica {
	if i := slices.IndexFunc(rooms, func(r *replica) bool { return r.Room == name }); i >= 0 {
		return rooms[i]
	}
	return nil
}

func (o *outlook) vista(number uint32) *replica {
	if i := slices.IndexFunc(o.beyond, func(r *replica) bool { return r.vista == number && number != 0 }); i >= 0 {
		return o.beyond[i]
	}
	return nil
}

// takeOutlook keeps what is still listed, and so releases the rest.
func (p *replica) takeOutlook(m protocol.Outlook) {
	before := outlook{beyond: p.outlook.beyond}
	p.outlook.openings, p.outlook.beyond, p.outlook.told = m.Openings, nil, true
	for _, opening := range m.Openings {
		m.Vistas = append(m.Vistas, protocol.Vista{Room: opening.Room, Title: opening.Title, Release: opening.Release})
	}
	for _, v := range m.Vistas {
		if v.Room == "" || v.Room == p.Room || p.outlook.room(v.Room) != nil {
			continue
		}
		room := before.room(v.Room)
		if room == nil || room.vista != v.Number || room.World.Release != v.Release {
			earlier := room
			room = newReplica(protocol.Enter{Room: v.Room, Title: v.Title, World: protocol.World{Release: v.Release}}, p.rules)
			if room.vista, room.glimpsed = v.Number, true; earlier != nil && earlier.World == room.World {
				room.release, room.staged = earlier.release, earlier.staged
				if earlier.live && v.Number != 0 {
					p.outlook.standIns = append(p.outlook.standIns, earlier)
				}
			}
		}
		p.outlook.beyond = append(p.outlook.beyond, room)
	}
}

// relink follows a change of the openings, or of which levels are here. It stages the
// collision of each room that the traveler has places in.
func (p *replica) relink() {
	o := &p.outlook
	if o.links = o.links[:0]; p.level == nil {
		return
	}
	for _, opening := range o.openings {
		if opening.Doorway >= len(p.level.Doorways) {
			continue
		}
		near := &p.level.Doorways[opening.Doorway]
		room := p.link(link{near: near, passage: opening.Passage}, opening.Room, near.To.Doorway)
		if room != nil && opening.Passage == protocol.Reserved && room.staged == nil && room.blueprint != nil {
			room.staged = sim.NewPrediction(room.blueprint, room.Room)
		}
	}
	if near := p.level.Doorway(p.Through.To); near != nil && o.came != "" {
		p.link(link{near: near, behind: true}, o.came, p.Through.From)
	}
	if p.predictor != nil {
		p.predictor.stale = true
	}
}

// link completes and adds a link, and returns its room, unless something is missing.
func (p *replica) link(l link, room, far string) *replica {
	switch o := &p.outlook; {
	case room == p.Room:
		l.room = p
	case o.behind != nil && room == o.behind.Room:
		l.room = o.behind
	default:
		l.room = cmp.Or(named(o.standIns, room), o.room(room))
	}
	if l.room == nil || l.room.level == nil {
		return nil
	}
	if l.far = l.room.level.Doorway(far); l.far == nil {
		return nil
	}
	l.shift = l.near.Shift(l.far)
	p.outlook.links = append(p.outlook.links, l)
	return l.room
}

// takeStage returns the room's staged collision, emptied, or nil. It is used once.
func (p *replica) takeStage() *sim.Prediction {
	stage := p.staged
	if p.staged = nil; stage == nil || stage.Rewind(0, nil) != nil {
		return nil
	}
	return stage
}

func (p *replica) takeSights(m protocol.Sights) error {
	o := &p.outlook
	room := o.vista(m.Vista)
	if room == nil {
		return errNoVista
	}
	if err := room.takeRoster(m.Roster, func(Event) {}); err != nil || room.live {
		return err
	}
	if room.live = true; o.behind != nil && o.behind.Room == room.Room {
		room.clock = o.behind.clock
		room.inherit(o.behind, inPlace, 0)
		o.behind = nil
		p.relink()
	}
	p.relieveStandIn(room)
	return nil
}

func (p *replica) takeGlimpse(datagram []byte, now time.Duration) error {
	r := wire.NewReader(datagram)
	era, header := r.Byte()&^protocol.GlimpseBit, protocol.ReadGlimpseHeader(&r)
	if r.Err() != nil {
		return protocol.ErrMalformed
	}
	room := p.outlook.vista(header.Vista)
	if era != p.Era || room == nil {
		return nil
	}
	if !room.coder.ReadThings(r.Take(r.Len()), &p.outlook.states) {
		return protocol.ErrMalformed
	}
	if header.Capture > room.clock.newest {
		// As soon as if they were snapshots, so that what passes the doorway keeps its time.
		room.clock.observe(header.Capture, 0, protocol.TicksPerDatagram, now)
	}
	return room.update(&p.outlook.states, header.Capture)
}
