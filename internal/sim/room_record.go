package sim

// A room's record has the saved components that are on no resident:
//
//	format  1 byte
//	holder  up to the end: a key of scenery, or none for the room (bytes), then its components (bytes)

import (
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/internal/wire"
)

const roomFormat = 1

// AppendRoom appends what a game has saved on the room itself and on its scenery, or nothing if there is none.
func (s *State) AppendRoom(b []byte) []byte {
	if s.authored.Empty() {
		return b
	}
	start := len(b)
	b = s.appendHolder(append(b, roomFormat), rulebook.Room)
	s.things.Each(func(e ecs.Entity, id *Identity) {
		if id.Kind == KindScenery {
			b = s.appendHolder(b, e)
		}
	})
	if len(b) == start+1 {
		return b[:start]
	}
	return b
}

func (s *State) appendHolder(b []byte, e ecs.Entity) []byte {
	if s.scratch = s.authored.Append(s.scratch[:0], e, rulebook.Saved); len(s.scratch) == 0 {
		return b
	}
	return wire.AppendBytes(wire.AppendBytes(b, s.KeyOf(e)), s.scratch)
}

// RestoreRoom reads what [State.AppendRoom] wrote, after [State.Populate]. What was on scenery that the level no longer has is dropped.
func (s *State) RestoreRoom(record []byte) error {
	if len(record) == 0 {
		return nil
	}
	defer s.tape.begin(callRestoreRoom).bytes(record).end()
	r := wire.NewReader(record)
	if format := r.Byte(); format != roomFormat {
		return fmt.Errorf("a room's record has format %d, and this version reads format %d", format, roomFormat)
	}
	s.roomEdition++
	for r.Len() > 0 && r.Err() == nil {
		key, components := r.Text(), r.Bytes()
		e := s.ByKey(key)
		if !e.IsZero() {
			s.noteChange(e)
		} else if key != "" {
			continue
		}
		if err := s.authored.ReadAll(components, e, rulebook.Saved); err != nil {
			r.Fail(err)
		}
	}
	if err := r.Err(); err != nil {
		return fmt.Errorf("a room's record is malformed: %w", err)
	}
	return nil
}

func (s *State) replayRestoreRoom(p *playback) { _ = s.RestoreRoom(p.bytes()) }

// RoomEdition changes whenever one of the room's own components is written.
func (s *State) RoomEdition() uint64 { return s.roomEdition }
