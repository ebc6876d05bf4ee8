package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/solver"
)

// queueRollers has each body with rolling resistance turn against the one that bears most on it. The loads are those of
// the last tick.
func (s *Scene) queueRollers() {
	for body := range s.awake {
		t := &s.Traits[body]
		if t.RollingResistance == 0 {
			continue
		}
		var total, most float32
		var ground int32
		for p := range s.pairsOf(body) {
			moment := s.moment(p, body)
			if total += moment; moment > most {
				most, ground = moment, p.other(body)
			}
		}
		if ground == 0 {
			t.rolling = geom.Vec3{}
			continue
		}
		s.solver.Rollers = append(s.solver.Rollers, solver.Roller{
			Motions: [2]int32{t.motion, s.Traits[ground].motion}, Limit: geom.Mul(total, t.RollingResistance), Impulse: &t.rolling,
		})
	}
}

// moment sums a pair's loads, each times the height of a body's centre over it.
func (s *Scene) moment(p *pair, body int32) (sum float32) {
	for _, manifold := range p.manifolds[:p.count] {
		m := &s.manifolds.items[manifold]
		arm := m.Arms[0]
		if body == p.bodies[1] {
			arm = arm.Add(m.Offset)
		}
		sum += geom.Mul(load(m), geom.Abs(arm.Dot(m.Normal)))
	}
	return sum
}
