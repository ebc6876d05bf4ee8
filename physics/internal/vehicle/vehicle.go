// Package vehicle finds the ground under a chassis' wheels and hands each wheel to the solver. It drives rafts too, whose
// buoyancy the solver takes for four wheels.
package vehicle

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Wheels is the number of a vehicle's wheels. The first two steer.
const Wheels = 4

// Settings mirrors the public type, which documents it. Forward is level and of length 1.
type Settings struct {
	Mounts                                        [Wheels]geom.Vec3
	Forward                                       geom.Vec3
	WheelRadius, Travel, Stiffness, Damping, Grip float32
	Floats                                        bool
}

// Extent returns the half size of the space, round the chassis' centre, that the wheels' rays stay in.
func (s *Settings) Extent() geom.Vec3 {
	var extent geom.Vec3
	for _, mount := range s.Mounts {
		mount.Y -= s.Travel + s.WheelRadius
		extent = geom.Highest(extent, geom.Magnitudes(mount))
	}
	return extent
}

// Input mirrors the public type, which documents it.
type Input struct {
	Force, Steer, Brake float32
	Cruise              Cruise
	Handbrake           bool
}

// Cruise mirrors the public type, which documents it.
type Cruise struct{ Speed, Acceleration float32 }

// Strains reports whether the input would move a vehicle that is at rest.
func (in *Input) Strains() bool {
	if in.Cruise.Acceleration > 0 {
		return in.Cruise.Speed != 0
	}
	return in.Force != 0
}

// Vehicle is a chassis with wheels. It has no state of its own: all that it keeps follows from its settings and its input.
type Vehicle struct {
	Chassis int32
	Input
	Settings

	sin, cos float32 // of Steer
	maxLever float32
	reaches  [Wheels]float32 // how far under the chassis' centre a hanging wheel ends
}

// New returns a vehicle without input.
func New(chassis int32, settings Settings) Vehicle {
	v := Vehicle{Chassis: chassis, cos: 1}
	v.Tune(settings)
	return v
}

// Tune replaces the settings.
func (v *Vehicle) Tune(settings Settings) {
	v.Settings = settings
	var ahead, aside float32
	for i, mount := range v.Mounts {
		v.reaches[i] = geom.Max(v.Travel+v.WheelRadius-mount.Y, 0)
		ahead, aside = ahead+geom.Abs(mount.Dot(v.Forward)), aside+geom.Abs(mount.Cross(v.Forward).Y)
	}
	v.maxLever = geom.Mul(geom.Min(ahead, aside), tuning.TippingMargin/Wheels) / geom.Max(v.Grip, tuning.Stillness)
}

// Drive replaces the input.
func (v *Vehicle) Drive(input Input) {
	if input.Steer != v.Steer {
		v.sin, v.cos = geom.SinCos(input.Steer)
	}
	v.Input = input
}

// headings returns the way that the front wheels point, and the rear ones.
func (v *Vehicle) headings(axes *geom.Axes) (front, rear geom.Vec3) {
	rear = axes[0].Scale(v.Forward.X).AddScaled(axes[2], v.Forward.Z)
	left := axes[0].Scale(v.Forward.Z).AddScaled(axes[2], -v.Forward.X)
	return rear.Scale(v.cos).AddScaled(left, v.sin), rear
}

// Solving diagonally opposite wheels one after the other leaves the least error.
var solveOrder = [Wheels]int{0, 3, 1, 2}

// Prepare adds the wheels that are on the ground to the scene's next step.
//
// Both tyres of an axle push at its middle. At their own places, two rigid tyres steered by the same angle would fight
// each other round every bend, hard enough to stall a weak cart.
func (v *Vehicle) Prepare(scene *rigid.Scene) {
	var footings [Wheels]Footing
	v.Probe(scene, &footings)
	box := &scene.Bodies[v.Chassis].Box
	up := box.Axes[1]
	var headings [2]geom.Vec3
	headings[0], headings[1] = v.headings(&box.Axes)
	axles := [2]geom.Vec3{footings[0].Arm.Add(footings[1].Arm).Scale(0.5), footings[2].Arm.Add(footings[3].Arm).Scale(0.5)}
	var tyres [Wheels]tyre
	for _, i := range &solveOrder {
		footing := &footings[i]
		if footing.Ground == 0 {
			continue
		}
		w, cosine := scene.AddWheel(v.Chassis, footing.Ground), footing.Normal.Dot(up)
		lever := up.Scale(-geom.Min(geom.Mul(footing.Depth, tuning.WheelLever), v.maxLever))
		w.Normal, w.Heading = footing.Normal, headings[i/2]
		w.Arm, w.TyreArm = footing.Arm.Add(lever), axles[i/2].Add(lever)
		w.Gap, w.Travel = geom.Mul(footing.Length, cosine), geom.Mul(v.Travel, cosine)
		w.Offset = box.Center.Sub(scene.Bodies[footing.Ground].Box.Center)
		w.Stiffness, w.Damping, w.Grip = v.Stiffness, v.Damping, v.Grip
		tyres[i] = tyre{w, footing.Ground}
	}
	v.power(scene, &tyres)
}

// A tyre is a wheel that the solver has been given, or nil, and what it stands on.
type tyre struct {
	*layout.Wheel
	ground int32
}
