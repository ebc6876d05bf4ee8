package room

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/journal"
)

// storyRow is the journal's row for a room's flags and doors. It exists from their first change.
type storyRow struct {
	key     journal.Key
	version int64
	busy    bool // A commit in flight will change it.
}

func (s *storyRow) thing(record []byte) journal.Thing {
	return journal.Thing{Key: s.key, Kind: journal.Record, Version: s.version, Payload: record}
}

func (r *Room) restoreStory(records []journal.Thing) error {
	r.story.key = journal.Key("#story@" + r.fence.Room) // No object's id has a "#".
	i := slices.IndexFunc(records, func(t journal.Thing) bool { return t.Key == r.story.key })
	if i < 0 {
		return nil
	}
	story, err := sim.ReadStory(records[i].Payload)
	if err == nil {
		r.story.version = records[i].Version
		r.state.RestoreStory(story)
	}
	return err
}

// tryUse uses an object, or opens or shuts a door. An errand names the state that it wants
// a door in, so of two that want the same, the second finds nothing to do.
func (r *Room) tryUse(e errand) (over bool) {
	o, grant := r.state.Objects.Get(e.thing).Definition, &level.Grant{}
	if !r.state.CanUse(e.traveler, e.thing) || r.state.IsDoorMoving(e.thing) ||
		o.Door != nil && r.state.Story().Open.Has(o.ID) == (e.kind == errandOpen) {
		return true
	}
	// Shutting needs the same as opening, or anyone could lock themselves in.
	if lack := r.state.Lacks(e.traveler, &o.Requires); lack != "" {
		r.notify(r.nameOf(e.traveler)+" "+lack+".", e.traveler)
		return true
	}
	if e.kind != errandClose {
		grant = &o.Grants
	} else if r.state.IsDoorBlocked(e.thing) {
		r.notify("Something is in the way of the "+o.Label+".", e.traveler)
		return true
	}
	d := deed{traveler: e.traveler}
	gift, story := r.state.Granted(e.traveler, grant)
	if !r.include(&d, gift, story.WithDoor(o.ID, e.kind == errandOpen)) {
		return false
	}
	r.perform(d, func(err error) {
		if !r.failed("Nothing happened", err, e.traveler) {
			r.narrate(d, grant)
		}
	})
	return true
}

// include adds a gift and the next story to a deed, and reports false if the story cannot change yet.
func (r *Room) include(d *deed, gift sim.Gift, story sim.Story) bool {
	if d.gift = gift; story != r.state.Story() {
		d.story = &story
	}
	return d.story == nil || !r.story.busy
}

// narrate shows a grant's text, and what the traveler has gained by it.
func (r *Room) narrate(d deed, grant *level.Grant) {
	gains, text := slices.Clone(d.gift.Keepsakes), grant.Text
	for _, resource := range d.gift.Resources {
		gains = append(gains, fmt.Sprint(resource.Count, " ", resource.Name))
	}
	if len(gains) > 0 {
		text = strings.TrimSpace(text + " Gained: " + strings.Join(gains, ", ") + ".")
	}
	if text != "" {
		r.notify(text, d.traveler)
	}
}
