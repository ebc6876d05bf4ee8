package mover

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// steer is the control that a mover has in the air. It only adds to the speed in the wished direction, up to the wish, so
// a mover that leaps from a cart keeps the cart's speed.
func (w *Walker) steer() {
	direction, wished, level := w.Wish.Normalized(), w.Wish.Length(), geom.Flat(w.Velocity)
	if w.Position.Y < w.water.Level+w.StepHeight {
		wished = geom.Mul(wished, tuning.SwimShare) // leaping along is no faster than swimming
	}
	gain := geom.Clamp(wished-level.Dot(direction), 0, tuning.AirAcceleration*tuning.Tick)
	level = geom.Limited(level.AddScaled(direction, gain), geom.Max(level.Length(), wished))
	w.Velocity.X, w.Velocity.Z = level.X, level.Z
}

// fly moves the mover through the air for the share of the tick that is left. Gravity always gets the whole tick.
func (w *Walker) fly(share float32) {
	pull := w.Scene.Gravity.Scale(tuning.Tick)
	motion := w.Velocity.Scale(share).AddScaled(pull, 0.5).Scale(tuning.Tick)
	w.Velocity = geom.Limited(w.Velocity.Add(pull), tuning.MaxSpeed)
	w.glide(motion)
}

// glide moves the mover through the air or the water, and lands it on any ground that it meets.
func (w *Walker) glide(motion geom.Vec3) {
	stride, count := w.strides(motion)
	w.stand(w.Position, 0, geom.Vec3{})
	for range count {
		blocker := w.drift(stride)
		if blocker.Body != 0 {
			blocker = w.drift(geom.Vec3{Y: stride.Y})
		}
		if blocker.Body != 0 {
			// Wedged between steep faces, it may stand there, or it could never jump out.
			if w.Velocity = (geom.Vec3{}); w.stayOrEscape() && stride.Y < 0 {
				w.stand(w.Position, blocker.Body, w.Position)
			}
			return
		}
		if w.Support != 0 {
			stride.Y = 0
		}
	}
}

// drift takes one stride through the air. If there is no room, it returns what is in the way.
func (w *Walker) drift(stride geom.Vec3) (blocker rigid.Touch) {
	feet := w.Position.Add(stride)
	support, point := w.Support, feet.Add(w.Foothold)
	var walls fence
	for range tuning.MaxPushes {
		touch := w.deepest(feet, rigid.AnyKind, 0)
		if touch.Body == 0 {
			if blocker.Body != 0 && w.strays(feet, stride) {
				break
			}
			w.stand(feet, support, point)
			return touch
		}
		blocker = touch
		if touch.Normal.Y >= w.minLevel {
			feet.Y -= touch.Gap / touch.Normal.Y
			if under := w.Scene.PointVelocity(touch.Body, touch.Point); w.Velocity.Sub(under).Dot(touch.Normal) <= 0 {
				support, point, w.Velocity.Y = touch.Body, touch.Point, under.Y
			}
			continue
		}
		w.shove(touch, w.Velocity)
		w.glance(touch)
		if touch.Normal.Y < -overhead {
			feet = feet.AddScaled(touch.Normal, -touch.Gap)
		} else if !walls.push(&feet, touch) {
			break
		}
	}
	return blocker
}

// glance takes away the velocity into a wall, a ceiling or a steep slope. A slope must not turn speed into height.
func (w *Walker) glance(touch rigid.Touch) {
	// A light body gives way rather than lending its speed.
	share := 1 / (1 + geom.Mul(w.Mass, w.Scene.Bodies[touch.Body].InverseMass))
	relative, normal := w.Velocity.Sub(w.Scene.PointVelocity(touch.Body, touch.Point).Scale(share)), touch.Normal
	velocity := w.Velocity.AddScaled(normal, geom.Max(-relative.Dot(normal), 0))
	if velocity.Y > geom.Max(w.Velocity.Y, 0) {
		normal = geom.Flat(normal).Normalized()
		velocity = w.Velocity.AddScaled(normal, geom.Max(-relative.Dot(normal), 0))
	}
	w.Velocity = velocity
}
