package room

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// storyRow is the journal's row for a room's flags and doors. It exists from their first change.
type storyRow struct {
	key     journal.Key
	version int64
	busy    bool // A commit in flight will change it.
}

func (r *Room) moveOfStory(story sim.Story) journal.Move {
	row := journal.Thing{Key: r.story.key, Kind: journal.Record, Version: r.story.version, Payload: story.Append(nil)}
	return journal.Move{Thing: row, From: r.asOwner(), To: r.asOwner(), Home: r.fence.Room}
}

func (s *storyRow) settle(receipt journal.Receipt) {
	if s.busy = false; receipt.Committed {
		s.version++
	}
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
	if !r.state.World.Alive(e.thing) {
		return true
	}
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
	gift, story := r.state.Granted(e.traveler, grant)
	if story = story.WithDoor(o.ID, e.kind == errandOpen); r.storyMustWait(story) {
		return false
	}
	r.bestow(r.newDeed(e.traveler), bounty{e.traveler, gift, story, grant.Text}, "Nothing happened")
	return true
}

func (r *Room) storyMustWait(next sim.Story) bool { return r.story.busy && next != r.state.Story() }

// bounty is what a grant still has for a traveler.
type bounty struct {
	traveler ecs.Entity
	gift     sim.Gift
	story    sim.Story
	text     string
}

// bestow performs a deed with a bounty, and tells the traveler what came of it.
func (r *Room) bestow(d deed, b bounty, failure string) {
	if d.SetStory(b.story); r.failed(failure, d.Endow(b.traveler, b.gift), b.traveler) {
		return
	}
	r.perform(d, func(err error) {
		if !r.failed(failure, err, b.traveler) {
			r.narrate(b)
		}
	})
}

// narrate shows a grant's text, and what the traveler has gained by it.
func (r *Room) narrate(b bounty) {
	gains, text := slices.Clone(b.gift.Keepsakes), b.text
	for _, resource := range b.gift.Resources {
		gains = append(gains, fmt.Sprint(resource.Count, " ", resource.Name))
	}
	if len(gains) > 0 {
		text = strings.TrimSpace(text + " Gained: " + strings.Join(gains, ", ") + ".")
	}
	if text != "" {
		r.notify(text, b.traveler)
	}
}
