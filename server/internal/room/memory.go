package room

import (
	"fmt"

	"github.com/wayfare/wayfare/internal/wire"
)

// A checkpoint's memory is:
//
//	format    1 byte
//	record    the components of the room and its scenery
//	presence  count, then each visit's key, name, world and doorway
//	games     count, then each one's name and memory
const memoryFormat = 1

type memory struct {
	game string
	data []byte
}

// appendMemory appends nothing for a room that has never had a game.
func (r *Room) appendMemory(b []byte) []byte {
	g := &r.games
	if g.scratch = r.state.AppendRoom(g.scratch[:0]); len(g.scratch)+len(g.list)+len(g.shelved) == 0 {
		return b
	}
	b = appendEach(wire.AppendBytes(append(b, memoryFormat), g.scratch), g.presence.visits, appendVisit)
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

func (r *Room) restoreMemory(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	g, in := &r.games, wire.NewReader(data)
	if format := in.Byte(); format != memoryFormat {
		return fmt.Errorf("its games' memory has format %d, and this version reads format %d", format, memoryFormat)
	}
	components := in.Bytes()
	for _, v := range readEach(&in, readVisit) {
		g.presence.add(v)
	}
	g.shelved = readEach(&in, func(in *wire.Reader) memory { return memory{in.Text(), in.Bytes()} })
	if err := in.Finish(); err != nil {
		return fmt.Errorf("its games' memory is malformed: %w", err)
	}
	return r.state.RestoreRoom(components)
}
