package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/solver"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// The solver stops bodies dead where they meet. Those that bounce get their speed back after it, so they leave from the
// surface itself and rise to the right height, at the price of waiting there for the rest of the tick.

// An impact is a manifold whose bodies may bounce in this tick.
type impact struct {
	bodies       [2]int32
	manifold     int32
	restitution  float32
	energy, left float32                        // of the bodies' motion against each other, before the solver and after
	speeds       [layout.ManifoldPoints]float32 // at which each point would hit, and then at which it must part; or 0
	impulses     [layout.ManifoldPoints]float32
}

// foreseeImpacts notes how fast bouncy bodies are closing, before the solver stops them.
func (s *Scene) foreseeImpacts() {
	for index := range s.solved.all {
		p := &s.pairs.items[index]
		restitution := geom.Max(s.Traits[p.bodies[0]].Restitution, s.Traits[p.bodies[1]].Restitution)
		if restitution == 0 {
			continue
		}
		a, b := &s.Bodies[p.bodies[0]], &s.Bodies[p.bodies[1]]
		for _, manifold := range p.manifolds[:p.count] {
			m, hit := &s.manifolds.items[manifold], impact{bodies: p.bodies, manifold: manifold, restitution: restitution}
			for i, gap := range m.Gaps {
				if closing := -parting(a, b, m, i); closing > tuning.BounceSpeed && gap < layout.NoGap/2 {
					hit.speeds[i] = afterFalling(closing, a, b, m, geom.Max(gap, 0))
				}
			}
			if hit.speeds != [layout.ManifoldPoints]float32{} {
				hit.energy = relativeEnergy(a, b, m)
				s.impacts = append(s.impacts, hit)
			}
		}
	}
}

// parting returns the speed at which the gap widens at a point of a manifold.
func parting(a, b *layout.Body, m *layout.Manifold, point int) float32 {
	arm := m.Arms[point]
	return a.Velocity.Add(a.Spin.Cross(arm)).Sub(b.Velocity.Add(b.Spin.Cross(arm.Add(m.Offset)))).Dot(m.Normal)
}

// bounce parts the points that did meet.
func (s *Scene) bounce() {
	for i := range s.impacts {
		s.aimRebounds(&s.impacts[i])
	}
	s.settleImpacts()
	if s.curbRebounds() {
		s.settleImpacts()
	}
	for i := range s.impacts {
		for _, body := range s.impacts[i].bodies {
			if b := &s.Bodies[body]; b.InverseMass != 0 {
				s.curbSpin(body)
				b.Velocity, b.Spin = solver.Bounded(b.Velocity, tuning.MaxSpeed), solver.Bounded(b.Spin, tuning.MaxSpin)
			}
		}
	}
	s.impacts = s.impacts[:0]
}

// settleImpacts solves them together. One after the other, those that share a body could give it more energy than it had.
func (s *Scene) settleImpacts() {
	for pass, changed := 0, true; changed && pass < tuning.BouncePasses; pass++ {
		changed = false
		for i := range s.impacts {
			changed = s.rebound(&s.impacts[i]) || changed
		}
	}
}

// aimRebounds forgets the points that did not meet. Those that the solver stopped may have drifted apart a little since.
// Those that it has only begun to slow, in a tick's last moment, must bounce now: the next tick would not know their speed.
func (s *Scene) aimRebounds(hit *impact) {
	a, b, m := &s.Bodies[hit.bodies[0]], &s.Bodies[hit.bodies[1]], &s.manifolds.items[hit.manifold]
	hit.left = relativeEnergy(a, b, m)
	for i, closing := range hit.speeds {
		drift := float32(0)
		if parting(a, b, m, i) > geom.Mul(closing, -0.5) {
			drift = geom.Mul(closing, tuning.BounceDrift*tuning.Tick)
		}
		if m.Gaps[i] > tuning.Skin+drift && m.Impulses[i] == 0 || m.Gaps[i] > tuning.Skin+geom.Mul(closing, tuning.Substep) {
			closing = 0
		}
		rebound := geom.Mul(closing, hit.restitution)
		hit.speeds[i] = afterFalling(rebound, a, b, m, -geom.Max(m.Gaps[i], 0))
	}
}

// afterFalling returns what gravity makes of a speed along a manifold's normal, over a distance down it.
func afterFalling(speed float32, a, b *layout.Body, m *layout.Manifold, distance float32) float32 {
	if speed == 0 {
		return 0
	}
	pull := geom.Mul(b.Gravity.Sub(a.Gravity).Dot(m.Normal), 2)
	return geom.Sqrt(geom.Max(geom.Mul(speed, speed)+geom.Mul(pull, distance), 0))
}

// rebound makes one pass over an impact's points, and reports whether that changed much.
func (s *Scene) rebound(hit *impact) (changed bool) {
	const settled = 1e-4 // of a rebound's speed
	a, b, m := &s.Bodies[hit.bodies[0]], &s.Bodies[hit.bodies[1]], &s.manifolds.items[hit.manifold]
	for i, rebound := range hit.speeds {
		if rebound == 0 && hit.impulses[i] == 0 {
			continue
		}
		torqueA, torqueB := m.Arms[i].Cross(m.Normal), m.Arms[i].Add(m.Offset).Cross(m.Normal)
		turnA, turnB := spinFrom(a, torqueA), spinFrom(b, torqueB)
		response := a.InverseMass + b.InverseMass + torqueA.Dot(turnA) + torqueB.Dot(turnB)
		push := geom.Max((rebound-parting(a, b, m, i))/response, -hit.impulses[i])
		hit.impulses[i] += push
		a.Velocity, a.Spin = a.Velocity.AddScaled(m.Normal, geom.Mul(push, a.InverseMass)), a.Spin.AddScaled(turnA, push)
		if b.InverseMass != 0 {
			b.Velocity, b.Spin = b.Velocity.AddScaled(m.Normal, geom.Mul(-push, b.InverseMass)), b.Spin.AddScaled(turnB, -push)
		}
		changed = changed || geom.Abs(geom.Mul(push, response)) > geom.Mul(rebound, settled)
	}
	return changed
}

// spinFrom returns the spin that an angular impulse gives a body.
func spinFrom(b *layout.Body, torque geom.Vec3) geom.Vec3 {
	return b.Box.Axes.Out(b.InverseInertia.Apply(b.Box.Axes.In(torque)))
}
