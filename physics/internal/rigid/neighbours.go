package rigid

// Neighbours returns the bodies that may be within a dynamic body's extent. The result lasts until the next query.
func (s *Scene) Neighbours(body int32) []int32 {
	found, bounds := s.found[:0], &s.Bodies[body].Bounds
	for index := s.Traits[body].firstPair; index != 0; {
		p := &s.pairs.items[index]
		if other := p.other(body); s.Bodies[other].Bounds.Overlaps(bounds) {
			found = append(found, other)
		}
		index = p.after(body)
	}
	return found
}

// SoleTerrain returns a body's only neighbour if that is a terrain, and otherwise 0.
func (s *Scene) SoleTerrain(body int32) (ground int32) {
	bounds := &s.Bodies[body].Bounds
	for index := s.Traits[body].firstPair; index != 0; {
		p := &s.pairs.items[index]
		if other := p.other(body); s.Bodies[other].Bounds.Overlaps(bounds) {
			if ground != 0 || s.Traits[other].Field == nil {
				return 0
			}
			ground = other
		}
		index = p.after(body)
	}
	return ground
}
