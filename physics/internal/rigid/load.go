package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/solver"
)

// AddWrench has a force through its centre and a torque act on an awake dynamic body during the next Step.
func (s *Scene) AddWrench(body int32, force, torque geom.Vec3) {
	s.solver.Loads = append(s.solver.Loads, solver.Load{Motion: s.Traits[body].motion, Force: force, Torque: torque})
}

// Mobile returns the number of bodies that are not static.
func (s *Scene) Mobile() int { return s.mobileCount }
