package sim

import "github.com/wayfare/wayfare/ecs"

// TakeChanges returns the serials of the things that may have changed, come or
// gone since the last call, each once and in no order. What rests is not among
// them. The list is valid until the state next changes.
func (s *State) TakeChanges() []uint32 {
	s.people.Each(func(e ecs.Entity, _ *Motion, _ *Prompt) { s.noteChange(e) })
	changes := s.changes
	for _, serial := range changes {
		if id := s.Identities.Get(s.BySerial(serial)); id != nil {
			id.changed = false
		}
	}
	s.changes = changes[:0]
	return changes
}

func (n *Entities) noteChange(e ecs.Entity) {
	n.tape.touch(e)
	if id := n.Identities.Get(e); !id.changed && id.Serial != 0 {
		id.changed, n.changes = true, append(n.changes, id.Serial)
	}
}
