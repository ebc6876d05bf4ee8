package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
)

// curbRebounds slows the rebounds that left two bodies with more energy than they had, and reports whether there were any.
// Parting at a fixed share of the closing speed can do that to a corner whose slip friction has just turned round.
func (s *Scene) curbRebounds() (curbed bool) {
	for i := range s.impacts {
		hit := &s.impacts[i]
		a, b := &s.Bodies[hit.bodies[0]], &s.Bodies[hit.bodies[1]]
		fall := s.pathOf(hit.bodies[0]).Shift.Sub(s.pathOf(hit.bodies[1]).Shift).Dot(a.Gravity.Sub(b.Gravity))
		most, now := hit.energy+fall/(a.InverseMass+b.InverseMass), relativeEnergy(a, b, &s.manifolds.items[hit.manifold])
		if now > most && now > hit.left {
			share := geom.Sqrt(geom.Max(most-hit.left, 0) / (now - hit.left))
			for point, speed := range hit.speeds {
				hit.speeds[point] = geom.Mul(speed, share)
			}
			curbed = true
		}
	}
	return curbed
}

// relativeEnergy returns the kinetic energy of two bodies as seen from their centre of mass or, if B cannot yield, from
// its point of contact.
func relativeEnergy(a, b *layout.Body, m *layout.Manifold) float32 {
	velocity, twice := a.Velocity.Sub(b.Velocity), twiceSpinEnergy(a, a.Box.Axes.In(a.Spin))
	if b.InverseMass == 0 {
		velocity = velocity.Sub(b.Spin.Cross(m.Arms[0].Add(m.Offset)))
	} else {
		twice += twiceSpinEnergy(b, b.Box.Axes.In(b.Spin))
	}
	return geom.Mul(twice+velocity.LengthSquared()/(a.InverseMass+b.InverseMass), 0.5)
}

// curbSpin follows a bounce, which takes a body to be turned as it was when the tick began. The same spin may hold more
// energy as it is turned now.
func (s *Scene) curbSpin(body int32) {
	b := &s.Bodies[body]
	meant := twiceSpinEnergy(b, b.Box.Axes.In(b.Spin))
	s.derive(body)
	if now := twiceSpinEnergy(b, b.Box.Axes.In(b.Spin)); now > meant {
		b.Spin = b.Spin.Scale(geom.Sqrt(meant / now))
	}
}

// twiceSpinEnergy takes a spin about the body's own axes. It uses Cramer's rule, on a tensor scaled so as not to overflow.
func twiceSpinEnergy(b *layout.Body, spin geom.Vec3) float32 {
	t := &b.InverseInertia
	scale := 1 / (t[0] + t[3] + t[5])
	x, y, z := geom.V(t[0], t[1], t[2]).Scale(scale), geom.V(t[1], t[3], t[4]).Scale(scale), geom.V(t[2], t[4], t[5]).Scale(scale)
	momentum := geom.V(spin.Dot(y.Cross(z)), spin.Dot(z.Cross(x)), spin.Dot(x.Cross(y)))
	return geom.Mul(momentum.Dot(spin), scale) / x.Dot(y.Cross(z))
}
