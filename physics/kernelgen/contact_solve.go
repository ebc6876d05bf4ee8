package main

import "math"

func solveContacts(d *declarations, static bool) *kernel {
	p := d.pair("SolveContacts", "ContactBatch", "stops bodies closing their gaps, and softly pushes overlapping ones apart.", static)
	hertz := p.tuned("ContactHertz")
	if static {
		hertz = p.tuned("StaticContactHertz")
	}
	rate, firmness := softness(hertz, p.tuned("ContactDampingRatio"), p.tuned("Substep"))

	velocities := p.twists("Velocity")
	closing, _ := p.relative(velocities)
	changes := p.solvePoints(func(i int) (lack, mass *value) {
		gap, impulse := p.load("Points[%d].Gap", i), p.load("Points[%d].Impulse", i)
		open := gap.exceeds(p.number(0))
		bias := gap.mul(open.pick(p.number(1/p.tuned("Substep")), p.number(rate))).max(p.number(-p.tuned("MaxPushOut")))
		share := open.pick(p.number(1), p.number(firmness))
		mass = p.load("Points[%d].Mass", i).mul(share)
		return impulse.mul(share).sub(impulse).sub(mass.mul(atPoint(closing, p.tilt(i)).add(bias))), mass
	})
	p.pushPatch(velocities, p.total(changes), nil)
	return p.kernel
}

// softness turns a damped spring, integrated implicitly over a step, into the speed at which it closes each metre of
// error and the share of a rigid constraint's impulse that it gives.
func softness(hertz, dampingRatio, step float64) (rate, firmness float64) {
	omega := 2 * math.Pi * hertz
	turn := float64(step * omega)
	damping := float64(2*dampingRatio) + turn
	stiffness := float64(turn * damping)
	return omega / damping, stiffness / (1 + stiffness)
}

func relaxContacts(d *declarations, static bool) *kernel {
	p := d.pair("RelaxContacts", "ContactBatch", "updates the gaps, takes back the speed that pushing apart gave, and applies friction.", static)
	moved, _ := p.relative(p.twists("Moved"))
	var allowed [points]*value
	for i := range allowed {
		gap := p.load("StartGaps[%d]", i).add(atPoint(moved, p.tilt(i)))
		p.store(at("Points", i)+".Gap", gap)
		allowed[i] = gap.max(p.number(0)).times(-1 / p.tuned("Substep"))
	}
	velocities := p.twists("Velocity")
	closing, slip := p.relative(velocities)
	push := p.total(p.solvePoints(func(i int) (lack, mass *value) {
		mass = p.load("Points[%d].Mass", i)
		return mass.mul(allowed[i].sub(atPoint(closing, p.tilt(i)))), mass
	}))
	friction := p.solveFriction(each(func(i int) *value {
		return slip[i].add(vector(p.loadAll("FrictionCoupling[%d]", i)).dot(push))
	}))
	p.pushPatch(velocities, push, &friction)
	return p.kernel
}

func (p *pair) tilt(i int) [2]*value { return [2]*value(p.loadAll("Points[%d].Tilt", i)) }

// relative returns A's motion against B's at the patch's centre: the part that changes gaps (along the normal and about
// each tangent) and the part that friction resists (along each tangent and about the normal).
func (p *pair) relative(twists []twist) (closing, slip vector) {
	atCenter := func(side int) vector {
		return twists[side].linear.add(twists[side].angular.cross(vector(p.loadAll("%s.Arm", p.sides[side]))))
	}
	linear, angular := atCenter(0), twists[0].angular
	if !p.static() {
		linear, angular = linear.sub(atCenter(1)), angular.sub(twists[1].angular)
	}
	frame := vectors(p.loadAll("Frame"))
	return vector{linear.dot(frame[2]), angular.dot(frame[0]), angular.dot(frame[1])},
		vector{linear.dot(frame[0]), linear.dot(frame[1]), angular.dot(frame[2])}
}

// total sums impulses at the points into a push at the centre and a torque about each tangent.
func (p *pair) total(impulses []*value) vector {
	torque := func(axis int) *value {
		result := impulses[0].mul(p.tilt(0)[axis])
		for i := 1; i < points; i++ {
			result = result.add(impulses[i].mul(p.tilt(i)[axis]))
		}
		return result
	}
	return vector{sum(impulses...), torque(0), torque(1)}
}

// solveFriction returns the change in the three friction impulses.
func (p *pair) solveFriction(slip vector) vector {
	var loads, moments [points]*value
	for i := range loads {
		loads[i] = p.load("Points[%d].Impulse", i)
		moments[i] = loads[i].mul(p.load("Levers[%d]", i))
	}
	friction, before := p.load("Friction"), vector(p.loadAll("FrictionImpulses"))
	slide := func(i int) *value { return before[i].sub(slip[i].mul(p.load("SlideMass"))) }
	after := vector{slide(0), slide(1)}
	scale := shrink(hypot(after[0], after[1]), sum(loads[:]...).mul(friction))
	// The twist sees what sliding friction has just done. If both took back the same spin, a box that rests off its centre
	// would buzz for ever.
	spin := slip[2]
	for i := range 2 {
		after[i] = after[i].mul(scale)
		spin = spin.add(after[i].sub(before[i]).mul(p.load("TwistCoupling[%d]", i)))
	}
	after[2] = before[2].sub(spin.mul(p.load("TwistMass"))).within(sum(moments[:]...).mul(friction))
	change := after.sub(before)
	p.store("FrictionImpulses", after[:]...)
	return change
}

// pushPatch applies the points' total, and friction if there is any, to both bodies.
func (p *pair) pushPatch(velocities []twist, push vector, friction *vector) {
	frame := vectors(p.loadAll("Frame"))
	force, torque := frame[2].scale(push[0]), combine(frame, push[1], push[2])
	if friction != nil {
		force, torque = force.add(combine(frame, friction[0], friction[1])), torque.add(frame[2].scale(friction[2]))
	}
	for side, name := range p.sides {
		turn := symmetric(p.loadAll("%s.InverseInertia", name)).apply(vector(p.loadAll("%s.Arm", name)).cross(force).add(torque))
		p.changeVelocity(side, velocities[side], twist{force.scale(p.load("%s.InverseMass", name)), turn})
	}
}
