package sim

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
)

func (s *State) embodyItem(e ecs.Entity, slot string) {
	s.items.Set(e, item{slot})
	if held := s.Holdings.Get(e); held != nil {
		s.Give(e, held.By)
	}
}

// Give puts an item in a traveler's hands. Call it once that is committed.
func (s *State) Give(item, traveler ecs.Entity) {
	defer s.tape.begin(callGive).thing(item).thing(traveler).end()
	s.Holdings.Set(item, Held{By: traveler})
	s.heldBy.Set(item, traveler)
	s.Motions.Remove(item)
	s.noteChange(item)
}

// AppendBelongings appends the items that a traveler carries.
func (s *State) AppendBelongings(list []ecs.Entity, traveler ecs.Entity) []ecs.Entity {
	return slices.AppendSeq(list, s.heldBy.Sources(traveler))
}

// CanTake reports whether e is an item that nobody has or is taking, and the
// traveler has room for some of it.
func (s *State) CanTake(traveler, e ecs.Entity) bool {
	return s.items.Has(e) && !s.Holdings.Has(e) && !s.OnHold(e) && s.HasSlotFor(traveler, e)
}

// HasSlotFor reports whether a traveler's slot for an item is empty, or has a stack of its kind that is not full.
func (s *State) HasSlotFor(traveler, item ecs.Entity) bool {
	wanted := s.items.Get(item)
	for belonging := range s.heldBy.Sources(traveler) {
		if s.items.Get(belonging).slot == wanted.slot {
			stack := s.definition(belonging)
			return stacksWith(stack, s.definition(item)) && s.Count(belonging) < stackLimitOf(stack)
		}
	}
	return true
}

// Reaches reports whether a traveler is on foot, near an item that lies loose, and in sight of it.
func (s *State) Reaches(traveler, item ecs.Entity) bool {
	// An item may be sunk this far into whatever it lies on.
	const embedded = 0.3
	feet, m := s.Motions.Get(traveler).Position, s.Motions.Get(item)
	if m == nil || s.Seats.Has(traveler) || m.Position.Sub(feet).Length() > reach {
		return false
	}
	chest := feet.AddScaled(up, chestHeight)
	return s.inSight(chest, m.Position.AddScaled(chest.Sub(m.Position).Normalized(), embedded), ecs.Entity{})
}
