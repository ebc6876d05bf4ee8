package vehicle

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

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
		rays[i].Origin, rays[i].Motion = box.Center.Add(footings[i].Arm), up.Scale(-v.reaches[i])
	}
	scene.CastRays(scene.Neighbours(v.Chassis), rays[:])
	for i := range footings {
		ray, footing := &rays[i], &footings[i]
		if ray.Body == 0 || ray.Normal.Dot(up) < tuning.MinWheelCosine {
			*footing = Footing{Length: v.Travel, Arm: footing.Arm}
			continue
		}
		footing.Ground, footing.Normal, footing.Depth = ray.Body, ray.Normal, geom.Mul(ray.Fraction, v.reaches[i])
		footing.Length = footing.Depth + v.Mounts[i].Y - v.WheelRadius
	}
}

// Rolling returns how fast a wheel rolls forward at a point of its ground.
func (v *Vehicle) Rolling(scene *rigid.Scene, wheel int, footing *Footing, point geom.Vec3) float32 {
	heading, rear := v.headings(&scene.Bodies[v.Chassis].Box.Axes)
	if !steers(wheel) {
		if heading = rear; v.Handbrake {
			return 0
		}
	}
	along := heading.AddScaled(footing.Normal, -heading.Dot(footing.Normal)).Normalized()
	return scene.PointVelocity(v.Chassis, point).Sub(scene.PointVelocity(footing.Ground, point)).Dot(along)
}

func steers(wheel int) bool { return wheel < 2 }
