// Package vehicle finds the ground under a chassis' wheels and hands each wheel to the solver. It drives rafts too, whose
// buoyancy the solver takes for four wheels.
package vehicle

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Wheels is the number of a vehicle's wheels. The first two steer.
const Wheels = layout.Wheels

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

// Vehicle is a chassis with wheels. It has no state of its own: all that it keeps follows from its settings and its input,
// or is a copy of the terrain.
type Vehicle struct {
	Chassis int32
	Input
	Settings

	sin, cos float32        // of Steer
	field    *terrain.Field // that the rig's cells are from
	rig      layout.Rig
}

// New returns a vehicle without input.
func New(chassis int32, settings Settings) Vehicle {
	v := Vehicle{Chassis: chassis}
	v.Tune(settings)
	return v
}

// Tune replaces the settings.
func (v *Vehicle) Tune(settings Settings) {
	v.Settings, v.field = settings, nil
	v.rig = layout.Rig{Travel: v.Travel, Stiffness: v.Stiffness, Damping: v.Damping, Grip: v.Grip}
	var ahead, aside float32
	for i, mount := range v.Mounts {
		stop := v.WheelRadius - mount.Y
		v.rig.Mounts[i] = layout.Mount{X: mount.X, Z: mount.Z, Stop: stop, Reach: geom.Max(stop+v.Travel, 0)}
		ahead, aside = ahead+geom.Abs(mount.Dot(v.Forward)), aside+geom.Abs(mount.Cross(v.Forward).Y)
	}
	v.rig.MaxLever = geom.Mul(geom.Min(ahead, aside), tuning.TippingMargin/Wheels) / geom.Max(v.Grip, tuning.Stillness)
	v.Drive(v.Input)
}

// Drive replaces the input.
func (v *Vehicle) Drive(input Input) {
	v.Input = input
	v.sin, v.cos = geom.SinCos(v.Steer)
	front := v.Forward.Scale(v.cos).AddScaled(geom.V(v.Forward.Z, 0, -v.Forward.X), v.sin)
	v.rig.Headings = [2][2]float32{{front.X, front.Z}, {v.Forward.X, v.Forward.Z}}
	v.rig.Drive, v.rig.Brake = geom.Mul(v.Force, 1.0/Wheels), geom.Mul(v.Brake, 1.0/Wheels)
}

// heading returns the way that a wheel points.
func (v *Vehicle) heading(wheel int, axes *geom.Axes) geom.Vec3 {
	heading := &v.rig.Headings[wheel/2]
	return axes[0].Scale(heading[0]).AddScaled(axes[2], heading[1])
}

// A tyre is a wheel that the solver has been given, or nil, and what it stands on.
type tyre struct {
	*layout.Wheel
	ground int32
}
