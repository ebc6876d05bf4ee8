package mover

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// unyielding are the bodies that a mover never passes through.
const unyielding = rigid.Static | rigid.Kinematic

const diagonal = 0.70710678

var compass = [...]geom.Vec3{
	{X: 1}, {X: -1}, {Z: 1}, {Z: -1},
	{X: diagonal, Z: diagonal}, {X: -diagonal, Z: diagonal}, {X: diagonal, Z: -diagonal}, {X: -diagonal, Z: -diagonal},
}

func (w *Walker) hasRoom(feet geom.Vec3) bool { return w.deepest(feet, rigid.AnyKind, 0).Body == 0 }

// stayOrEscape is for a mover with nowhere to go. It reports whether there is room where it is. If not, it moves to the
// nearest free spot that it can slide to, or else is crushed.
func (w *Walker) stayOrEscape() bool {
	touch := w.deepest(w.Position, rigid.AnyKind, 0)
	if touch.Body == 0 {
		w.Crushed = false
		return true
	}
	feet, free := w.Position, false
	if w.Scene.Traits[touch.Body].Field != nil {
		feet, free = w.unearth(touch.Body)
	}
	// A crusher that has come on since may have its far side nearest.
	if !free && (!w.Crushed || w.deepest(w.Position, unyielding, 0).Body == 0) {
		feet, free = w.wayOut(touch)
	}
	if w.Crushed = !free; w.Crushed {
		feet, w.Velocity = w.Position, geom.Vec3{}
	}
	w.stand(feet, 0, geom.Vec3{})
	if free {
		w.settle(tuning.Slop)
	}
	return false
}

// unearth returns the place on a terrain that has risen round the mover, however far.
func (w *Walker) unearth(body int32) (feet geom.Vec3, free bool) {
	field := w.Scene.Traits[body].Field
	if feet = w.Position; !field.Covers(feet.X, feet.Z) {
		return feet, false
	}
	if feet.Y = field.Surface(feet.X, feet.Z).Height; feet.Y < w.Position.Y+tuning.Slop {
		return feet, false
	}
	return w.pushOut(feet, rigid.AnyKind)
}

// wayOut tries each direction a stride farther at a time, until it is free or barred. Only a mover that has been put
// inside something goes far up or down.
func (w *Walker) wayOut(from rigid.Touch) (geom.Vec3, bool) {
	out := geom.Flat(from.Normal).Normalized()
	along := geom.V(out.Z, 0, -out.X)
	ways := [len(compass) + 5]geom.Vec3{{Y: 1}, {Y: -1}, out, along, along.Neg()}
	copy(ways[5:], compass[:])
	for ring := 1; ring <= tuning.EscapeRings; ring++ {
		distance := geom.Mul(float32(ring), w.strideLength())
		if from.Gap > -w.Radius && distance > geom.Mul(w.Height, tuning.EscapeRise) {
			ways[0], ways[1] = geom.Vec3{}, geom.Vec3{}
		}
		for i, way := range &ways {
			if way == (geom.Vec3{}) {
				continue
			}
			feet := w.Position.AddScaled(way, distance)
			if way.Y == 0 {
				if ground := w.findGround(feet, w.climb(0), 0); ground.body != 0 {
					feet.Y = geom.Max(feet.Y, ground.Height-w.Radius)
				}
			}
			switch {
			case w.sinksDeeper(feet):
				ways[i] = geom.Vec3{}
			case w.hasRoom(feet) && !w.barred(w.Position, feet):
				return feet, true
			}
		}
	}
	return w.Position, false
}

// sinksDeeper reports whether a position is clearly deeper in some unyielding body than the present one is.
func (w *Walker) sinksDeeper(feet geom.Vec3) bool {
	here, there := w.capsule(w.Position), w.capsule(feet)
	allowed := geom.Mul(w.strideLength(), -0.5)
	for _, body := range w.around(feet) {
		if w.Scene.Traits[body].Kind&unyielding == 0 {
			continue
		}
		if next, ok := w.Scene.NearestToCapsule(&there, body); ok && next.Gap < allowed {
			if now, ok := w.Scene.NearestToCapsule(&here, body); !ok || next.Gap < geom.Min(now.Gap, 0)+allowed {
				return true
			}
		}
	}
	return false
}

// barred reports whether the mover's head or waist would enter an unyielding body between two positions.
func (w *Walker) barred(from, to geom.Vec3) bool {
	filter := rigid.Filter{Kinds: unyielding, Layers: w.Layers, Ignores: w.Ignores}
	for _, height := range [2]float32{w.Height - w.Radius, geom.Mul(w.Height, 0.5)} {
		if w.Scene.CastRay(from.Add(geom.Vec3{Y: height}), to.Sub(from), filter).Body != 0 {
			return true
		}
	}
	return false
}

// giveWay carries the mover ahead of any kinematic body that has swept over its axis in this tick, and that would
// otherwise push it out behind. It reports false if a wall left no room for that.
func (w *Walker) giveWay() bool {
	if w.swept <= w.Radius {
		return true
	}
	w.survey(w.Position, geom.V(w.swept, w.swept, w.swept))
	for _, body := range w.near {
		if w.Scene.Traits[body].Kind != rigid.Kinematic || body == w.Support || w.Scene.Bodies[body].Travelled <= w.Radius {
			continue
		}
		if normal, depth, ok := w.sweptBy(body); ok {
			from := w.Position
			w.ride(normal.Scale(depth + geom.Mul(w.Radius, 0.5)))
			return w.Position.Sub(from).Dot(normal) > depth
		}
	}
	return true
}

// sweptBy returns the face of a body that has gone farthest past the mover's head, waist or feet in this tick, and how far.
func (w *Walker) sweptBy(body int32) (face geom.Vec3, farthest float32, swept bool) {
	for _, height := range [3]float32{w.Height - w.Radius, geom.Mul(w.Height, 0.5), w.Radius} {
		point := w.Position.Add(geom.Vec3{Y: height})
		motion := w.Scene.PointVelocity(body, point).Scale(tuning.Tick)
		if fraction, normal, ok := w.Scene.CastRayAt(body, point.Add(motion), motion.Neg()); ok {
			if depth := geom.Mul(motion.Dot(normal), 1-fraction); !swept || depth > farthest {
				face, farthest, swept = normal, depth, true
			}
		}
	}
	return face, farthest, swept
}
