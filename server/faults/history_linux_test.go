package faults

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/wayfare/wayfare/journal"
)

// move is a change of a thing's owner that a player was shown. A sighting has from and to the same.
type move struct{ thing, from, to string }

// ownership is the promise: a thing has one owner at a time, and what has been shown stays done.
var ownership = porcupine.Model{
	Init: func() any { return "" }, // The first move tells where it began.
	Step: func(owner, input, _ any) (bool, any) {
		m := input.(move)
		return owner == m.from || owner == "", m.to
	},
}

// history is the moves of all players, each with the times between which it happened.
type history struct {
	mu     sync.Mutex
	things map[string][]porcupine.Operation
}

var dawn = time.Now()

func (h *history) add(m move, begun, ended time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.things == nil {
		h.things = map[string][]porcupine.Operation{}
	}
	h.things[m.thing] = append(h.things[m.thing], porcupine.Operation{Input: m, Call: int64(begun.Sub(dawn)), Return: int64(ended.Sub(dawn))})
}

// watch adds the journal's word on each thing that has moved, until ctx ends.
func (h *history) watch(ctx context.Context, store *journal.Store) {
	for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		_ = h.sight(ctx, store) // The database may be away.
	}
}

func (h *history) sight(ctx context.Context, store *journal.Store) error {
	h.mu.Lock()
	things := slices.Collect(maps.Keys(h.things))
	h.mu.Unlock()
	for _, thing := range things {
		begun := time.Now()
		row, err := store.Find(ctx, journal.Key(thing))
		if err != nil {
			return err
		}
		owner := string(row.Owner.Room) + string(row.Owner.Holder)
		h.add(move{thing, owner, owner}, begun, time.Now())
	}
	return nil
}

// violations describes each thing whose history no order of events can explain.
func (h *history) violations() (found []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, thing := range slices.Sorted(maps.Keys(h.things)) {
		if porcupine.CheckOperations(ownership, h.things[thing]) {
			continue
		}
		text := "the history of " + thing + " is impossible:"
		for _, op := range h.things[thing] {
			text += fmt.Sprintf("\n%8.3f s to %8.3f s: %v", time.Duration(op.Call).Seconds(), time.Duration(op.Return).Seconds(), op.Input)
		}
		found = append(found, text)
	}
	return found
}

func TestTheCheckerFindsWhatIsLostOrDoubled(t *testing.T) {
	take := func(by string) move { return move{"lamp", "hall", by} }
	drop := func(by string) move { return move{"lamp", by, "hall"} }
	see := func(at string) move { return move{"lamp", at, at} }
	for name, c := range map[string]struct {
		moves []move
		sound bool
	}{
		"passed on":       {[]move{see("hall"), take("ada"), see("ada"), drop("ada"), take("bo"), see("bo")}, true},
		"a pickup undone": {[]move{take("ada"), see("hall")}, false},
		"a drop undone":   {[]move{take("ada"), drop("ada"), see("ada")}, false},
		"taken twice":     {[]move{take("ada"), take("bo")}, false},
		"never asked for": {[]move{see("hall"), see("bo")}, false},
	} {
		var h history
		for i, m := range c.moves {
			at := dawn.Add(time.Duration(i) * time.Second)
			h.add(m, at, at.Add(time.Millisecond))
		}
		if found := h.violations(); (len(found) == 0) != c.sound {
			t.Errorf("%s: got %q", name, found)
		}
	}
}
