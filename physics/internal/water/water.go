// Package water floats bodies in still water.
//
// Buoyancy is a stiff spring: a light raft would bob several times in a tick, and its cargo may outweigh it tenfold. A
// force worked out before the tick would blow up, or if softened, float at the wrong depth under load. So the solver gets
// it as four wheels without grip, whose springs are implicit. Together they start at exactly the buoyancy, round its
// centre. Their stiffness is only an estimate, and plays no part in where a body comes to rest.
package water

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Floats is the number of springs under a floating body.
const Floats = 4

// Water fills all space under a level. The zero value is no water.
type Water struct{ Level, Density float32 }

// Immersion is how a body lies in the water.
type Immersion struct {
	displacement
	body    int32
	density float32
}

// Reaches reports whether a body is dynamic and solid, and may be in the water.
func (w Water) Reaches(scene *rigid.Scene, body int32) bool {
	t := &scene.Traits[body]
	return w.Density > 0 && scene.Bodies[body].Bounds.Low.Y < w.Level && t.Kind == rigid.Dynamic && !t.Sensor
}

// Immerse returns how a dynamic body lies in the water, if any of it does.
func (w Water) Immerse(scene *rigid.Scene, body int32) (Immersion, bool) {
	b := &scene.Bodies[body]
	in := Immersion{displacement: displace(scene, body, w.Level-b.Box.Center.Y), body: body}
	in.density = geom.Min(w.Density, geom.Mul(scene.Traits[body].Mass, tuning.MaxBuoyancy)/scene.Volume(body))
	return in, in.volume > tuning.Stillness*tuning.Stillness && in.depth > 0
}

// Displaced returns the mass of the water that the body displaces.
func (in *Immersion) Displaced() float32 { return geom.Mul(in.density, in.volume) }

// Buoy holds the body up during the scene's next step, and returns the springs that do it, in the order of solving.
func (in *Immersion) Buoy(scene *rigid.Scene) (floats [Floats]*layout.Wheel) {
	b := &scene.Bodies[in.body]
	long, short, footprint := outline(&b.Box)
	// No convex thing is wider at the surface than a pyramid of the same volume and depth.
	area := geom.Min(footprint, geom.Mul(in.volume, 3)/in.depth)
	share := geom.Mul(geom.Mul(in.density, area), 1.0/Floats)
	resistance := tuning.HeaveDamping + geom.Mul(geom.Abs(b.Velocity.Y), tuning.FormDrag)
	// The gap keeps the suspension's stop out of reach, and is small so as not to round a shallow draught away.
	gap := geom.Mul(b.Reach, 2) + tuning.Margin
	center := geom.Limited(in.moment, geom.Mul(b.Radius, in.volume)).Scale(1 / in.volume) // a sliver's moment is all rounding
	for i, corner := range [Floats]geom.Vec3{long.Add(short), long.Add(short).Neg(), long.Sub(short), short.Sub(long)} {
		floats[i] = scene.AddWheel(in.body, 0)
		*floats[i] = layout.Wheel{
			Normal: geom.Vec3{Y: 1}, Heading: geom.Vec3{X: 1}, Arm: center.Add(corner), Gap: gap, Travel: gap + in.volume/area,
			Stiffness: geom.Mul(share, -scene.Gravity.Y), Damping: geom.Mul(share, resistance),
		}
	}
	return floats
}

// outline returns a box's area as seen from above, and two level arms. Springs at their sums and differences resist
// tilting as its largest face would.
func outline(box *geom.Box) (long, short geom.Vec3, area float32) {
	const gyration = 0.57735027 // 1/√3
	arms := [3]geom.Vec3{box.Axes[0].Scale(box.Half.X), box.Axes[1].Scale(box.Half.Y), box.Axes[2].Scale(box.Half.Z)}
	var largest float32
	for i := range arms {
		a, b := geom.Flat(arms[i]), geom.Flat(arms[(i+1)%3])
		face := geom.Mul(geom.Abs(a.Cross(b).Y), 4)
		if area += face; face > largest {
			long, short, largest = a.Scale(gyration), b.Scale(gyration), face
		}
	}
	return long, short, area
}

// Drag slows the body's drift and spin during the scene's next step, never so much as to turn them round.
func (in *Immersion) Drag(scene *rigid.Scene) {
	b, drift := &scene.Bodies[in.body], geom.Flat(scene.Bodies[in.body].Velocity)
	speed := drift.Length()
	rate := tuning.WaterDrag + geom.Mul(speed/(b.Radius+b.Radius), tuning.FormDrag) +
		tuning.Stilling/geom.Max(speed+geom.Mul(b.Spin.Length(), b.Radius), tuning.Stillness)
	rate = geom.Mul(rate, geom.Mul(in.Displaced(), b.InverseMass))
	rate /= -1 - geom.Mul(rate, tuning.Tick)
	scene.AddWrench(in.body, drift.Scale(rate/b.InverseMass), angularMomentum(b).Scale(rate))
}

// angularMomentum inverts the inverse inertia by Cramer's rule, at a scale where nothing overflows.
func angularMomentum(b *layout.Body) geom.Vec3 {
	t := &b.InverseInertia
	scale := 1 / (t[0] + t[3] + t[5])
	x, y, z := geom.V(t[0], t[1], t[2]).Scale(scale), geom.V(t[1], t[3], t[4]).Scale(scale), geom.V(t[2], t[4], t[5]).Scale(scale)
	adjugate := geom.Axes{y.Cross(z), z.Cross(x), x.Cross(y)}
	determinant := x.Dot(adjugate[0])
	if !(determinant > tuning.Stillness) {
		return geom.Vec3{}
	}
	return b.Box.Axes.Out(adjugate.In(b.Box.Axes.In(b.Spin)).Scale(scale / determinant))
}
