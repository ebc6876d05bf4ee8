// Package slab makes many small, short-lived byte slices with one allocation. None is
// ever reused, so each can be handed to another goroutine and forgotten.
package slab

// size is enough for a few seconds of a busy window.
const size = 64 << 10

// Slab is ready to use as it is.
type Slab struct{ free []byte }

// Copy returns a copy of data that cannot be appended to in place.
func (s *Slab) Copy(data []byte) []byte {
	if len(data) > len(s.free) {
		s.free = make([]byte, max(size, len(data)))
	}
	n := copy(s.free, data)
	copied := s.free[:n:n]
	s.free = s.free[n:]
	return copied
}
