package convex

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// A simplex is up to four differences between a vertex of A and one of B. The method of Gilbert, Johnson and Keerthi
// moves it towards the origin. It works in float64, as the answer can be a millionth of the differences.
type simplex struct {
	corners [4]corner
	count   int
	nearest geom.Wide // to the origin
	squared float64
}

type corner struct {
	difference geom.Wide
	onA        geom.Vec3
	weight     float64
}

// distance returns how two cores lie, unless they touch or overlap.
func distance(a, b *Convex) (Separation, bool) {
	const maxSteps, converged, touching = 48, 1 - 1e-9, tuning.Touching * tuning.Touching
	s := simplex{squared: geom.Huge * geom.Huge}
	direction := a.Center.Sub(b.Center)
	for range maxSteps {
		onA := a.Vertex(a.support(direction.Neg()))
		next := corner{geom.Widen(onA).Sub(geom.Widen(b.Vertex(b.support(direction)))), onA, 1}
		if s.count > 0 && next.difference.Dot(s.nearest) >= s.squared*converged {
			break
		}
		if s.count == 3 && s.encloses(next.difference) {
			return Separation{}, false
		}
		if !s.grow(next) {
			break
		}
		if s.squared < touching {
			return Separation{}, false
		}
		direction = s.nearest.Narrow()
	}
	var core geom.Wide
	for _, c := range s.corners[:s.count] {
		core = core.Add(geom.Widen(c.onA).Scale(c.weight))
	}
	return Separation{Normal: s.nearest.Direction(), Gap: float32(s.nearest.Length()) - a.Radius - b.Radius, core: core.Narrow()}, true
}

// encloses reports whether a triangle and an apex have the origin between them.
func (s *simplex) encloses(apex geom.Wide) bool {
	p, q, r := s.corners[0].difference, s.corners[1].difference, s.corners[2].difference
	base := -p.Dot(q.Cross(r))
	return apex.Dot(q.Cross(r))*base >= 0 && apex.Dot(r.Cross(p))*base >= 0 && apex.Dot(p.Cross(q))*base >= 0
}

// grow takes the nearest corner, edge or triangle that a new corner makes with the old ones, if any is nearer than before.
func (s *simplex) grow(next corner) bool {
	old, before, w := *s, s.squared, next.difference
	if s.nearer(w) {
		s.corners[0], s.count = next, 1
	}
	for i, first := range old.corners[:old.count] {
		d := first.difference.Sub(w)
		if t := -w.Dot(d) / d.Dot(d); t > 0 && t < 1 && s.nearer(w.Add(d.Scale(t))) {
			s.corners[0], s.corners[1], s.count = next.weighing(1-t), first.weighing(t), 2
		}
		for _, second := range old.corners[:i] {
			e := second.difference.Sub(w)
			n := d.Cross(e)
			area := n.Dot(n)
			u, v := e.Cross(w).Dot(n)/area, w.Cross(d).Dot(n)/area
			if u > 0 && v > 0 && u+v < 1 && s.nearer(n.Scale(w.Dot(n)/area)) {
				s.corners[0], s.corners[1], s.corners[2], s.count = next.weighing(1-u-v), first.weighing(u), second.weighing(v), 3
			}
		}
	}
	return s.squared < before
}

// nearer moves to a point if that is nearer to the origin.
func (s *simplex) nearer(p geom.Wide) bool {
	squared := p.Dot(p)
	if squared >= s.squared {
		return false
	}
	s.nearest, s.squared = p, squared
	return true
}

func (c corner) weighing(weight float64) corner {
	c.weight = weight
	return c
}
