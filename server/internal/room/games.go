package room

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

// A checkpoint's memory is:
//
//	format    1 byte
//	presence  count, then each visit's key, name, world and doorway
//	games     count, then each one's name and memory
const memoryFormat = 1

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

type memory struct {
	game string
	data []byte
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

// appendMemory appends nothing for a room that has never had a game.
func (g *games) appendMemory(b []byte) []byte {
	if len(g.list)+len(g.shelved) == 0 {
		return b
	}
	b = appendEach(append(b, memoryFormat), g.presence.visits, appendVisit)
	b = wire.AppendUint(b, uint64(len(g.list)+len(g.shelved)))
	for _, game := range g.list {
		g.scratch = game.AppendMemory(g.scratch[:0])
		b = wire.AppendBytes(wire.AppendBytes(b, game.Name()), g.scratch)
	}
	for _, m := range g.shelved {
		b = wire.AppendBytes(wire.AppendBytes(b, m.game), m.data)
	}
	return b
}

func (g *games) restore(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	in := wire.NewReader(data)
	if format := in.Byte(); format != memoryFormat {
		return fmt.Errorf("its games' memory has format %d, and this version reads format %d", format, memoryFormat)
	}
	for _, v := range readEach(&in, readVisit) {
		g.presence.add(v)
	}
	g.shelved = readEach(&in, func(in *wire.Reader) memory { return memory{in.Text(), in.Bytes()} })
	if err := in.Finish(); err != nil {
		return fmt.Errorf("its games' memory is malformed: %w", err)
	}
	return nil
}
