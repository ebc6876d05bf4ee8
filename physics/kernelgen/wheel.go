package main

import "slices"

// A wheel's rows.
const (
	suspension = iota
	rolling
	sideways
)

func wheelKernels(d *declarations) []*kernel {
	return []*kernel{prepareWheels(d, false), solveWheels(d, false), prepareWheels(d, true), solveWheels(d, true)}
}

func prepareWheels(d *declarations, static bool) *kernel {
	p := d.pair("PrepareWheels", "WheelBatch", "fills batches from their wheels and applies the springs' and the drive's impulses.", static)
	wheel := p.coldRecord("wheels", "Wheel", "Record")
	step := p.tuning("Substep")
	ground, heading := wheel.read("Normal", "Gap"), wheel.read("Heading", "Drive")
	normal := vector(ground)
	side := normal.cross(vector(heading))
	side = side.scale(side.length().inverse())
	directions := [3]vector{normal, side.cross(normal), side}
	p.store("Directions", slices.Concat(directions[0][:], directions[1][:], directions[2][:])...)

	touch, tyre := wheel.read("Arm", "Travel"), wheel.read("TyreArm", "Grip")
	p.store("Gap", ground[3])
	p.store("Travel", touch[3])
	p.store("Grip", tyre[3])
	response := p.storeWheelRows(directions, p.arms(vector(touch), wheel), p.arms(vector(tyre), wheel))

	// The spring is implicit, so no stiffness is too much: over a substep h at the new speed v it gives the impulse
	// h·k·compression - h·(c + h·k)·v.
	settings := wheel.read("Stiffness", "Skew")
	spring := settings[0].mul(step)
	damper := settings[1].add(spring).mul(step)
	p.store("Spring", spring)
	p.store("Damper", damper)
	p.store("Softness", damper.mul(response).add(p.number(1)).inverse())
	drive, brake := heading[3].mul(step), settings[2].mul(step)
	p.store("Speed", settings[3])
	p.store("Gain", settings[4])
	p.store("Skew", settings[5])
	p.store("LeastPush", drive.sub(brake))
	p.store("MostPush", drive.add(brake))

	// What the spring gives at rest is the best guess that needs no memory.
	load := spring.mul(touch[3].sub(ground[3]))
	impulses := vector{load, drive.within(load.mul(tyre[3])), p.number(0)}
	p.store("Impulses", impulses[:]...)
	p.pushWheel(p.twists("Velocity"), impulses[:sideways])
	return p.kernel
}

// storeWheelRows returns the suspension's response to a unit push.
func (p *pair) storeWheelRows(directions [3]vector, touchArms, tyreArms []vector) *value {
	masses := p.masses()
	for side, name := range p.sides {
		p.store(name+".InverseMass", masses[side].inverse)
	}
	var rows [3]row
	var responses vector
	for i, arms := range [][]vector{touchArms, tyreArms, tyreArms} {
		rows[i] = pushRow(masses, arms, directions[i])
		for side, name := range p.sides {
			p.store(at(name+".Torques", i), rows[i].torques[side][:]...)
			p.store(at(name+".Turns", i), rows[i].turns[side][:]...)
		}
		responses[i] = rows[i].response(masses)
		p.store(at("Masses", i), responses[i].inverse())
		for j := range i {
			p.store(at("Coupling", triangular(i, j)), rows[i].coupling(rows[j]))
		}
	}
	return responses[suspension]
}

