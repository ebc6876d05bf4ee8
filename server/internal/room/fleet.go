package room

import (
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// Fleet returns the things that exist once among a site's world's rooms, for [journal.Store.Acquire].
func Fleet(site *atlas.Pinned) (fleet []journal.Thing) {
	for id, record := range site.Blueprint.Fleet(string(site.ID)) {
		fleet = append(fleet, thingOf(&id, record))
	}
	return fleet
}
