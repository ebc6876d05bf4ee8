package room

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/journal"
)

// games are the authors' code in a room.
type games struct {
	list []Game
	// made has what each of the makers gave, which may be nil.
	makers []Maker
	made   []Game
	gate   *commitGate
	// shelved are the memories of games that have run here, but that this binary or release lacks.
	shelved  []memory
	scratch  []byte
	presence presence
	doing    *Doing
	// claimed are the vehicles that a press will board in this step.
	claimed []ecs.Entity
}

// Script is a [Game] that comes with the world. When an edit changes that, it is made again, and starts from its memory.
type Script interface {
	Game
	OfTheWorld()
}

func (r *Room) startGames() {
	g := &r.games
	g.made = make([]Game, len(g.makers))
	for i, maker := range g.makers {
		g.made[i] = maker(r)
	}
	r.launch(g.made)
}

// remakeScripts also asks again the makers that had no game for the room.
func (r *Room) remakeScripts() {
	g := &r.games
	var remade []Game
	for i, game := range g.made {
		if _, isScript := game.(Script); isScript {
			g.shelved = append(g.shelved, memory{game.Name(), game.AppendMemory(nil)})
			g.list = slices.DeleteFunc(g.list, func(other Game) bool { return other == game })
		} else if game != nil {
			continue
		}
		g.made[i] = g.makers[i](r)
		remade = append(remade, g.made[i])
	}
	r.launch(remade)
}

// launch has each game that is not nil pick up from its memory, or begin afresh.
func (r *Room) launch(made []Game) {
	g, first := &r.games, len(r.games.list)
	for _, game := range made {
		if game == nil {
			continue
		}
		if r.display == nil {
			r.display = newDisplay(r)
			g.list = append(g.list, r.display)
		}
		g.list = append(g.list, game)
	}
	var fresh []Game
	for _, game := range g.list[first:] {
		i := slices.IndexFunc(g.shelved, func(m memory) bool { return m.game == game.Name() })
		if i >= 0 {
			data := g.shelved[i].data
			g.shelved = slices.Delete(g.shelved, i, i+1)
			game.Start(false, data)
			continue
		}
		g.gate.shut, fresh = true, append(fresh, game)
		game.Start(true, nil)
	}
	if g.presence.changed = true; len(fresh) > 0 {
		r.introduce(fresh)
		r.save()
		g.gate.open()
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
