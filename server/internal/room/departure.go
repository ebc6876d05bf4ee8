package room

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// lingerTicks is how long places stay reserved for an island that is near a
// walk-through doorway but no longer moving towards it.
const lingerTicks = 2 * physics.TickRate

// departure is an island's wish to cross by one doorway.
type departure struct {
	id      journal.OperationID
	root    ecs.Entity
	doorway int
	entry   sim.Entry
	// approached is the last tick on which it moved towards a walk-through doorway.
	approached uint64
	// refusal is why a walk-through doorway is solid until the island steps away.
	refusal string
	told    bool
	// frozen is the island once it has left the simulation.
	frozen *parcel
}

func (d *departure) walksThrough() bool { return d.entry.Way == sim.ThroughDoorway }

// use starts a crossing that departs as soon as it has its places.
func (r *Room) use(root ecs.Entity, doorway int) {
	if d := r.departureOf(root, doorway); d != nil {
		if !d.walksThrough() {
			return
		}
		r.drop(d)
	}
	r.reserve(root, doorway, sim.ByDoorway)
}

// approach keeps places reserved for an island that may pass through a doorway.
func (r *Room) approach(root ecs.Entity, doorway int) *departure {
	d := r.departureOf(root, doorway)
	if d == nil {
		d = r.reserve(root, doorway, sim.ThroughDoorway)
	}
	d.approached = r.state.Tick
	return d
}

// pass sends an island on that has reached a doorway's plane, or else stops it there.
func (r *Room) pass(root ecs.Entity, doorway int) {
	d := r.approach(root, doorway)
	if r.depart(d) {
		return
	}
	r.state.Rebuff(root, doorway)
	if d.refusal != "" && !d.told {
		d.told = true
		r.notify(d.refusal, r.state.Island(root)...)
	}
}

func (r *Room) reserve(root ecs.Entity, doorway int, way sim.Way) *departure {
	source := &r.site.Blueprint.Level.Doorways[doorway]
	d := &departure{
		id: r.newOperation(), root: root, doorway: doorway,
		entry: sim.Entry{Way: way, Doorway: source.To.Doorway, From: source.Position, FromYaw: source.Yaw},
	}
	r.departures = append(r.departures, d)
	preview := r.pack(r.state.Island(root), d.entry)
	r.crossings.Reserve(d.id, r.site.Destinations(source.To), len(preview.riders), preview.encode())
	return d
}

// depart freezes and sends an island, if it has its places and none of it is
// waiting for another commit.
func (r *Room) depart(d *departure) bool {
	if !r.crossings.Holding(d.id) || !r.state.World.Alive(d.root) {
		return false
	}
	island := r.state.Island(d.root)
	if slices.ContainsFunc(island, r.state.OnHold) {
		return false
	}
	d.frozen = r.pack(island, d.entry)
	r.remove(island)
	r.crossings.Depart(d.id, len(d.frozen.riders), d.frozen.encode())
	return true
}

func (r *Room) advanceCrossings() {
	r.crossings.Tick()
	// Backwards, because drop removes.
	for _, d := range slices.Backward(r.departures) {
		lingering := d.walksThrough() && d.refusal == "" && r.state.Tick-d.approached > lingerTicks
		switch {
		case d.frozen != nil:
		case lingering || !r.state.Approaching(d.root, d.doorway):
			r.drop(d)
		case !d.walksThrough():
			r.depart(d)
		}
	}
	r.runEffects()
}

func (r *Room) ready(id journal.OperationID) {
	if d := r.departureByID(id); d != nil && !d.walksThrough() {
		r.depart(d)
	}
}

func (r *Room) denied(id journal.OperationID, reason string) {
	d := r.departureByID(id)
	if d == nil {
		return
	}
	d.refusal = refusalText(reason)
	if !d.walksThrough() {
		r.drop(d)
		if r.state.World.Alive(d.root) {
			r.notify(d.refusal, r.state.Island(d.root)...)
		}
	}
}

// finish forgets a frozen island that has crossed, or puts it back.
func (r *Room) finish(receipt journal.Receipt) {
	d := r.departureByID(receipt.ID)
	if receipt.Committed {
		r.drop(d)
		return
	}
	p := d.frozen
	p.entry = sim.Entry{Way: sim.Returning}
	if d.walksThrough() {
		p.entry.Doorway = r.site.Blueprint.Level.Doorways[d.doorway].ID
	}
	for i := range p.riders {
		p.riders[i].handover = p.riders[i].handover.Recalled()
	}
	island, err := r.unpack(p)
	if err != nil {
		r.failure = fmt.Errorf("putting an island back: %w", err)
		return
	}
	d.frozen, d.root, d.refusal, d.told = nil, island[0], refusalText(receipt.Reason), true
	r.notify(d.refusal, island...)
	if !d.walksThrough() {
		r.drop(d)
	}
}

func refusalText(reason string) string { return "You cannot cross: " + reason + "." }

func (r *Room) drop(d *departure) {
	r.crossings.Cancel(d.id)
	r.departures = slices.DeleteFunc(r.departures, func(other *departure) bool { return other == d })
}

func (r *Room) departureOf(root ecs.Entity, doorway int) *departure {
	return r.findDeparture(func(d *departure) bool { return d.root == root && d.doorway == doorway })
}

func (r *Room) departureByID(id journal.OperationID) *departure {
	return r.findDeparture(func(d *departure) bool { return d.id == id })
}

func (r *Room) findDeparture(match func(*departure) bool) *departure {
	if i := slices.IndexFunc(r.departures, match); i >= 0 {
		return r.departures[i]
	}
	return nil
}
