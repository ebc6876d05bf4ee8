// Package vehicle finds the ground under a chassis' wheels and hands each wheel to the solver.
package vehicle

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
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

// Vehicle is a chassis with wheels. It has no state of its own.
type Vehicle struct {
	Chassis int32
	Settings
	Input
}

// Footing is what a wheel stands on. Ground is 0 if it hangs free.
type Footing struct {
	Ground int32
	Length float32   // of the suspension; negative when it is pressed beyond its travel
	Arm    geom.Vec3 // from the chassis' centre to where the ray starts
	Depth  float32   // from there down to the ground
	Normal geom.Vec3
}

// Probe casts the wheels' rays.
//
// A ray starts level with the chassis' centre, wherever its mount is. From there it cannot hit cargo on the deck, and
// still finds the ground when a hard landing has pressed the mount into it.
func (v *Vehicle) Probe(scene *rigid.Scene, footings *[Wheels]Footing) {
	box := &scene.Bodies[v.Chassis].Box
	up := box.Axes[1]
	var rays [Wheels]rigid.Ray
	for i := range rays {
		mount := &v.Mounts[i]
		footings[i].Arm = box.Axes[0].Scale(mount.X).AddScaled(box.Axes[2], mount.Z)
		rays[i].Origin, rays[i].Motion = box.Center.Add(footings[i].Arm), up.Scale(-v.reach(i))
	}
	scene.CastRays(scene.Neighbours(v.Chassis), rays[:])
	for i := range footings {
		ray, footing := &rays[i], &footings[i]
		if ray.Body == 0 || ray.Normal.Dot(up) < tuning.MinWheelCosine {
			*footing = Footing{Length: v.Travel}
			continue
		}
		footing.Ground, footing.Normal, footing.Depth = ray.Body, ray.Normal, geom.Mul(ray.Fraction, v.reach(i))
		footing.Length = footing.Depth + v.Mounts[i].Y - v.WheelRadius
	}
}

// reach returns how far under the chassis' centre a hanging wheel ends.
func (v *Vehicle) reach(wheel int) float32 {
	return geom.Max(v.Travel+v.WheelRadius-v.Mounts[wheel].Y, 0)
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
	up, forward := box.Axes[1], box.Axes[0].Scale(v.Forward.X).AddScaled(box.Axes[2], v.Forward.Z)
	sin, cos := geom.SinCos(v.Steer)
	headings := [2]geom.Vec3{forward.Scale(cos).AddScaled(up.Cross(forward), sin), forward}
	var axles [2]geom.Vec3
	for i := range axles {
		middle := v.Mounts[2*i].Add(v.Mounts[2*i+1]).Scale(0.5)
		axles[i] = box.Axes[0].Scale(middle.X).AddScaled(box.Axes[2], middle.Z)
	}
	for _, i := range solveOrder {
		footing := &footings[i]
		if footing.Ground == 0 {
			continue
		}
		w, cosine := scene.AddWheel(v.Chassis, footing.Ground), footing.Normal.Dot(up)
		lever := up.Scale(geom.Mul(footing.Depth, -tuning.WheelLever))
		w.Normal, w.Heading = footing.Normal, headings[i/2]
		w.Arm = footing.Arm.Add(lever)
		w.Gap, w.Travel = geom.Mul(footing.Length, cosine), geom.Mul(v.Travel, cosine)
		w.TyreArm = axles[i/2].Add(lever)
		w.Offset = box.Center.Sub(scene.Bodies[footing.Ground].Box.Center)
		w.Stiffness, w.Damping, w.Grip = v.Stiffness, v.Damping, v.Grip
		w.Drive, w.Brake = 0, geom.Mul(v.Brake, 1.0/Wheels)
		if footing.Normal.Y >= tuning.MinDriveCosine && up.Y >= tuning.MinUprightCosine {
			w.Drive = geom.Mul(v.Force, 1.0/Wheels)
		}
	}
}
