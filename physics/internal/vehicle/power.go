package vehicle

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// govern has the cruise and the handbrake take over tyres that were given a plain Force and Brake.
func (v *Vehicle) govern(scene *rigid.Scene, tyres *[Wheels]tyre) {
	if v.Cruise.Acceleration > 0 {
		v.cruise(scene, tyres)
	}
	if v.Handbrake {
		for _, t := range tyres[2:] {
			if t.Wheel != nil {
				t.lock(v.slip(scene, t))
			}
		}
	}
}

// unlimited is a Brake that only grip limits.
const unlimited = geom.Huge

// slip returns the velocity of a tyre's hub over its ground.
func (v *Vehicle) slip(scene *rigid.Scene, t tyre) geom.Vec3 {
	chassis, ground := &scene.Bodies[v.Chassis], &scene.Bodies[t.ground]
	velocity := chassis.Velocity.Add(chassis.Spin.Cross(t.TyreArm))
	if scene.Traits[t.ground].Kind&(rigid.Kinematic|rigid.Dynamic) == 0 {
		return velocity
	}
	return velocity.Sub(ground.Velocity.Add(ground.Spin.Cross(t.TyreArm.Add(t.Offset))))
}

// lock stops a wheel turning. One that slides has no heading of its own: it only resists the way that it is going, so it
// no longer keeps the vehicle straight.
func (t tyre) lock(slip geom.Vec3) {
	t.Drive, t.Brake, t.Speed, t.Gain, t.Skew = 0, unlimited, 0, 0, 0
	if slip = slip.AddScaled(t.Normal, -slip.Dot(t.Normal)); slip.LengthSquared() > tuning.SkidSpeed*tuning.SkidSpeed {
		t.Heading, t.Grip = slip.Normalized(), geom.Mul(t.Grip, tuning.SkidGrip)
	}
}
