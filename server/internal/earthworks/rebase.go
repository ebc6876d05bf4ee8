package earthworks

import (
	"maps"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/journal"
)

// Rebase returns what makes the same works on another recipe, as a restart would. That may be called on any
// goroutine. No round may be under way, or begin before the new works [Works.TakeOver].
func (w *Works) Rebase() func(*level.Terrain, *ground.Ground) (*Works, error) {
	room, versions, log, base := w.room, maps.Clone(w.versions), w.log, w.base
	return func(terrain *level.Terrain, authored *ground.Ground) (*Works, error) {
		next := &Works{room: room, cell: terrain.Cell, versions: versions, log: log}
		next.log.accepted = nil
		return next, next.build(authored, base.Pieces(nil))
	}
}

// TakeOver has rebased works apply the casts that the earlier ones have yet to, as far as they lie on the terrain.
func (w *Works) TakeOver(earlier *Works) {
	w.log.casts = earlier.log.casts
	w.log.accepted = slices.DeleteFunc(slices.Clone(earlier.log.accepted), func(c Cast) bool { return w.current.Check(c.Brush()) != nil })
}

// Restorer is [Works.Rebase] for a room that has had no terrain, and so only has its records.
func Restorer(room journal.RoomID, records []journal.Thing) func(*level.Terrain, *ground.Ground) (*Works, error) {
	return func(terrain *level.Terrain, authored *ground.Ground) (*Works, error) {
		return Restore(room, terrain, authored, records)
	}
}
