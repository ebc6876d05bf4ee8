package room

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/earthworks"
)

// abortedRoundTicks is the pause after a round that the journal has refused.
const abortedRoundTicks = physics.TickRate

// earth is the room's side of its changing ground.
type earth struct {
	works   *earthworks.Works // Nil without a terrain.
	wishes  []wish
	readyAt map[cooling]uint64
	// published is works, for any goroutine.
	published atomic.Pointer[earthworks.Works]
	// While there is no terrain, one of these keeps what had become of the last, for an edit that brings one back.
	shelved *earthworks.Works
	records []journal.Thing

	warmth       warmth
	tilesPerTick int
	busy         bool
	notBefore    uint64
}

// charge is what a round takes from one traveler.
type charge struct {
	traveler ecs.Entity
	losses   []level.Resource
}

type charges []charge

func (c charges) with(traveler ecs.Entity, losses []level.Resource) charges {
	i := slices.IndexFunc(c, func(other charge) bool { return other.traveler == traveler })
	switch {
	case len(losses) == 0:
		return c
	case i < 0:
		return append(c, charge{traveler, losses})
	default:
		c[i].losses = slices.Concat(c[i].losses, losses)
		return c
	}
}

func (r *Room) restoreGround(records []journal.Thing, groundwork *Groundwork) (err error) {
	e, authored := &r.earth, r.state.Ground()
	if e.readyAt = map[cooling]uint64{}; authored == nil {
		e.records = records
		return nil
	}
	if groundwork.fits(records) {
		e.works = groundwork.works
	} else if e.works, err = earthworks.Restore(r.fence.Room, r.site.Blueprint.Level.Terrain, authored, records); err != nil {
		return err
	}
	if e.published.Store(e.works); e.works.Ground().Version() > 0 {
		r.state.RestoreGround(e.works.Ground())
	}
	r.broadcaster.SetGround(e.works.Statement())
	return nil
}

// BakedGround returns the compacted ground with a name, or nil. It is safe for concurrent use.
func (r *Room) BakedGround(name string) []byte {
	if works := r.earth.published.Load(); works != nil {
		return works.Baked(name)
	}
	return nil
}

// rebase returns what makes the room's works on another terrain, off the tick.
func (e *earth) rebase(room journal.RoomID) func(*level.Terrain, *ground.Ground) (*earthworks.Works, error) {
	if works := cmp.Or(e.works, e.shelved); works != nil {
		return works.Rebase()
	}
	return earthworks.Restorer(room, e.records)
}

// beginRound starts the next commit of the ground, if one is called for and the last is over.
func (r *Room) beginRound() {
	e := &r.earth
	if e.works == nil || e.busy || r.state.Tick < e.notBefore || r.leaving != staying || r.revising.staged != nil {
		return
	}
	e.works.Compact(r.workshop)
	due, owed := r.dueCasts()
	taken, owed := r.takeWishes(owed)
	var casts []earthworks.Cast
	for _, w := range taken {
		casts = append(casts, w.Cast)
	}
	round := e.works.Begin(due, casts)
	if round == nil {
		return
	}
	moves := slices.Clip(round.Moves)
	for _, c := range owed {
		move := r.moveOf(c.traveler, r.asOwner())
		move.Payload, _ = r.state.AppendEndowedRecord(nil, c.traveler, sim.Gift{Losses: c.losses}) // Only gains have limits.
		moves = append(moves, move)
		r.state.Hold(c.traveler)
	}
	e.busy = true
	tiles := cmp.Or(e.tilesPerTick, math.MaxInt)
	r.stage.CommitWhileBuilding(r.operation(moves...), func() (bool, error) { return round.Build(tiles) }, func(receipt journal.Receipt, err error) {
		r.endRound(round, taken, owed, receipt, err)
	})
}

// dueCasts returns how many casts can be applied now, and the damage that they do. One
// waits, and those after it, while another commit has a traveler whom it would harm.
func (r *Room) dueCasts() (due int, owed charges) {
	for _, c := range r.earth.works.Due() {
		var harmed []ecs.Entity
		for _, p := range r.players {
			if len(c.Skill.Damage) > 0 && r.state.Motions.Get(p.traveler).Position.Sub(c.At).Length() < c.Skill.Brush.Radius {
				harmed = append(harmed, p.traveler)
			}
		}
		if slices.ContainsFunc(harmed, r.state.OnHold) {
			break
		}
		for _, traveler := range harmed {
			owed = owed.with(traveler, c.Skill.Damage)
		}
		due++
	}
	return due, owed
}

// takeWishes returns those that can be accepted now, in order, and adds their costs.
func (r *Room) takeWishes(owed charges) (taken []wish, _ charges) {
	e := &r.earth
	for ; len(e.wishes) > 0; e.wishes = slices.Delete(e.wishes, 0, 1) {
		w := e.wishes[0]
		if !r.state.World.Alive(w.caster) {
			continue // They have crossed.
		}
		// What they can afford is known once they have paid what they owe.
		pays := len(w.Skill.Costs) > 0 && slices.ContainsFunc(owed, func(c charge) bool { return c.traveler == w.caster })
		if pays || r.state.OnHold(w.caster) {
			break
		}
		if lack := r.lack(&w); lack != "" {
			r.withdraw(&w, lack)
			continue
		}
		taken, owed = append(taken, w), owed.with(w.caster, w.Skill.Costs)
	}
	return taken, owed
}

// endRound switches a whole round on, or none of it.
func (r *Room) endRound(round *earthworks.Round, taken []wish, owed charges, receipt journal.Receipt, err error) {
	e := &r.earth
	if receipt.Committed && err == nil {
		err = e.works.Activate(round)
	}
	if receipt.Committed && err != nil {
		r.failure = fmt.Errorf("changing the ground: %w", err) // The room's next start builds what the journal has.
		return
	}
	e.busy = false
	for _, c := range owed {
		if r.state.Settle(c.traveler); receipt.Committed {
			r.advanceVersion(c.traveler)
			r.state.Endow(c.traveler, sim.Gift{Losses: c.losses})
		}
	}
	if !receipt.Committed {
		for i := range taken {
			r.withdraw(&taken[i], receipt.Reason)
		}
		e.notBefore = r.state.Tick + abortedRoundTicks
		return
	}
	// Those who were held get a tick to cross or pick something up, or a barrage could pin them for good.
	if r.showRound(round); len(owed) == 0 {
		r.beginRound()
	}
}

func (r *Room) showRound(round *earthworks.Round) {
	if len(round.Brushes) > 0 {
		r.state.SetGround(r.earth.works.Ground(), round.Brushes)
	}
	r.broadcaster.SetGround(r.earth.works.Statement())
	for _, c := range round.Applied {
		if c.Skill.Impulse > 0 {
			r.state.Blast(c.At, c.Skill.Brush.Radius, c.Skill.Impulse)
		}
		r.broadcaster.Show(host.Effect{Kind: host.CastLanded, Number: c.Number, Skill: c.Skill.ID, At: c.At, Radius: c.Skill.Brush.Radius})
	}
	for _, c := range round.Accepted {
		r.broadcaster.Show(host.Effect{Kind: host.CastAccepted, Number: c.Number, Skill: c.Skill.ID, Text: c.Caster, From: c.From, At: c.At})
	}
}
