package physics

// BodyID names a body of one world. The zero value is null, and the name of a removed body is never valid again.
type BodyID struct{ handle handle }

// VehicleID names a vehicle of one world. The zero value is null, and the name of a removed vehicle is never valid again.
type VehicleID struct{ handle handle }

// MoverID names a mover of one world. The zero value is null, and the name of a removed mover is never valid again.
type MoverID struct{ handle handle }

// JointID names a joint of one world. The zero value is null, and the name of a removed joint is never valid again.
type JointID struct{ handle handle }

// IsNull reports whether id is the zero value.
func (id JointID) IsNull() bool { return id == JointID{} }

// IsNull reports whether id is the zero value.
func (id BodyID) IsNull() bool { return id == BodyID{} }

// IsNull reports whether id is the zero value.
func (id VehicleID) IsNull() bool { return id == VehicleID{} }

// IsNull reports whether id is the zero value.
func (id MoverID) IsNull() bool { return id == MoverID{} }

type handle struct {
	index      int32
	generation uint32
}

// slots hold things that are named by handles. Slot 0 is never used.
type slots[T any] struct {
	noun    string
	entries []slot[T]
	free    []int32
}

type slot[T any] struct {
	generation uint32 // odd while the slot is in use
	value      T
}

func newSlots[T any](noun string) slots[T] { return slots[T]{noun: noun, entries: make([]slot[T], 1)} }

func (s *slots[T]) add(value T) handle {
	index := int32(len(s.entries))
	if last := len(s.free) - 1; last >= 0 {
		index, s.free = s.free[last], s.free[:last]
	} else {
		s.entries = append(s.entries, slot[T]{})
	}
	s.entries[index] = slot[T]{s.entries[index].generation + 1, value}
	return s.handleAt(index)
}

// remove retires a slot whose generations have run out.
func (s *slots[T]) remove(h handle) {
	s.entries[h.index] = slot[T]{generation: h.generation + 1}
	if h.generation+1 != 0 {
		s.free = append(s.free, h.index)
	}
}

func (s *slots[T]) handleAt(index int32) handle { return handle{index, s.entries[index].generation} }

func (s *slots[T]) has(h handle) bool {
	return h.index != 0 && int(h.index) < len(s.entries) && s.entries[h.index].generation == h.generation
}

func (s *slots[T]) get(h handle) *T {
	if !s.has(h) {
		badHandle(s.noun, h)
	}
	return &s.entries[h.index].value
}

func (s *slots[T]) all(yield func(*T) bool) {
	for i := range s.entries {
		if entry := &s.entries[i]; entry.generation&1 != 0 && !yield(&entry.value) {
			return
		}
	}
}

// copyFrom makes s a shallow copy, in the memory that it has.
func (s *slots[T]) copyFrom(from *slots[T]) {
	s.noun, s.entries, s.free = from.noun, append(s.entries[:0], from.entries...), append(s.free[:0], from.free...)
}

func badHandle(noun string, h handle) {
	if h.index == 0 {
		misuse("the " + noun + " handle is null")
	}
	misuse("the " + noun + " handle is stale: it was removed, or belongs to another world")
}
