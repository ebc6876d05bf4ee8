package room

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const (
	// lingerTicks is how long places stay reserved for an island that is near a
	// walk-through doorway but no longer moving towards it.
	lingerTicks = 2 * physics.TickRate
	// reviewTicks is how often an approaching island's riders are counted again, and
	// a refusal that nobody has run into yet is put to the test again.
	reviewTicks = physics.TickRate / 2
	// overshootTicks is how long an island that has its places may run on past the
	// plane while it waits for an earlier commit, such as that of its last crossing.
	overshootTicks = physics.TickRate
	// graceTicks is how long after asking for places an island may do so without an answer.
	graceTicks = physics.TickRate / 4
	// stepAway is how far, in metres, an island must back off from a refusal before it is tried again.
	stepAway = 1
)

// approach is the state of an island's way up to a walk-through doorway.
type approach struct {
	// These are ticks: when it last moved towards the doorway, when places were last
	// asked for, and when it passed the plane without crossing yet.
	approached, asked, overshot uint64
	// stalled is set once it has run on for as long as it may. The doorway is then solid until that commit is over.
	stalled bool
	// refusal is why the doorway is solid. Once the riders have been told, it
	// stands until the island is farther than toldAt in front of it.
	refusal string
	told    bool
	toldAt  float32
}

// approach keeps places reserved for an island that may pass through a doorway.
func (r *Room) approach(root ecs.Entity, doorway int) *departure {
	d := r.departureOf(root, doorway)
	if d == nil {
		d = r.departureBy(root, doorway, sim.ThroughDoorway)
		r.start(d)
	}
	d.approached = r.state.Tick
	return d
}

// pass sends an island on that has reached a doorway's plane, or else stops it there.
func (r *Room) pass(root ecs.Entity, doorway int) {
	d := r.approach(root, doorway)
	d.overshot = r.state.Tick
	r.runOn(d)
}

// runOn sends an island off that is past the plane, lets it go a little farther, or pulls it back.
func (r *Room) runOn(d *departure) {
	switch now, holding := r.state.Tick, r.crossings.Holding(d.id); {
	case r.depart(d):
	case !d.walksThrough() || d.stalled || d.refusal != "" || !holding && now-d.asked >= graceTicks:
		r.rebuff(d)
	case now-d.overshot >= overshootTicks:
		r.stall(d, true)
		r.rebuff(d)
	}
}

func (r *Room) stall(d *departure, stalled bool) {
	d.stalled = stalled
	r.lookAgain(d.riders)
}

func (r *Room) rebuff(d *departure) {
	d.overshot = 0
	if r.state.Rebuff(d.root, d.doorway); d.refusal != "" && !d.told {
		r.explain(d)
	}
}

// bar makes the doorway solid for an island. Its riders hear why if they run into it.
func (r *Room) bar(d *departure, reason string) {
	r.crossings.Cancel(d.id)
	d.refusal = reason
	r.lookAgain(d.riders)
}

func (r *Room) explain(d *departure) {
	d.told, d.toldAt = true, r.state.InFront(d.root, d.doorway)
	r.tellRefusal(d.root, d.refusal)
}

// review moves an approach on by one tick.
func (r *Room) review(d *departure) {
	now, distance := r.state.Tick, r.state.InFront(d.root, d.doorway)
	switch {
	case d.overshot != 0 && distance >= 0:
		d.overshot = 0
	case d.overshot != 0:
		r.runOn(d)
	case d.stalled && !slices.ContainsFunc(r.state.Island(d.root), r.state.OnHold):
		r.stall(d, false)
	case !r.state.Approaching(d.root, d.doorway), d.told && distance > d.toldAt+stepAway, !d.told && now-d.approached > lingerTicks:
		r.drop(d)
	case d.told || now == d.asked || (now-d.asked)%reviewTicks != 0:
	case d.refusal != "" || !slices.Equal(d.riders, r.ridersOf(r.state.Island(d.root))):
		r.reserve(d)
	}
}
