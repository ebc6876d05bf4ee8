package ground

import "slices"

// cutRivers lowers the land to the rivers' beds. Across a river, the bed is a parabola that meets the
// water's surface at each edge. The bank goes on up from there, and levels off into the land.
func (r *recipe) cutRivers(l *lattice) {
	const shore = 2 // how far up the bank the bed shows
	near := segmentsNear(r.rivers, l.extent(), func(river int) float32 { return mul(r.Rivers[river].Width, 0.5) + r.Rivers[river].Bank })
	if len(near) == 0 {
		return
	}
	land, water := slices.Clone(l.heights), r.sea.Level
	for n := range near {
		s, river := &near[n], &r.Rivers[near[n].owner]
		half := mul(river.Width, 0.5)
		l.each(s.reach, func(i int, x, z float32) {
			distance, bed := s.nearest(x, z)
			if across := distance / half; across < 1 {
				l.heights[i] = min(l.heights[i], mix(bed, water, mul(across, across)))
			} else if left := 1 - (distance-half)/river.Bank; left > 0 && land[i] > water {
				l.heights[i] = min(l.heights[i], mix(land[i], water, mul(left, left)))
			}
			if l.surfaces != nil {
				l.surfaces[i].Bed = max(l.surfaces[i].Bed, toByte(fade((distance-half)/min(river.Bank, shore))))
			}
		})
	}
}
