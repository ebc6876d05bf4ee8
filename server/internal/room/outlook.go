package room

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

const (
	// outlookTicks is how often each player's openings are worked out again.
	outlookTicks = 12
	// A doorway is staged within stagingRange metres of its reach, or a window within
	// windowRange, plus the way that the traveler makes in stagingSeconds.
	stagingRange, windowRange, stagingSeconds = 12, 40, 2
	// stagedSlack keeps one staged so much farther, so that it does not come and go.
	stagedSlack = 1.25
	// behindRange is how far from the doorway that they came by a player still sees the last room.
	behindRange = 12
)

// origin is the room from which a player has just come through an aperture.
type origin struct {
	room    journal.RoomID
	doorway string
	arrival *level.Doorway // Nil once they have moved on.
}

type nearDoorway struct {
	index    int
	distance float32
}

// outlook is the working space for one player's.
type outlook struct {
	near     []nearDoorway
	openings []host.Opening
	relays   []*host.Relay
}

// lookAgain has travelers' openings worked out on this tick.
func (r *Room) lookAgain(travelers []ecs.Entity) {
	for _, e := range travelers {
		if p := r.playerOf(e); p != nil {
			p.lookAt = 0
		}
	}
}

func (r *Room) updateOutlooks() {
	for i, p := range r.players {
		if p.viewer != nil && r.state.Tick >= p.lookAt {
			p.lookAt = r.state.Tick + outlookTicks - (r.state.Tick+uint64(i))%outlookTicks // Players take turns.
			r.updateOutlook(p)
		}
	}
}

func (r *Room) updateOutlook(p *player) {
	o := &r.outlook
	o.openings, o.relays = o.openings[:0], o.relays[:0]
	for _, near := range r.doorwaysNear(p) {
		o.openings = append(o.openings, r.opening(p, near.index))
	}
	if from := &p.origin; from.arrival != nil && r.state.Motions.Get(p.traveler).Position.Sub(from.arrival.Position).Length() < behindRange {
		// They had access a moment ago, so the view need not blink while their account is read.
		if key := r.travelerKey(p.traveler); !r.knowsAccess(key) || r.maySee(key, from.room) {
			r.look(from.room, from.doorway)
		}
	} else {
		from.arrival = nil
	}
	p.viewer.SetOutlook(o.openings, o.relays)
}

// doorwaysNear returns the nearest few that are in range, in the level's order.
func (r *Room) doorwaysNear(p *player) []nearDoorway {
	m, near := r.state.Motions.Get(p.traveler), r.outlook.near[:0]
	for i := range r.site.Blueprint.Level.Doorways {
		d := r.doorway(i)
		distance, limit := m.Position.Sub(d.Position).Length(), max(d.Reach, d.Width, d.Height)+stagingRange
		if d.Window {
			limit = max(limit, windowRange)
		}
		if p.viewer.Stages(i) {
			distance /= stagedSlack
		}
		if distance < limit+stagingSeconds*m.Velocity.Length() {
			near = append(near, nearDoorway{i, distance})
		}
	}
	if r.outlook.near = near; len(near) > host.MaxOpenings {
		slices.SortFunc(near, func(a, b nearDoorway) int { return cmp.Compare(a.distance, b.distance) })
		near = near[:host.MaxOpenings]
		slices.SortFunc(near, func(a, b nearDoorway) int { return a.index - b.index })
	}
	return near
}

func (r *Room) opening(p *player, index int) host.Opening {
	opening, doorway := host.Opening{Doorway: index}, r.doorway(index)
	to := r.site.Neighbour(r.viewOf(r.travelerKey(p.traveler), r.site.Destinations(doorway.To)))
	for _, d := range r.manifest[p.traveler] {
		switch {
		case d.doorway != index || !d.walksThrough():
		case d.refusal != "" || d.stalled:
			opening.Passage = host.Barred
		case r.crossings.Holding(d.id):
			opening.Passage, to = host.Reserved, r.site.Neighbour(r.crossings.Destination(d.id))
		}
	}
	if to == nil || !r.mayLook(p.traveler, doorway, to) {
		return opening
	}
	if doorway.Window || opening.Passage == host.Reserved {
		r.look(to.ID, doorway.To.Doorway)
	}
	opening.Room, opening.Title, opening.Release = string(to.ID), to.Title, to.Runs().Hash
	return opening
}

// look adds a room's relay to the outlook, once it has one. A client has its own room anyway.
func (r *Room) look(room journal.RoomID, doorway string) {
	if room == r.site.ID {
		return
	}
	if relay := r.windows.Look(room, doorway); relay != nil && !slices.Contains(r.outlook.relays, relay) {
		r.outlook.relays = append(r.outlook.relays, relay)
	}
}

func (r *Room) mayLook(traveler ecs.Entity, doorway *level.Doorway, to *atlas.Site) bool {
	return r.state.Satisfies(traveler, &doorway.Requires) && r.state.Satisfies(traveler, &to.Runs().Requires) &&
		r.maySee(r.travelerKey(traveler), to.ID)
}
