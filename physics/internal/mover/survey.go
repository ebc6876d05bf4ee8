package mover

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// needs returns the space that the mover may touch from a position.
func (w *Walker) needs(feet geom.Vec3) geom.Bounds {
	climb := w.climb(w.strideLength())
	return geom.Bounds{Low: feet.Sub(geom.V(w.Radius, climb, w.Radius)), High: feet.Add(geom.V(w.Radius, w.Height+climb, w.Radius))}
}

// survey finds the bodies within a stride or so of a position, and those that are some way farther along each axis.
func (w *Walker) survey(feet, farther geom.Vec3) {
	w.covered = w.needs(feet).Grown(w.strideLength())
	w.covered.Low, w.covered.High = w.covered.Low.Sub(farther), w.covered.High.Add(farther)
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
		w.survey(feet, geom.Vec3{})
	}
	return w.near
}

// WatchKinematics notes how far the fastest kinematic body went in the tick that the scene has just made.
func (w *Walker) WatchKinematics() {
	w.swept = 0
	for body := range w.Scene.Stirred {
		if w.Scene.Traits[body].Kind == rigid.Kinematic {
			w.swept = geom.Max(w.swept, geom.Min(w.Scene.Bodies[body].Travelled, tuning.MaxShift))
		}
	}
}

// Reserve makes room for every body of the scene to be near a mover.
func (w *Walker) Reserve() { w.near = slices.Grow(w.near[:0], len(w.Scene.Bodies)) }
