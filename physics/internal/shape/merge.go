package shape

import (
	"cmp"
	"math"
	"slices"
)

// A skin is a hull's facets, sorted into the faces that they make up.
type skin struct {
	*wrapper
	owners map[[2]int32]int // the facet to the left of each edge
	faceOf []int            // for each facet
	seeds  []int            // for each face, its largest facet, which gives its plane
}

// merge spreads each face from its largest facet over the neighbours that lie in the same plane.
func (w *wrapper) merge() skin {
	slices.SortStableFunc(w.facets, func(a, b facet) int { return cmp.Compare(b.area, a.area) })
	s := skin{wrapper: w, owners: map[[2]int32]int{}, faceOf: slices.Repeat([]int{-1}, len(w.facets))}
	for i, f := range w.facets {
		for k, corner := range f.corners {
			s.owners[[2]int32{corner, f.corners[(k+1)%3]}] = i
		}
	}
	for i := range w.facets {
		if s.faceOf[i] < 0 {
			s.seeds = append(s.seeds, i)
			s.spread(i, &w.facets[i])
		}
	}
	return s
}

func (s *skin) spread(from int, seed *facet) {
	s.faceOf[from] = len(s.seeds) - 1
	for k := range 3 {
		next, wing := s.across(from, k)
		if s.faceOf[next] < 0 && math.Abs(s.height(seed, wing)) <= gridTolerance && seed.normal.wide().Dot(s.facets[next].normal.wide()) > 0 {
			s.spread(next, seed)
		}
	}
}

// across returns the facet beyond the edge that leaves a facet's corner k, and its corner that is not on that edge.
func (s *skin) across(from, k int) (next int, wing int32) {
	a, b := s.facets[from].corners[k], s.facets[from].corners[(k+1)%3]
	next = s.owners[[2]int32{b, a}]
	c := s.facets[next].corners
	return next, c[0] ^ c[1] ^ c[2] ^ a ^ b
}

// corners returns, in order, the points at which at least some number of faces meet.
func (s *skin) corners(faces int) []int32 {
	meeting := map[int32][]int{}
	var corners []int32
	for i, f := range s.facets {
		for _, corner := range f.corners {
			if slices.Contains(meeting[corner], s.faceOf[i]) {
				continue
			}
			if meeting[corner] = append(meeting[corner], s.faceOf[i]); len(meeting[corner]) == faces {
				corners = append(corners, corner)
			}
		}
	}
	slices.Sort(corners)
	return corners
}

// ring returns the convex outline of a face, anticlockwise from outside, by Andrew's monotone chain.
func (s *skin) ring(face int) []int32 {
	var points []int32
	for i, f := range s.facets {
		if s.faceOf[i] == face {
			points = append(points, f.corners[:]...)
		}
	}
	normal, k := s.facets[s.seeds[face]].normal, 0
	for i, n := range normal {
		if max(n, -n) > max(normal[k], -normal[k]) {
			k = i
		}
	}
	slices.SortFunc(points, func(a, b int32) int {
		d := s.points[a].sub(s.points[b])
		return cmp.Or(cmp.Compare(d[(k+1)%3], 0), cmp.Compare(d[(k+2)%3], 0), cmp.Compare(a, b))
	})
	var ring []int32
	for range 2 {
		start := len(ring)
		for _, p := range points {
			for n := len(ring); n >= start+2 && s.facet(ring[n-2], ring[n-1], p).normal[k] <= 0; n-- {
				ring = ring[:n-1]
			}
			ring = append(ring, p)
		}
		ring = ring[:len(ring)-1]
		slices.Reverse(points)
	}
	if normal[k] < 0 {
		slices.Reverse(ring)
	}
	return ring
}
