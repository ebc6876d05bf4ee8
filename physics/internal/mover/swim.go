package mover

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
	"github.com/wayfare/wayfare/physics/internal/water"
)

// SetWater sets the water that movers swim in.
func (w *Walker) SetWater(to water.Water) {
	if w.water = to; to.Density == 0 {
		w.water.Level = -geom.Huge
	}
}

// floatLine returns the height of the mover's feet when it is afloat.
func (w *Walker) floatLine() float32 { return w.water.Level - geom.Mul(w.Height, tuning.Draught) }

// afloat reports whether the water carries the mover. It has to sink a little to lose its footing, and rise a little to
// leave the water, so that it does not flicker between the two.
func (w *Walker) afloat() bool {
	if w.Support != 0 {
		return w.Position.Y < w.floatLine()-tuning.Slop
	}
	return w.Position.Y < w.floatLine()+tuning.Slop
}

// swim moves a mover that is afloat. From the surface it can leap.
func (w *Walker) swim() {
	depth := w.floatLine() - w.Position.Y
	if w.Jump > 0 && depth < w.Radius {
		w.Velocity.Y = w.Jump
		w.fly(1)
		return
	}
	wanted := w.Wish.Scale(tuning.SwimShare)
	if geom.Abs(depth) > tuning.Skin {
		wanted.Y = geom.Min(geom.Mul(depth, tuning.SwimResponse/4), tuning.MaxRise)
	}
	w.Velocity = w.Velocity.Lerp(wanted, tuning.SwimResponse*tuning.Tick)
	if w.Velocity.Sub(wanted).LengthSquared() < tuning.Skin*tuning.Skin {
		w.Velocity = wanted
	}
	w.glide(w.Velocity.Scale(tuning.Tick))
}

// climbOut takes a mover that is in the water one tick's way up the bank or the raft that it is moving against, if any.
func (w *Walker) climbOut() bool {
	climbing := w.Swimming && w.Support == 0 && !w.afloat()
	if !climbing && w.Position.Y >= w.water.Level-w.StepHeight || w.Wish == (geom.Vec3{}) {
		return false
	}
	direction := w.Wish.Normalized()
	blocked := w.facesWall(direction)
	if !climbing && !blocked {
		return false
	}
	ledge := w.findLedge(direction)
	if ledge.body == 0 {
		return false
	}
	var rise float32
	if blocked {
		rise = geom.Min(geom.Mul(ledge.Height+tuning.Slop-w.ball(w.Position).Y, tuning.TickRate), tuning.ClimbSpeed)
	}
	carried := geom.Flat(w.Scene.PointVelocity(ledge.body, ledge.Point))
	w.Velocity, w.strength = carried.AddScaled(w.Wish, tuning.SwimShare).Add(geom.Vec3{Y: rise}), 0
	w.glide(w.Velocity.Scale(tuning.Tick))
	w.Velocity.Y = 0 // so that letting go is no leap
	if w.Support == 0 && ledge.Height-w.ball(w.Position).Y < w.Radius {
		w.settle(tuning.ClimbSpeed * tuning.Tick)
	}
	return true
}

func (w *Walker) facesWall(direction geom.Vec3) bool {
	touch := w.deepest(w.Position.AddScaled(direction, geom.Mul(w.strideLength(), 0.5)), rigid.AnyKind, 0)
	return touch.Body != 0 && touch.Normal.Y < w.minLevel && touch.Normal.Dot(direction) < -overhead
}

// findLedge looks ahead for a place to stand that is low enough, and that the mover can reach by going up and then
// along. The top of a sloping bank may be two bodies' lengths away.
func (w *Walker) findLedge(direction geom.Vec3) ground {
	low, high := w.Position.Y-tuning.Margin, w.water.Level+tuning.ClimbHeight
	if w.Support != 0 {
		low = w.Position.Y + w.StepHeight
	}
	// A step's height counts from the foothold, and a climb may be as high as it likes.
	foothold := w.Foothold
	defer func() { w.Foothold = foothold }()
	w.Foothold.Y = high - w.Position.Y - w.StepHeight
	for ahead := geom.Mul(w.Radius, 1.5); ahead < w.Height+w.Height && low < high; ahead += geom.Max(w.Radius, w.Height/6) {
		feet := w.Position.AddScaled(direction, ahead)
		feet.Y = geom.Mul(low+high, 0.5)
		w.survey(feet, geom.Vec3{Y: high - low})
		ledge := w.findGround(feet, high-feet.Y, 0)
		if ledge.body == 0 || !w.bears(ledge.body) {
			continue
		}
		feet.Y = ledge.Height - w.Radius
		above := geom.V(w.Position.X, feet.Y, w.Position.Z)
		if w.hasRoom(feet) && w.hasRoom(above) && !w.barred(above, feet) {
			return ledge
		}
	}
	return ground{}
}

// bears reports whether a body is worth climbing onto: a small floating crate would only sink.
func (w *Walker) bears(body int32) bool {
	t := &w.Scene.Traits[body]
	return t.Kind != rigid.Dynamic || geom.Abs(geom.Mul(w.Scene.Volume(body), w.water.Density)-t.Mass) > w.Mass
}