func solveWheels(d *declarations, static bool) *kernel {
	p := d.pair("SolveWheels", "WheelBatch", "solves each wheel's suspension and then its tyre.", static)
	moved := p.alongRows(p.twists("Moved"))
	velocities := p.twists("Velocity")
	speeds := p.alongRows(velocities)
	before := vector(p.loadAll("Impulses"))
	// The last pass's load will do for this, and lets the division start early.
	firmness := p.firmness(before[suspension].max(p.number(0)), speeds[rolling])
	aim := p.load("Speed")
	speeds[rolling] = speeds[rolling].sub(aim).add(speeds[sideways].mul(p.load("Skew")))
	p.store("Speed", aim.add(p.load("Gain"))) // one pass comes before the substeps, and one in each
	load := p.solveSuspension(p.load("Gap").add(moved[suspension]), speeds[suspension], before[suspension])
	lift, limit := load.sub(before[suspension]), load.mul(p.load("Grip"))

	wanted := func(i int, changes ...*value) *value {
		speed := speeds[i].add(moved[i].times(p.tuned("TyreRecovery") / p.tuned("Substep")).within(p.tuning("MaxTyreRecovery")))
		for j, change := range changes {
			speed = speed.add(p.load("Coupling[%d]", triangular(i, j)).mul(change))
		}
		return before[i].sub(speed.mul(p.load("Masses[%d]", i)))
	}
	// Each direction is cut to the limit before both are cut to the circle. Otherwise the impulse that would stop a
	// sideways skid at once dwarfs the other, and a skidding tyre neither drives nor brakes.
	along := wanted(rolling, lift).max(p.load("LeastPush")).min(p.load("MostPush")).within(limit)
	across := wanted(sideways, lift, along.sub(before[rolling])).mul(firmness).within(limit)
	scale := shrink(hypot(along, across), limit)
	after := vector{load, along.mul(scale), across.mul(scale)}
	changes := []*value{lift, after[rolling].sub(before[rolling]), after[sideways].sub(before[sideways])}
	p.store("Impulses", after[:]...)
	p.pushWheel(velocities, changes)
	return p.kernel
}

// firmness returns the share of a rigid tyre's sideways impulse that a rolling one gives. It slips sideways at its rolling
// speed times impulse / (load · CorneringStiffness), so at a standstill it is rigid.
func (p *pair) firmness(load, speed *value) *value {
	give := speed.abs().mul(p.load("Masses[%d]", sideways)).times(1 / p.tuned("CorneringStiffness"))
	return load.div(load.add(give).max(p.tuning("Stillness")))
}

// solveSuspension returns the greater of the spring's impulse and that of the stop at the end of its travel.
func (p *pair) solveSuspension(gap, speed, before *value) *value {
	spring := p.load("Spring").mul(p.load("Travel").sub(gap)).sub(p.load("Damper").mul(speed))
	spring = before.add(spring.sub(before).mul(p.load("Softness")))
	allowed := gap.times(1 / p.tuned("Substep"))
	allowed = allowed.max(allowed.mul(p.tuning("BumpRecovery"))).max(p.number(-p.tuned("MaxBumpRecovery")))
	stop := before.sub(speed.add(allowed).mul(p.load("Masses[%d]", suspension)))
	stop = stop.min(p.load("Masses[%d]", suspension).times(p.tuned("MaxBumpAcceleration") * p.tuned("Substep")))
	return spring.max(stop).max(p.number(0))
}

// alongRows returns A's motion against B's along each row.
func (p *pair) alongRows(twists []twist) vector {
	linear := twists[0].linear
	if !p.static() {
		linear = linear.sub(twists[1].linear)
	}
	return each(func(i int) *value {
		result := linear.dot(vector(p.loadAll("Directions[%d]", i))).add(twists[0].angular.dot(vector(p.loadAll("SideA.Torques[%d]", i))))
		if !p.static() {
			result = result.sub(twists[1].angular.dot(vector(p.loadAll("SideB.Torques[%d]", i))))
		}
		return result
	})
}

func (p *pair) pushWheel(velocities []twist, impulses []*value) {
	force := combine(vectors(p.loadAll("Directions")), impulses...)
	for side, name := range p.sides {
		turn := combine(vectors(p.loadAll("%s.Turns", name)), impulses...)
		p.changeVelocity(side, velocities[side], twist{force.scale(p.load("%s.InverseMass", name)), turn})
	}
}
