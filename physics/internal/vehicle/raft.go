package vehicle

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Propel makes a keel and a rudder of the four springs that hold a raft up. They grip the water in proportion to the
// buoyancy, so a raft on land has no drive. They push level with its centre, so that no bend heels it over.
// It reports false for a raft that is on its side or upside down.
func (v *Vehicle) Propel(scene *rigid.Scene, floats *[Wheels]*layout.Wheel) bool {
	box := &scene.Bodies[v.Chassis].Box
	if box.Axes[1].Y < tuning.MinUprightCosine {
		return false
	}
	front, rear := v.heading(0, &box.Axes), v.heading(Wheels-1, &box.Axes)
	const spread = 0.6 // about the radius of gyration, as a share of the half length
	bow := geom.Flat(rear).Scale(geom.Mul(box.Radius(rear), spread))
	const spare = 1.25
	needed := geom.Mul(v.Cruise.Acceleration, spare) / geom.Max(-scene.Gravity.Y, 1)
	grip := geom.Clamp(needed, tuning.RaftGrip, tuning.MaxRaftGrip)
	var tyres [Wheels]tyre
	for turn, i := range &solveOrder {
		w := floats[turn]
		if w.Heading, w.TyreArm, w.Grip = rear, bow.Neg(), grip; steers(i) {
			w.Heading, w.TyreArm = front, bow
		}
		w.Drive, w.Brake = v.rig.Drive, v.rig.Brake
		tyres[i].Wheel = w
	}
	v.govern(scene, &tyres)
	return true
}
