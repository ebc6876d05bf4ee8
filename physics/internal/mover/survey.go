package mover

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
)

// needs returns the space that the mover may touch from a position.
func (w *Walker) needs(feet geom.Vec3) geom.Bounds {
	climb := w.climb(w.strideLength())
	return geom.Bounds{Low: feet.Sub(geom.V(w.Radius, climb, w.Radius)), High: feet.Add(geom.V(w.Radius, w.Height+climb, w.Radius))}
}

// survey finds the bodies within a stride or so of a position.
func (w *Walker) survey(feet geom.Vec3) { w.surveyColumn(feet, 0) }

// surveyColumn also finds those up to some height above and below.
func (w *Walker) surveyColumn(feet geom.Vec3, height float32) {
	w.covered = w.needs(feet).Grown(w.strideLength())
	w.covered.Low.Y, w.covered.High.Y = w.covered.Low.Y-height, w.covered.High.Y+height
	found := w.Scene.Overlapping(&w.covered, w.near[:0])
	w.near = found[:0]
	for _, body := range found {
		if w.Scene.Solid(body, w.Layers, w.Ignores) {
			w.near = append(w.near, body)
		}
	}
}

// around returns the bodies that the mover may touch from a position.
func (w *Walker) around(feet geom.Vec3) []int32 {
	if needs := w.needs(feet); !w.covered.Contains(&needs) {
		w.survey(feet)
	}
	return w.near
}

// Reserve makes room for every body of the scene to be near a mover.
func (w *Walker) Reserve() { w.near = slices.Grow(w.near[:0], len(w.Scene.Bodies)) }
