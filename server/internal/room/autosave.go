package room

import (
	"errors"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

const autosaveTicks = 4 * physics.TickRate

// autosave holds the buffers of the periodic checkpoint. They are reused, so it waits while any save is in flight.
type autosave struct {
	checkpoint journal.Checkpoint
	records    []byte
	inFlight   int
}

// Checkpoint returns the room's lasting state, in memory of its own.
func (r *Room) Checkpoint() *journal.Checkpoint {
	var fresh autosave
	r.capture(&fresh)
	return &fresh.checkpoint
}

// Saved takes the journal's answer to a save.
func (r *Room) Saved(err error) {
	r.autosave.inFlight--
	if errors.Is(err, journal.ErrFenced) {
		r.failure = err
	} else if err != nil {
		r.log.Error("the room could not be saved", "error", err)
	}
}

func (r *Room) saveIfDue() {
	if r.state.Tick%autosaveTicks == 0 && r.autosave.inFlight == 0 && !r.Leaving() {
		r.meter.Phase("autosave")
		r.save()
	}
}

func (r *Room) save() {
	if r.autosave.inFlight++; r.autosave.inFlight > 1 {
		r.journal.Save(r.Checkpoint())
		return
	}
	r.capture(&r.autosave)
	r.journal.Save(&r.autosave.checkpoint)
}

func (r *Room) capture(a *autosave) {
	things := a.checkpoint.Things[:0]
	a.records = a.records[:0]
	r.state.EachResident(func(e ecs.Entity, id *sim.Identity) {
		start := len(a.records)
		a.records = r.state.AppendRecord(a.records, e)
		things = append(things, thingOf(id, a.records[start:]))
	})
	// A frozen island is this room's until a receipt says otherwise. If it has
	// crossed, its rows outrank these entries, and it may even be back already.
	for _, d := range slices.Backward(r.departures) {
		if d.frozen == nil {
			continue
		}
		for _, frozen := range d.frozen.things {
			if !slices.ContainsFunc(things, func(t journal.Thing) bool { return t.Key == frozen.Key }) {
				things = append(things, frozen)
			}
		}
	}
	a.checkpoint = journal.Checkpoint{Release: r.site.Release, Tick: r.state.Tick, Things: things, Memory: r.appendMemory(a.checkpoint.Memory[:0])}
}

func (r *Room) restore(claim journal.Claim, groundwork *Groundwork) error {
	if err := r.restoreStory(claim.Records); err != nil {
		return err
	}
	var saved []sim.Saved
	records := r.rebuilt(claim.Checkpoint.Things)
	for i, thing := range claim.Checkpoint.Things {
		saved = append(saved, sim.Saved{Record: records[i], Version: thing.Version})
	}
	var away []string
	for _, key := range claim.Away {
		away = append(away, string(key))
	}
	if err := r.state.Populate(saved, away); err != nil {
		return err
	}
	if err := r.restoreMemory(claim.Checkpoint.Memory); err != nil {
		return err
	}
	if claim.Amended || claim.Checkpoint.Release != r.site.Release {
		r.state.Wake()
	}
	r.state.EachResident(func(e ecs.Entity, id *sim.Identity) {
		if id.Kind == sim.KindTraveler {
			r.addPlayer(e)
		}
	})
	return r.restoreGround(claim.Records, groundwork)
}
