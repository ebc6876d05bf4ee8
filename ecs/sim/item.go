package sim

import (
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
)

func (s *State) embodyItem(e ecs.Entity, slot string) {
	s.items.Set(e, item{slot})
	if s.Holdings.Has(e) {
		s.Motions.Remove(e)
	}
}

// AppendTakenRecord appends the record that an item will have once given.
func (s *State) AppendTakenRecord(b []byte, item, traveler ecs.Entity) []byte {
	return s.appendComponent(s.AppendRecord(b, item), s.declaration(heldName), unsafe.Pointer(&Held{By: traveler}))
}

// Give puts an item in a traveler's hands. Call it once that is committed.
func (s *State) Give(item, traveler ecs.Entity) {
	s.Holdings.Set(item, Held{By: traveler})
	s.Motions.Remove(item)
}

// AppendBelongings appends the items that a traveler carries.
func (s *State) AppendBelongings(list []ecs.Entity, traveler ecs.Entity) []ecs.Entity {
	s.heldItems.Each(func(e ecs.Entity, _ *item, held *Held) {
		if held.By == traveler {
			list = append(list, e)
		}
	})
	return list
}

// CanTake reports whether e is an item that nobody has or is taking, and the
// traveler's slot for it is empty.
func (s *State) CanTake(traveler, e ecs.Entity) bool {
	wanted := s.items.Get(e)
	free := wanted != nil && !s.Holdings.Has(e) && !s.OnHold(e)
	s.heldItems.Each(func(_ ecs.Entity, it *item, held *Held) {
		free = free && (held.By != traveler || it.slot != wanted.slot)
	})
	return free
}
