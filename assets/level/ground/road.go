package ground

import "slices"

// roadsNear returns the segments of road whose edge is within some distance of an extent.
func (r *recipe) roadsNear(e extent, beyondEdge func(road int) float32) []segment {
	return segmentsNear(r.roads, e, func(road int) float32 { return mul(r.Roads[road].Width, 0.5) + beyondEdge(road) })
}

// pastEdge returns how far beyond a segment's edge a place is, and the road's height there.
func (r *recipe) pastEdge(s *segment, x, z float32) (distance, height float32) {
	distance, height = s.nearest(x, z)
	return distance - mul(r.Roads[s.owner].Width, 0.5), height
}

// layRoads brings the land to the height of the roads.
//
// On a road that is the height of the nearest point of its curve. Beside it, that alone would leave a step
// wherever two points are equally near, as inside a bend or a junction. So points that are almost as near count
// too, and more of them the further it is from the edge.
func (r *recipe) layRoads(l *lattice) {
	const leastBlend = 0.1
	near := r.roadsNear(l.extent(), func(road int) float32 { return r.Roads[road].Shoulder })
	if len(near) == 0 {
		return
	}
	type pull struct{ nearest, height, share, offsets, weights float32 }
	pulls := make([]pull, len(l.heights))
	for n := range near {
		s, shoulder := &near[n], r.Roads[near[n].owner].Shoulder
		l.each(s.reach, func(i int, x, z float32) {
			if past, height := r.pastEdge(s, x, z); past < shoulder {
				p := &pulls[i]
				if p.share == 0 || past < p.nearest {
					p.nearest, p.height = past, height
				}
				if share := fade(past / shoulder); share > p.share {
					p.share = share
				}
			}
		})
	}
	for n := range near {
		s, shoulder := &near[n], r.Roads[near[n].owner].Shoulder
		l.each(s.reach, func(i int, x, z float32) {
			p := &pulls[i]
			past, height := r.pastEdge(s, x, z)
			if lag, blend := past-p.nearest, mul(clamp(p.nearest, 0, maxPlace), 3)+leastBlend; past < shoulder && lag < blend {
				weight := mul(fade(lag/blend), fade(past/shoulder))
				p.offsets, p.weights = p.offsets+mul(height-p.height, weight), p.weights+weight
			}
		})
	}
	for i, p := range pulls {
		if p.weights > 0 {
			l.heights[i] = mix(l.heights[i], p.height+p.offsets/p.weights, p.share)
		}
	}
}

func (r *recipe) surfaceRoads(l *lattice) {
	const shoulderWidth = 2 // of the worn strip, however far the slope goes
	near := r.roadsNear(l.extent(), func(int) float32 { return FarFromRoads })
	for n := range near {
		s, road := &near[n], &r.Roads[near[n].owner]
		material := uint8(slices.Index(materials, road.Material))
		l.each(s.reach, func(i int, x, z float32) {
			if past, _ := r.pastEdge(s, x, z); past < l.surfaces[i].RoadEdge {
				surface := &l.surfaces[i]
				surface.RoadEdge, surface.RoadMaterial, surface.Shoulder = past, material, toByte(fade(past/min(road.Shoulder, shoulderWidth)))
			}
		})
	}
}
