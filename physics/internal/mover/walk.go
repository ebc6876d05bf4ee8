package mover

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// ride moves the mover along with its support. Only static bodies are checked on the way: the others are already where
// the ride ends, and cargo on the same deck would seem to be in the way.
func (w *Walker) ride(motion geom.Vec3) {
	stride, count := w.strides(motion)
	if count == 1 {
		w.Position = w.Position.Add(motion)
		return
	}
	from, free := w.Position, true
	for range count {
		next := w.Position.Add(stride)
		end, ok := w.pushOut(next, rigid.Static)
		if free = free && ok && end == next; ok {
			w.Position = end
		}
	}
	if free {
		w.Position = from.Add(motion) // without the strides' rounding
	}
}

// walk moves the mover over the ground at its wished velocity, and lets it fall if the ground ends.
func (w *Walker) walk() {
	stride, count := w.strides(w.Wish.Scale(tuning.Tick))
	from, free := w.Position, true
	for i := range count {
		support, wanted := w.Support, w.Position.Add(stride)
		w.step(stride)
		free = free && w.Position.X == wanted.X && w.Position.Z == wanted.Z
		if w.Crushed {
			return
		}
		if w.Support != 0 && i < count-1 {
			continue
		}
		velocity := w.Wish
		if !free {
			// Being pushed or set free is no speed of its own.
			velocity = geom.Limited(geom.Flat(w.Position.Sub(from)).Scale(float32(tuning.TickRate*count)/float32(i+1)), w.Wish.Length())
		}
		if w.Support != 0 {
			support = w.Support
		}
		w.Velocity = w.Scene.PointVelocity(support, w.Position).Add(velocity)
		if w.Support == 0 {
			w.fly(float32(count-1-i) / float32(count))
		}
		return
	}
}

// step takes one stride: down or up to the ground there, out of the walls, and down or up again until both hold.
func (w *Walker) step(stride geom.Vec3) {
	feet, length := w.Position.Add(stride), stride.Length()
	var walls fence
	for range tuning.MaxPushes {
		feet.Y = w.Position.Y
		ground := w.findGround(feet, w.climb(length), length)
		if ground.body != 0 {
			feet.Y = ground.Height - w.Radius
		}
		touch := w.deepest(feet, rigid.AnyKind, ground.clears)
		if touch.Body == 0 {
			if w.strays(feet, stride) {
				break
			}
			w.stand(feet, ground.body, ground.Point)
			return
		}
		w.shove(touch, w.Wish.Add(w.Scene.PointVelocity(w.Support, feet)))
		if !walls.push(&feet, touch) {
			break
		}
		length = geom.Min(geom.Flat(feet.Sub(w.Position)).Length(), w.strideLength())
	}
	w.stayOrEscape()
}

// settle finds the ground under a mover that has just been put down, if it is within reach.
func (w *Walker) settle(reach float32) {
	if ground := w.findGround(w.Position, reach, 0); ground.body != 0 {
		if feet := geom.V(w.Position.X, ground.Height-w.Radius, w.Position.Z); w.hasRoom(feet) || !w.hasRoom(w.Position) {
			w.stand(feet, ground.body, ground.Point)
		}
	}
}

func (w *Walker) stand(feet geom.Vec3, support int32, point geom.Vec3) {
	w.Position, w.Support, w.Foothold = feet, support, geom.Vec3{}
	if support != 0 {
		w.Foothold = point.Sub(feet)
	}
}
