package solver

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Roller resists, for one tick, a body's turning against what it lies on.
type Roller struct {
	Motions [2]int32   // the second is 0 for what stands still
	Limit   float32    // on the length of Impulse
	Impulse *geom.Vec3 // angular, of one substep; it lasts to the next tick

	next   *Roller // of its section
	bodies [2]*layout.Motion
}

func (r *Roller) push(impulse geom.Vec3) {
	accelerate(r.bodies[0], geom.Vec3{}, impulse)
	if r.bodies[1].InverseMass != 0 {
		accelerate(r.bodies[1], geom.Vec3{}, impulse.Neg())
	}
}

func (s *Solver) prepareRollers(part section) {
	for r := part.rollers; r != nil; r = r.next {
		r.bodies, *r.Impulse = s.ends(r.Motions), geom.Limited(*r.Impulse, r.Limit)
		r.push(*r.Impulse)
	}
}

func (part section) solveRollers() {
	for r := part.rollers; r != nil; r = r.next {
		a, b := r.bodies[0], r.bodies[1]
		spin := angular(&a.Velocity).Sub(angular(&b.Velocity))
		if spin.Length() < tuning.Stillness {
			continue
		}
		axis := spin.Normalized()
		response := a.InverseInertia.Apply(axis).Add(b.InverseInertia.Apply(axis)).Dot(axis)
		after := geom.Limited(r.Impulse.AddScaled(spin, -1/response), r.Limit)
		r.push(after.Sub(*r.Impulse))
		*r.Impulse = after
	}
}
