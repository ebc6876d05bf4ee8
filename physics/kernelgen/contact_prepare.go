package main

import "slices"

const points = 4

func contactKernels(d *declarations) []*kernel {
	kernels := []*kernel{storeContacts(d)}
	for _, static := range []bool{false, true} {
		kernels = append(kernels, prepareContacts(d, static), solveContacts(d, static), relaxContacts(d, static))
	}
	return kernels
}

func prepareContacts(d *declarations, static bool) *kernel {
	p := d.pair("PrepareContacts", "ContactBatch", "fills batches from their manifolds and applies the last tick's impulses.", static)
	manifold := p.record("manifolds", "Manifold", "Record")
	head := manifold.read("Normal", "Friction")
	p.store("Friction", head[3])
	frame := frameAround(vector(head))
	p.store("Frame", slices.Concat(frame[0][:], frame[1][:], frame[2][:])...)

	center, tilts := p.placePoints(manifold, frame)
	arms, masses := p.arms(center, manifold), p.masses()
	for side, name := range p.sides {
		p.store(name, slices.Concat(arms[side][:], []*value{masses[side].inverse}, masses[side].inertia[:])...)
	}
	about := func(axis vector) row { return newRow(masses, func(int) vector { return axis }) }
	normalRows := [3]row{pushRow(masses, arms, frame[2]), about(frame[0]), about(frame[1])}
	p.couplePoints(normalRows, masses, tilts)
	p.coupleFriction([3]row{pushRow(masses, arms, frame[0]), pushRow(masses, arms, frame[1]), about(frame[2])}, normalRows, masses)

	impulses := manifold.read("Impulses")
	for i, impulse := range impulses {
		p.store(at("Points", i)+".Impulse", impulse)
	}
	past := manifold.read("Slide", "Twist")
	friction := vector{vector(past).dot(frame[0]), vector(past).dot(frame[1]), past[3]}
	p.store("FrictionImpulses", friction[:]...)
	p.pushPatch(p.twists("Velocity"), p.total(impulses), &friction)
	return p.kernel
}

// frameAround returns two tangents and the normal, right-handed.
func frameAround(n vector) [3]vector {
	k := n[0].k
	zero := k.number(0)
	nearX := n[0].abs().exceeds(k.number(0.6))
	t := vector{nearX.pick(n[1], zero), nearX.pick(n[0].neg(), n[2]), nearX.pick(zero, n[1].neg())}
	t = t.scale(t.length().inverse())
	return [3]vector{t, n.cross(t), n}
}

// placePoints finds the patch's centre, where friction acts, and stores the points relative to it. Points that do not
// touch yet count for little, so a box that tips keeps its friction at the edge it stands on.
func (p *pair) placePoints(manifold *record, frame [3]vector) (center vector, tilts [points][2]*value) {
	gaps := manifold.read("Gaps")
	p.store("StartGaps", gaps...)
	weights := make([]*value, points)
	for i, gap := range gaps {
		p.store(at("Points", i)+".Gap", gap)
		distance := gap.max(p.number(0)).add(p.tuning("Slop"))
		weights[i] = distance.mul(distance).inverse()
	}
	arms := vectors(manifold.read("Arms"))
	center = combine(arms, weights...).scale(sum(weights...).inverse())
	for i, arm := range arms {
		offset := arm.sub(center)
		tilts[i] = [2]*value{offset.dot(frame[1]), offset.dot(frame[0]).neg()}
		p.store(at("Points", i)+".Tilt", tilts[i][:]...)
		p.store(at("Levers", i), hypot(tilts[i][0], tilts[i][1]))
	}
	return center, tilts
}

// couplePoints stores how a push at each point speeds up itself and the later ones. A push at a point is a push at the
// centre and two torques.
func (p *pair) couplePoints(rows [3]row, masses []mass, tilts [points][2]*value) {
	m := symmetric{
		rows[0].response(masses), rows[0].coupling(rows[1]), rows[0].coupling(rows[2]),
		rows[1].coupling(rows[1]), rows[1].coupling(rows[2]), rows[2].coupling(rows[2]),
	}
	for i, tilt := range tilts {
		answer := vector{atPoint(vector{m[0], m[1], m[2]}, tilt), atPoint(vector{m[1], m[3], m[4]}, tilt), atPoint(vector{m[2], m[4], m[5]}, tilt)}
		p.store(at("Points", i)+".Mass", atPoint(answer, tilt).inverse())
		for j := range i {
			p.store(at("Coupling", triangular(i, j)), atPoint(answer, tilts[j]))
		}
	}
}

// coupleFriction gives both tangents one mass, that of the lighter direction. Inverting their 2×2 block would converge
// faster, but once the impulse is cut to the friction circle it no longer opposes the slip, and a long box veers.
func (p *pair) coupleFriction(rows, normalRows [3]row, masses []mass) {
	lightest := rows[0].response(masses).max(rows[1].response(masses)).add(rows[0].coupling(rows[1]).abs())
	p.store("SlideMass", lightest.inverse())
	p.store("TwistMass", rows[2].coupling(rows[2]).inverse())
	p.store("TwistCoupling", rows[2].coupling(rows[0]), rows[2].coupling(rows[1]))
	for i, r := range rows {
		p.store(at("FrictionCoupling", i), r.coupling(normalRows[0]), r.coupling(normalRows[1]), r.coupling(normalRows[2]))
	}
}

// atPoint turns a motion along the normal and about the two tangents into the motion along the normal at a point.
func atPoint(motion vector, tilt [2]*value) *value {
	return motion[1].mul(tilt[0]).add(motion[2].mul(tilt[1])).add(motion[0])
}

// triangular numbers the pairs with j < i.
func triangular(i, j int) int { return i*(i-1)/2 + j }

func storeContacts(d *declarations) *kernel {
	k := d.kernel("StoreContacts", "ContactBatch", "writes gaps and impulses back to the manifolds for the next tick, leaving out blows.")
	manifold := k.record("manifolds", "Manifold", "Record")
	gaps, impulses := make([]*value, points), make([]*value, points)
	for i := range points {
		gaps[i], impulses[i] = k.load("Points[%d].Gap", i), k.load("Points[%d].Impulse", i)
	}
	most := sum(manifold.read("Impulses")...).mul(k.tuning("LoadGrowth")).add(k.load("Points[0].Mass").mul(k.tuning("LoadOnset")))
	kept := shrink(sum(impulses...), most)
	for i := range impulses {
		impulses[i] = impulses[i].mul(kept)
	}
	manifold.write("Gaps", gaps...)
	manifold.write("Impulses", impulses...)
	friction := vector(k.loadAll("FrictionImpulses")).scale(kept)
	slide := combine(vectors(k.loadAll("Frame")), friction[:2]...)
	manifold.write("Slide", slide[0], slide[1], slide[2], friction[2])
	return k
}
