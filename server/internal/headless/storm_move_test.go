package headless

const (
	// In one storm in moveEvery, each room sets off for another node about every moveTicks.
	moveEvery, moveTicks = 5, 15

	moves = "live moves"
)

// moveRooms sometimes leaves the source running too, as one does that hears neither its successor nor the journal.
func (s *storm) moveRooms() {
	for i, h := range s.rooms {
		starts := s.moves != nil && s.weather != (weather{}) && s.moves.IntN(moveTicks) == 0
		if !starts && !h.Leaving() || !h.Settle() || len(h.writes) > 0 || s.writing[h] {
			continue
		}
		next := &hosted{site: h.site, fence: h.fence, Room: h.Room}
		if err := s.handOver(s.ctx, next, nil); err != nil {
			s.fail(err)
			return
		}
		s.rooms[i] = next
		s.post(next)
		if s.tally[moves]++; s.moves.IntN(4) == 0 {
			s.zombies = append(s.zombies, zombie{h, s.tick + s.moves.Uint64N(maxHaunt)})
			h.Stay()
			s.post(h)
		}
	}
}
