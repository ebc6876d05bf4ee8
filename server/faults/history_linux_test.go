package faults

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
)

// move is what a player saw of one thing's owner. A sighting has from and to the same.
type move struct {
	thing, from, to string
	// unacknowledged is set if the player never learned the outcome, so that either is right.
	unacknowledged bool
}

func (m move) String() string {
	return fmt.Sprintf("%s from %s to %s (acknowledged: %v)", m.thing, m.from, m.to, !m.unacknowledged)
}

// ownership is the promise: each thing has one owner at a time, and what is acknowledged stays done.
var ownership = (&porcupine.NondeterministicModel{
	Init: func() []any { return []any{""} }, // The first move tells where a thing began.
	Step: func(state, input, _ any) (next []any) {
		m := input.(move)
		if m.unacknowledged {
			next = append(next, state)
		}
		if state == m.from || state == "" {
			next = append(next, m.to)
		}
		return next
	},
}).ToModel()

// history is the moves of all players, each with the times between which it happened.
type history struct {
	mu     sync.Mutex
	things map[string][]porcupine.Operation
}

var epoch = time.Now()

func (h *history) add(m move, begun, ended time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.things == nil {
		h.things = map[string][]porcupine.Operation{}
	}
	h.things[m.thing] = append(h.things[m.thing], porcupine.Operation{Input: m, Call: int64(begun.Sub(epoch)), Return: int64(ended.Sub(epoch))})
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
	take := func(by string) move { return move{thing: "lamp", from: "hall", to: by} }
	see := func(at string) move { return move{thing: "lamp", from: at, to: at} }
	unsure := move{thing: "lamp", from: "hall", to: "ada", unacknowledged: true}
	for name, c := range map[string]struct {
		moves []move
		sound bool
	}{
		"taken and kept":            {[]move{see("hall"), take("ada"), see("ada")}, true},
		"perhaps taken, and kept":   {[]move{see("hall"), unsure, see("ada")}, true},
		"perhaps taken, and left":   {[]move{see("hall"), unsure, take("bo")}, true},
		"taken and lost":            {[]move{see("hall"), take("ada"), see("hall")}, false},
		"taken twice":               {[]move{see("hall"), take("ada"), take("bo")}, false},
		"perhaps taken, and copied": {[]move{see("hall"), unsure, take("bo"), see("ada")}, false},
	} {
		var h history
		for i, m := range c.moves {
			at := epoch.Add(time.Duration(i) * time.Second)
			h.add(m, at, at.Add(time.Millisecond))
		}
		if found := h.violations(); (len(found) == 0) != c.sound {
			t.Errorf("%s: got %q", name, found)
		}
	}
}
