package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/kernel"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/solver"
)

// AddWrench has a force through its centre and a torque act on an awake dynamic body during the next Step.
func (s *Scene) AddWrench(body int32, force, torque geom.Vec3) {
	s.solver.Loads = append(s.solver.Loads, solver.Load{Motion: s.Traits[body].motion, Force: force, Torque: torque})
}

// Burden gives a dynamic body the inertia of more mass than its own, without the weight. A burden of 0 restores it.
func (s *Scene) Burden(body int32, burden float32) {
	b, own := &s.Bodies[body], s.Traits[body].Mass
	mass := own + burden
	b.InverseMass, b.InverseInertia, b.Gravity = 1/mass, s.inverseInertia(body, mass), s.Gravity.Scale(own/mass)
}

// SetGravity changes what pulls on every dynamic body.
func (s *Scene) SetGravity(gravity geom.Vec3) {
	s.Gravity = gravity
	for body := range s.Traits {
		if s.Traits[body].Kind == Dynamic {
			s.Burden(int32(body), 0)
		}
	}
}

// AddStaticWheels is AddWheel for several wheels of an awake body on static ground.
func (s *Scene) AddStaticWheels(body int32, count int) {
	first := len(s.wheels)
	s.wheels = s.wheels[:first+count]
	s.solver.Wheels.Static.AddRun(int32(first), count, s.Traits[body].motion)
}

// ExpectWheels warms the cache with a chassis, and with the records of four wheels that will follow a number of others.
func (s *Scene) ExpectWheels(chassis int32, others int) {
	kernel.Prefetch(&s.Bodies[chassis])
	if first := len(s.wheels) + others; first+layout.Wheels <= cap(s.wheels) {
		kernel.Prefetch((*[layout.Wheels]layout.Wheel)(s.wheels[first : first+layout.Wheels]))
	}
}

// Wheels returns the records of the wheels that have been added, after record 0.
func (s *Scene) Wheels() []layout.Wheel { return s.wheels }

// Mobile returns the number of bodies that are not static.
func (s *Scene) Mobile() int { return s.mobileCount }
