package shape

import (
	"errors"
	"math"
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Hulls are found on a grid of whole numbers, where the side of a plane that a point is on is exact. So no arrangement
// of repeated or coplanar points can tear one. Three differences of 20 bits multiply within an int64.
const (
	gridSteps     = 1 << 20
	gridTolerance = gridSteps * tuning.HullTolerance
)

type gridPoint [3]int64

func (p gridPoint) sub(q gridPoint) gridPoint {
	return gridPoint{p[0] - q[0], p[1] - q[1], p[2] - q[2]}
}
func (p gridPoint) dot(q gridPoint) int64 { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }
func (p gridPoint) cross(q gridPoint) gridPoint {
	return gridPoint{p[1]*q[2] - p[2]*q[1], p[2]*q[0] - p[0]*q[2], p[0]*q[1] - p[1]*q[0]}
}
func (p gridPoint) wide() geom.Wide {
	return geom.Wide{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
}

func onGrid(points []geom.Vec3) []gridPoint {
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = geom.Lowest(low, p), geom.Highest(high, p)
	}
	size := geom.Widen(high).Sub(geom.Widen(low))
	scale, grid := gridSteps/max(size.X, size.Y, size.Z, tuning.Touching), make([]gridPoint, len(points))
	for i, p := range points {
		at := geom.Widen(p).Sub(geom.Widen(low)).Scale(scale)
		grid[i] = gridPoint{int64(math.Round(at.X)), int64(math.Round(at.Y)), int64(math.Round(at.Z))}
	}
	return grid
}

// A facet is a triangle of a hull, anticlockwise from outside.
type facet struct {
	corners [3]int32
	normal  gridPoint
	area    float64 // the normal's length
	outside []int32 // points that are beyond it, the farthest first
}

// A wrapper grows a hull by the Quickhull method, always taking in the point that is farthest out.
type wrapper struct {
	points []gridPoint
	facets []facet
}

func (w *wrapper) facet(a, b, c int32) facet {
	normal := w.points[b].sub(w.points[a]).cross(w.points[c].sub(w.points[a]))
	return facet{corners: [3]int32{a, b, c}, normal: normal, area: normal.wide().Length()}
}

func (w *wrapper) height(f *facet, point int32) float64 {
	return float64(w.points[point].sub(w.points[f.corners[0]]).dot(f.normal)) / f.area
}

// wrap sets the facets to the hull of some of the points.
func (w *wrapper) wrap(chosen []int32) error {
	if err := w.start(chosen); err != nil {
		return err
	}
	w.assign(chosen, w.facets)
	for {
		farthest, most := int32(-1), float64(gridTolerance)
		for i := range w.facets {
			if f := &w.facets[i]; len(f.outside) > 0 && w.height(f, f.outside[0]) > most {
				farthest, most = f.outside[0], w.height(f, f.outside[0])
			}
		}
		if farthest < 0 {
			return nil
		}
		// A hull has under twice as many facets as corners. The rest is room for points that prove not to be corners.
		if w.takeIn(farthest); len(w.facets) > 4*MaxHullVertices {
			return errTooManyCorners
		}
	}
}

// start makes a large tetrahedron.
func (w *wrapper) start(chosen []int32) error {
	farthest := func(distance func(int32) float64) (best int32, ok bool) {
		most := -1.0
		for _, i := range chosen {
			if d := distance(i); d > most {
				best, most = i, d
			}
		}
		return best, most > gridTolerance
	}
	a, _ := farthest(func(i int32) float64 { return w.points[i].wide().Length() })
	b, ok := farthest(func(i int32) float64 { return w.points[i].sub(w.points[a]).wide().Length() })
	if !ok {
		return errors.New("the points are all in one place")
	}
	length := w.points[b].sub(w.points[a]).wide().Length()
	c, ok := farthest(func(i int32) float64 { return w.facet(a, b, i).area / length })
	if !ok {
		return errors.New("the points are all on one line")
	}
	base := w.facet(a, b, c)
	d, ok := farthest(func(i int32) float64 { return math.Abs(w.height(&base, i)) })
	if !ok {
		return errors.New("the points are all in one plane")
	}
	if w.height(&base, d) > 0 {
		a, b = b, a
	}
	w.facets = []facet{w.facet(a, b, c), w.facet(b, a, d), w.facet(c, b, d), w.facet(a, c, d)}
	return nil
}

// assign gives each point to the facet that it is farthest beyond, if there is one.
func (w *wrapper) assign(points []int32, facets []facet) {
	for _, point := range points {
		var best *facet
		var most float64
		for i := range facets {
			if height := w.height(&facets[i], point); height > most {
				best, most = &facets[i], height
			}
		}
		if best == nil {
			continue
		}
		if best.outside = append(best.outside, point); most > w.height(best, best.outside[0]) {
			best.outside[0], best.outside[len(best.outside)-1] = point, best.outside[0]
		}
	}
}

// takeIn replaces the facets that a point sees with a cone from their rim.
func (w *wrapper) takeIn(point int32) {
	var edges [][2]int32
	var orphans []int32
	kept := w.facets[:0]
	for _, f := range w.facets {
		if c := f.corners; w.height(&f, point) > 0 {
			edges = append(edges, [2]int32{c[0], c[1]}, [2]int32{c[1], c[2]}, [2]int32{c[2], c[0]})
			orphans = append(orphans, f.outside...)
		} else {
			kept = append(kept, f)
		}
	}
	w.facets = kept
	for _, e := range edges {
		if !slices.Contains(edges, [2]int32{e[1], e[0]}) {
			w.facets = append(w.facets, w.facet(e[0], e[1], point))
		}
	}
	w.assign(orphans, w.facets[len(kept):])
}
