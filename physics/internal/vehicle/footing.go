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
		rays[i].Origin, rays[i].Motion = box.Center.Add(footings[i].Arm), up.Scale(-v.rig.Mounts[i].Reach)
	}
	cast(scene, scene.Neighbours(v.Chassis), &rays)
	for i := range footings {
		ray, footing := &rays[i], &footings[i]
		if ray.Body == 0 || ray.Normal.Dot(up) < tuning.MinWheelCosine {
			*footing = Footing{Length: v.Travel}
			continue
		}
		footing.Ground, footing.Normal, footing.Depth = ray.Body, ray.Normal, geom.Mul(ray.Fraction, v.rig.Mounts[i].Reach)
		footing.Length = footing.Depth + v.Mounts[i].Y - v.WheelRadius
	}
}

// cast passes over the rays that are nowhere near a body, as most are for a crate that lies against the chassis.
func cast(scene *rigid.Scene, bodies []int32, rays *[Wheels]rigid.Ray) {
	for n, body := range bodies {
		b := &scene.Bodies[body]
		if scene.Traits[body].Field != nil {
			scene.CastRays(bodies[n:n+1], rays[:])
			continue
		}
		reach := b.Radius + tuning.Margin
		for i := range rays {
			// The cross product's length is the ray's, times the distance of its line from the body's centre.
			ray := &rays[i]
			if ray.Origin.Sub(b.Box.Center).Cross(ray.Motion).LengthSquared() <= geom.Mul(geom.Mul(reach, reach), ray.Motion.LengthSquared()) {
				scene.CastRays(bodies[n:n+1], rays[i:i+1])
			}
		}
	}
}

// Rolling returns how fast a wheel rolls forward, given the arm from the chassis' centre to where it touches.
func (v *Vehicle) Rolling(scene *rigid.Scene, wheel int, footing *Footing, arm geom.Vec3) float32 {
	if v.Handbrake && !steers(wheel) {
		return 0
	}
	chassis := &scene.Bodies[v.Chassis]
	slip := chassis.Velocity.Add(chassis.Spin.Cross(arm))
	if scene.Traits[footing.Ground].Kind != rigid.Static {
		slip = slip.Sub(scene.PointVelocity(footing.Ground, chassis.Box.Center.Add(arm)))
	}
	// The ground is never at right angles to the heading, since it faces the suspension.
	heading := v.heading(wheel, &chassis.Box.Axes)
	lift := heading.Dot(footing.Normal)
	return slip.Dot(heading.AddScaled(footing.Normal, -lift)) / geom.Sqrt(1-geom.Mul(lift, lift))
}

func steers(wheel int) bool { return wheel < 2 }
