package mover

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// overhead is the sine by which a surface must lean over a mover to count as a ceiling.
const overhead = 0.1

func (w *Walker) capsule(feet geom.Vec3) geom.Capsule {
	return geom.Capsule{A: w.ball(feet), B: geom.V(feet.X, feet.Y+w.Height-w.Radius, feet.Z), Radius: w.Radius}
}

// deepest returns the body of the given kinds that the mover would be deepest in at a position.
func (w *Walker) deepest(feet geom.Vec3, kinds rigid.Kind, ignore int32) (deepest rigid.Touch) {
	capsule := w.capsule(feet)
	bounds := geom.Bounds{Low: feet.Sub(geom.V(w.Radius, 0, w.Radius)), High: feet.Add(geom.V(w.Radius, w.Height, w.Radius))}
	deepest.Gap = -tuning.Skin / 2
	for _, body := range w.around(feet) {
		if body == ignore || w.Scene.Traits[body].Kind&kinds == 0 || !w.Scene.Bodies[body].Bounds.Overlaps(&bounds) {
			continue
		}
		if near, ok := w.Scene.NearestToCapsule(&capsule, body); ok && near.Gap < deepest.Gap && near.Gap < -w.rounding(feet, body) {
			deepest = rigid.Touch{Nearest: near, Body: body}
		}
	}
	return deepest
}

// rounding is how wrong float32 may make a gap. Kilometres from the origin or from a body's centre that is more than the
// skin, and a mover would stick in the ground that it had just been set on.
func (w *Walker) rounding(feet geom.Vec3, body int32) float32 {
	const twoSteps = 1.0 / (1 << 22)
	return geom.Mul(geom.Max(feet.Length(), feet.Sub(w.Scene.Bodies[body].Box.Center).Length()), twoSteps)
}

// A fence pushes a mover out of walls, sideways only, so that no wall lifts it. It remembers the last wall.
type fence struct{ last geom.Vec3 }

// push reports whether there was a way out. In a sharp corner it goes along the last wall, where pushing straight out of
// each in turn would take many rounds.
func (f *fence) push(feet *geom.Vec3, touch rigid.Touch) bool {
	const narrowest = 0.02 // squared sine of the sharpest corner
	out := geom.Flat(touch.Normal)
	steepness := out.Length()
	if steepness < overhead {
		return false
	}
	out = out.Scale(1 / steepness)
	way := out.AddScaled(f.last, geom.Max(-out.Dot(f.last), 0))
	if way.LengthSquared() < narrowest {
		return false
	}
	*feet, f.last = feet.AddScaled(way, -touch.Gap/geom.Mul(steepness, way.LengthSquared())), out
	return true
}

// pushOut returns a position near the given one that is clear of the given kinds of body.
func (w *Walker) pushOut(feet geom.Vec3, kinds rigid.Kind) (geom.Vec3, bool) {
	var walls fence
	for range tuning.MaxPushes {
		switch touch := w.deepest(feet, kinds, 0); {
		case touch.Body == 0:
			return feet, true
		case touch.Normal.Y >= w.minLevel:
			feet.Y -= touch.Gap / touch.Normal.Y
		case !walls.push(&feet, touch):
			return feet, false
		}
	}
	return feet, false
}

// shove pushes a dynamic body out of the way of a mover that has a velocity. It pushes level with the body's centre, so
// that a crate slides instead of tipping.
func (w *Walker) shove(touch rigid.Touch, velocity geom.Vec3) {
	if w.Scene.Traits[touch.Body].Kind != rigid.Dynamic || touch.Body == w.Support {
		return
	}
	center := w.Scene.Bodies[touch.Body].Box.Center
	direction, point := geom.Flat(touch.Normal).Neg().Normalized(), geom.V(touch.Point.X, center.Y, touch.Point.Z)
	lag := velocity.Sub(w.Scene.PointVelocity(touch.Body, point)).Dot(direction)
	if lag <= 0 || w.strength <= 0 {
		return
	}
	linear, spin := w.Scene.Response(touch.Body, direction, point)
	impulse := geom.Min(lag/linear.Add(spin.Cross(point.Sub(center))).Dot(direction), w.strength)
	w.strength -= impulse
	w.Scene.ApplyImpulse(touch.Body, direction.Scale(impulse), point)
}

// strays reports whether being pushed out, after a stride, has taken the mover where it should not be. If it has room
// where it is, the right place is never more than two strides away; a long push off a slanted face can go much farther.
func (w *Walker) strays(feet, stride geom.Vec3) bool {
	far := geom.Flat(feet.Sub(w.Position)).Length() > geom.Mul(stride.Length(), 2)+tuning.Margin
	return far && w.hasRoom(w.Position) || w.crossesWall(feet)
}

// crossesWall reports whether a push that is long enough to jump a thin wall has done so.
func (w *Walker) crossesWall(feet geom.Vec3) bool {
	return feet.Sub(w.Position).LengthSquared() > w.Radius*w.Radius && w.barred(w.Position, feet)
}
