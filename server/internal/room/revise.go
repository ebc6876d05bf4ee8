package room

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/earthworks"
)

// refusedRevisionTicks is the pause after a revision that the journal has refused.
const refusedRevisionTicks = physics.TickRate

// revising is how far a room has got with following its world's edits.
type revising struct {
	// staged is set from when a revision is staged until it is activated or refused.
	staged    *revision
	notBefore uint64
	// untuned says that a thing may have come in with an earlier definition.
	untuned bool
}

// revision is all that is made ahead, off the tick.
type revision struct {
	site      *atlas.Pinned
	steps     *sim.Revision
	patch     []byte
	works     *earthworks.Works // Nil unless there is another terrain.
	committed bool
}

// followEdits looks for itself on every tick, so a room cannot miss the news of an edit.
func (r *Room) followEdits() {
	edited, v := r.site.Edited(), &r.revising
	switch {
	case edited == nil:
		return
	case v.staged != nil:
		r.activateIfDue()
	case edited.Hash != r.site.Release && r.state.Tick >= v.notBefore && r.leaving == staying && !r.earth.busy:
		r.stageRevision(edited)
	}
	if v.untuned {
		v.untuned = !r.state.Retune()
	}
}

func (r *Room) stageRevision(edited *atlas.Release) {
	v, from, rebase := &revision{}, r.site, r.earth.rebase(r.fence.Room)
	build := func() (whole bool, err error) {
		if v.site, err = from.Follow(edited); err != nil {
			return true, err
		}
		next := v.site.Blueprint
		v.steps = sim.NewRevision(from.Blueprint, next)
		if v.patch = v.steps.Patch(); next.Ground() != nil && next.Ground() != from.Blueprint.Ground() {
			v.works, err = rebase(next.Level.Terrain, next.Ground())
		}
		return true, err
	}
	op := r.operation()
	op.Release, r.revising.staged = edited.Hash, v
	r.stage.CommitWhileBuilding(op, build, func(receipt journal.Receipt, err error) {
		switch {
		case !receipt.Committed:
			r.revising.staged, r.revising.notBefore = nil, r.state.Tick+refusedRevisionTicks
		case err != nil:
			r.failure = fmt.Errorf("following an edit: %w", err) // The room's next start is on that release.
		default:
			v.committed = true
			r.activateIfDue()
		}
	})
}

// activateIfDue waits only for the commits that have something which the revision would change.
func (r *Room) activateIfDue() {
	v := r.revising.staged
	if !v.committed || r.leaving == parted || !r.state.CanRevise(v.steps) {
		return
	}
	before, now := r.site.Blueprint.Level, v.site.Blueprint.Level
	sameDoorways := slices.Equal(before.Doorways, now.Doorways)
	onlyScenery := sameDoorways && !v.steps.ChangesThings() && before.Script == now.Script
	if !onlyScenery && slices.ContainsFunc(r.departures, func(d *departure) bool { return d.frozen != nil }) {
		return
	}
	if !sameDoorways {
		r.forgetDoorways()
	}
	r.site, r.revising.staged, r.revising.untuned = v.site, nil, v.steps.ChangesThings()
	r.state.Revise(v.steps, r.switchGround(v))
	r.broadcaster.SetRelease(v.site.Release, v.patch)
	r.windows.Level, r.windows.Place.Release = now, v.site.Release
	r.foundFleet(v.steps)
	if before.Script != now.Script {
		r.remakeScripts()
	}
}

// forgetDoorways ends the approaches to them. An island that is still on its way asks again on the next tick.
func (r *Room) forgetDoorways() {
	for _, d := range slices.Clone(r.departures) {
		if d.doorway != noDoorway {
			r.drop(d)
		}
	}
	for _, p := range r.players {
		p.lookAt = 0
	}
}

// switchGround returns the room's ground on the revision's level, craters and all.
func (r *Room) switchGround(v *revision) *ground.Ground {
	e := &r.earth
	if v.works == nil && v.site.Blueprint.Ground() != nil {
		return e.works.Ground()
	}
	for i := range e.wishes {
		r.withdraw(&e.wishes[i], "the ground has changed")
	}
	if e.works != nil {
		e.shelved = e.works
	}
	if e.wishes, e.works = nil, v.works; v.works == nil {
		e.published.Store(nil)
		return nil
	}
	if e.shelved != nil {
		e.works.TakeOver(e.shelved)
	}
	e.shelved, e.records = nil, nil
	e.published.Store(e.works)
	r.broadcaster.SetGround(e.works.Statement())
	return e.works.Ground()
}

// foundFleet offers to be the room in which the fleet's new things start. The journal lets only one.
func (r *Room) foundFleet(steps *sim.Revision) {
	var things []journal.Thing
	var moves []journal.Move
	for id, record := range steps.Fleet(string(r.site.ID)) {
		if r.state.ByKey(id.Key).IsZero() {
			thing := thingOf(&id, record)
			moves = append(moves, journal.Move{Thing: thing, To: r.asOwner()})
			thing.Version++
			things = append(things, thing)
		}
	}
	if moves == nil {
		return
	}
	r.stage.Commit(r.operation(moves...), func(receipt journal.Receipt) {
		if !receipt.Committed {
			return
		}
		if _, _, err := r.land(things, sim.Entry{Way: sim.Exactly}); err != nil {
			r.failure = fmt.Errorf("founding the fleet: %w", err)
		}
	})
}
