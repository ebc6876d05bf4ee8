package room

import (
	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// rebuilt returns the records of things that are restored or land here, with
// what an outdated generator made built again. No row needs to change for that.
func (r *Room) rebuilt(things []journal.Thing) [][]byte {
	records := recordsOf(things)
	if r.site.MayRebuild() {
		sim.Rebuild(r.state, records, r.rebuild)
	}
	return records
}

// rebuild leaves an object as it is if its generator has gone or fails, since a shape is better than none.
func (r *Room) rebuild(o *level.Object) *level.Object {
	l := r.site.LevelOf(o.Generated.World)
	if l == nil {
		return o
	}
	next, err := assets.Rebuild(o, l)
	if err != nil {
		r.log.Warn("an object keeps its old parts", "object", o.ID, "error", err)
		return o
	}
	return next
}
