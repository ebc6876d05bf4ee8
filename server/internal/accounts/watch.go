package accounts

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// pollEvery is how often a node asks for dismissals: one indexed read, however many play.
	pollEvery = 250 * time.Millisecond
	// pollPatience gives up on a link that has gone silent.
	pollPatience = 2 * time.Second
)

// watch is one live connection.
type watch struct {
	traveler   journal.Key
	generation int64 // In which its access was last checked.
	end        func(reason string)
}

// watches are a node's.
type watches struct {
	mu       sync.Mutex
	byPlayer map[journal.Subject]map[*watch]struct{}
	// seen is the generation after which the next poll reads. A new watch may take it back,
	// since a poll can come between its check and its being added.
	seen int64
}

func (ws *watches) add(w *watch) (remove func()) {
	player := w.traveler.Player()
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.byPlayer[player] == nil {
		ws.byPlayer[player] = map[*watch]struct{}{}
	}
	ws.byPlayer[player][w], ws.seen = struct{}{}, min(ws.seen, w.generation)
	return func() {
		ws.mu.Lock()
		defer ws.mu.Unlock()
		if delete(ws.byPlayer[player], w); len(ws.byPlayer[player]) == 0 {
			delete(ws.byPlayer, player)
		}
	}
}

// beginPoll returns the generation to read after. From then on seen notes only new watches.
func (ws *watches) beginPoll() (after int64) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	after, ws.seen = ws.seen, math.MaxInt64
	return after
}

func (ws *watches) endPoll(seen int64) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	ws.seen = min(ws.seen, seen)
}

// take removes and returns the watches that a dismissal ends.
func (ws *watches) take(d journal.Dismissal) (ended []*watch) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	ofPlayer := ws.byPlayer[journal.Key(d.Subject).Player()]
	for w := range ofPlayer {
		if d.Generation > w.generation && d.Subject.Covers(w.traveler) {
			ended = append(ended, w)
			delete(ofPlayer, w)
		}
	}
	return ended
}

// Run acts on dismissals, wherever they were made, until ctx ends.
func (g *Gate) Run(ctx context.Context) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for failing := false; ctx.Err() == nil; {
		err := g.poll(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			g.config.Log.Warn("kicks, bans and sign-outs reach no session here until the journal answers", "error", err)
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
}

func (g *Gate) poll(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pollPatience)
	defer cancel()
	after := g.watches.beginPoll()
	dismissals, generation, err := g.config.Journal.Dismissals(ctx, after)
	if err != nil {
		g.watches.endPoll(after)
		return err
	}
	g.watches.endPoll(generation)
	for _, d := range dismissals {
		for _, w := range g.watches.take(d) {
			g.config.Log.Info("ended a session", "traveler", w.traveler, "reason", d.Reason)
			w.end(d.Reason)
		}
	}
	if subjects := g.leavers.update(dismissals); len(subjects) > 0 {
		g.config.EachRoom(func(r *room.Room) { r.Dismissed(subjects) })
	}
	return nil
}
