package room

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/journal"
)

// games are the authors' code in a room.
type games struct {
	list []Game
	// shelved are the memories of games that have run here, but that this binary or release lacks.
	shelved  []memory
	scratch  []byte
	presence presence
	doing    *Doing
	// claimed are the vehicles that a press will board in this step.
	claimed []ecs.Entity
}

// startGames has each game pick up from its memory, or begin afresh.
func (r *Room) startGames(gate *commitGate, makers []Maker) {
	g := &r.games
	for _, maker := range makers {
		if game := maker(r); game != nil {
			g.list = append(g.list, game)
		}
	}
	if len(g.list) > 0 {
		r.display = newDisplay(r)
		g.list = slices.Insert(g.list, 0, Game(r.display))
	}
	var fresh []Game
	for _, game := range g.list {
		i := slices.IndexFunc(g.shelved, func(m memory) bool { return m.game == game.Name() })
		if i >= 0 {
			data := g.shelved[i].data
			g.shelved = slices.Delete(g.shelved, i, i+1)
			game.Start(false, data)
			continue
		}
		gate.shut, fresh = true, append(fresh, game)
		game.Start(true, nil)
	}
	if g.presence.changed = true; len(fresh) > 0 {
		r.introduce(fresh)
		r.save()
		gate.open()
	}
}

// commitGate holds a fresh game's commits back until the save that says it has started
// is ahead of them in the queue. Otherwise a crash could have them made twice.
type commitGate struct {
	Journal
	shut bool
	held []journal.Operation
}

func (g *commitGate) Commit(op journal.Operation) {
	if g.shut {
		g.held = append(g.held, op)
	} else {
		g.Journal.Commit(op)
	}
}

func (g *commitGate) open() {
	for _, op := range g.held {
		g.Journal.Commit(op)
	}
	g.shut, g.held = false, nil
}
