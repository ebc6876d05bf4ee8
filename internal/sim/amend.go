package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/wire"
)

// amend gives e new values of components, spelled as in a record.
func (s *State) amend(e ecs.Entity, components []byte) {
	defer s.tape.begin(callAmend).thing(e).text(string(components)).end()
	r := wire.NewReader(components)
	_ = s.readComponents(&r, e) // A draft has read them once already.
	s.noteChange(e)
}

// introduce makes an item from its record.
func (s *State) introduce(record []byte) {
	defer s.tape.begin(callIntroduce).text(string(record)).end()
	things, _ := s.readThings([][]byte{record}) // A draft wrote it, from a definition that it had read.
	s.embody(things)
}

func replayAmend(s *State, p *playback) { s.amend(p.thing(), p.bytes()) }

func replayIntroduce(s *State, p *playback) { s.introduce(p.bytes()) }
