package sim

import "github.com/wayfare/wayfare/ecs"

// membership is the room's record of a traveler's party. No step reads it: it is
// here so that it is saved and crosses with them.
type membership struct {
	Record string `field:"record"`
}

// Membership returns what [State.SetMembership] last gave a traveler, in any room.
func (s *State) Membership(traveler ecs.Entity) string {
	if m := s.memberships.Get(traveler); m != nil {
		return m.Record
	}
	return ""
}

// SetMembership keeps the record of a traveler's party with them. It is empty for none.
func (s *State) SetMembership(traveler ecs.Entity, record string) {
	defer s.tape.begin(callSetMembership).thing(traveler).text(record).end()
	if record == "" {
		s.memberships.Remove(traveler)
	} else {
		s.memberships.Set(traveler, membership{record})
	}
}
