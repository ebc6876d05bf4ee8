package room

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// noDoorway is the doorway of a crossing that needs none, such as one from the menu.
const noDoorway = -1

// departure is an island's wish to cross.
type departure struct {
	id      journal.OperationID
	root    ecs.Entity
	doorway int
	to      []journal.RoomID // The best first.
	entry   sim.Entry
	// riders are the travelers for whom places were asked, a driver first.
	riders []ecs.Entity
	// companions is how many more places to ask for, for a party that will follow.
	companions int
	// refused, if set, is told of a refusal in place of the riders.
	refused func(reason string)
	// frozen is the island once it has left the simulation.
	frozen *parcel
	// waiting are its riders' clients, which hear nothing else until a room has it again.
	waiting []*host.Viewer
	// settled stops the timing of a frozen island.
	settled func()

	approach
}

func (d *departure) walksThrough() bool { return d.entry.Way == sim.ThroughDoorway }

// travel sends root's island to the first of some rooms that has space, as soon as it has
// its places. Unless it crosses or leaves otherwise, refused is called, or the riders are told.
func (r *Room) travel(root ecs.Entity, to []journal.RoomID, entry sim.Entry, refused func(reason string)) {
	r.start(&departure{root: root, doorway: noDoorway, to: to, entry: entry, refused: refused})
}

// use starts a crossing by a doorway in reach.
func (r *Room) use(root ecs.Entity, doorway int) {
	if d := r.departureOf(root, doorway); d != nil {
		if !d.walksThrough() {
			return
		}
		r.drop(d)
	}
	r.start(r.departureBy(root, doorway, sim.ByDoorway))
}

func (r *Room) departureBy(root ecs.Entity, doorway int, way sim.Way) *departure {
	source := r.doorway(doorway)
	return &departure{
		root: root, doorway: doorway, to: r.site.Destinations(source.To),
		entry: sim.Entry{Way: way, Doorway: source.To.Doorway, From: source.Position, FromYaw: source.Yaw},
	}
}

// doorway returns nil for noDoorway.
func (r *Room) doorway(index int) *level.Doorway {
	if index == noDoorway {
		return nil
	}
	return &r.site.Blueprint.Level.Doorways[index]
}

func (r *Room) start(d *departure) {
	r.departures = append(r.departures, d)
	r.reserve(d)
}

// reserve asks for places under a new id, unless this room has an objection of its own.
func (r *Room) reserve(d *departure) {
	r.crossings.Cancel(d.id)
	island := r.state.Island(d.root)
	d.id, d.refusal, d.asked = r.newOperation(), "", r.state.Tick
	if r.enlist(d, island); r.awaitsAccess(d) {
		return
	}
	if objection := cmp.Or(r.objection(d, island), r.stage.Refusal()); objection != "" {
		r.deny(d, objection)
		return
	}
	entry := d.entry
	if d.walksThrough() {
		// Where it will pass is not known yet, so the destination tries the aperture's middle.
		entry.From, entry.FromYaw = r.state.Footing(island)
	}
	r.crossings.Reserve(d.id, r.openTo(d), len(d.riders)+d.companions, r.preview(island, entry).encode())
}

func (r *Room) ridersOf(island []ecs.Entity) (riders []ecs.Entity) {
	for _, e := range island {
		if seat := r.state.Seats.Get(e); seat != nil && *seat == (sim.Seated{Vehicle: island[0]}) {
			riders = slices.Insert(riders, 0, e)
		} else if r.state.Travelers.Has(e) {
			riders = append(riders, e)
		}
	}
	return riders
}

// depart freezes and sends an island, if it has its places and none of it is
// waiting for another commit.
func (r *Room) depart(d *departure) bool {
	if r.Leaving() || !r.crossings.Holding(d.id) || !r.state.World.Alive(d.root) {
		return false
	}
	island := r.state.Island(d.root)
	if slices.ContainsFunc(island, r.state.OnHold) {
		return false
	}
	if objection := cmp.Or(r.objection(d, island), r.stage.Refusal()); objection != "" {
		r.deny(d, objection)
		return false
	}
	world, doorway := r.wayOut(d)
	d.frozen = r.pack(island, d.entry)
	d.frozen.by, d.settled = doorway, r.meter.Departed()
	for _, who := range d.frozen.riders {
		r.games.presence.bound(string(d.frozen.things[who.thing].Key), world, doorway)
		if viewer := r.playerOf(island[who.thing]).viewer; viewer != nil {
			d.waiting = append(d.waiting, viewer)
		}
	}
	r.remove(island)
	r.crossings.Depart(d.id, len(d.frozen.riders), d.frozen.encode())
	return true
}

func (r *Room) advanceCrossings() {
	r.crossings.Tick()
	// Backwards, because each may be dropped.
	for i := len(r.departures) - 1; i >= 0; i = min(i, len(r.departures)) - 1 {
		switch d := r.departures[i]; {
		case d.frozen != nil:
			r.reassure(d)
		case !r.state.World.Alive(d.root):
			r.drop(d)
		case d.walksThrough():
			r.review(d)
		case d.doorway != noDoorway && !r.state.Approaching(d.root, d.doorway):
			r.drop(d)
		default:
			r.depart(d)
		}
	}
	r.runEffects()
}

func (r *Room) reassure(d *departure) {
	if r.state.Tick%physics.TickRate == 0 {
		for _, viewer := range d.waiting {
			viewer.Reassure()
		}
	}
}

// ready leaves the departure itself to the next tick, so that neither room has to
// inspect an island and move it within one.
func (r *Room) ready(id journal.OperationID) {
	if d := r.departureByID(id); d != nil && d.walksThrough() {
		r.lookAgain(d.riders)
	}
}

// deny ends a crossing that has not departed.
func (r *Room) deny(d *departure, reason string) {
	r.meter.Refused(reason, false)
	r.turnBack(d, reason)
}

func (r *Room) turnBack(d *departure, reason string) {
	if d.walksThrough() {
		r.bar(d, reason)
		return
	}
	switch r.drop(d); {
	case d.refused != nil:
		d.refused(reason)
	case r.state.World.Alive(d.root):
		r.tellRefusal(d.root, reason)
	}
}

func (r *Room) tellRefusal(root ecs.Entity, reason string) {
	r.notify("You cannot cross: "+reason+".", r.state.Island(root)...)
}

// finish forgets a frozen island that has crossed, or puts it back.
func (r *Room) finish(receipt journal.Receipt) {
	d := r.departureByID(receipt.ID)
	d.settled()
	if r.games.presence.changed = true; receipt.Committed {
		r.meter.Crossed()
		r.drop(d)
		return
	}
	r.meter.Refused(receipt.Reason, true)
	p := d.frozen
	d.waiting = nil
	p.entry = sim.Entry{Way: sim.Returning}
	if d.walksThrough() {
		p.entry.Doorway = p.by
	}
	for i := range p.riders {
		p.riders[i].handover = p.riders[i].handover.Recalled()
	}
	island, err := r.unpack(p, r.fence.Room)
	if err != nil {
		r.failure = fmt.Errorf("putting an island back: %w", err)
		return
	}
	d.frozen, d.approach = nil, approach{}
	r.enlist(d, island)
	if r.turnBack(d, receipt.Reason); d.walksThrough() {
		r.explain(d)
	}
}
