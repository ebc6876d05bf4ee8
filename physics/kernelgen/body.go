package main

import "slices"

func bodyKernels(d *declarations) []*kernel {
	return []*kernel{derive(d), begin(d), integrate(d), repeatImpulses(d), advance(d)}
}

func derive(d *declarations) *kernel {
	k := d.kernel("Derive", "BodyBatch", "works out each body's axes, reach and bounds from its pose and velocity.")
	body := k.coldRecord("bodies", "Body", "Body")
	q := body.read("Rotation")
	twice := func(i, j int) *value { return q[i].add(q[i]).mul(q[j]) }
	axes := make([]vector, 3)
	for i := range axes {
		next, last := (i+1)%3, (i+2)%3
		axes[i][i] = k.number(1).sub(twice(next, next).add(twice(last, last)))
		axes[i][next] = twice(i, next).add(twice(last, 3))
		axes[i][last] = twice(i, last).sub(twice(next, 3))
	}
	body.write("Box.Axes", slices.Concat(axes[0][:], axes[1][:], axes[2][:])...)

	size := body.read("Extent", "Radius")
	extent := combine([]vector{axes[0].abs(), axes[1].abs(), axes[2].abs()}, size[:3]...)
	rates := vectors(body.read("Velocity", "Spin"))
	motion := rates[0].scale(k.tuning("Tick"))
	swing := rates[1].length().mul(k.tuning("Tick")).mul(size[3])
	margin := swing.add(k.tuning("Margin"))
	extent = extent.add(vector{margin, margin, margin})
	center := vector(body.read("Box.Center"))
	low := each(func(i int) *value { return center[i].sub(extent[i]).add(motion[i].min(k.number(0))) })
	high := each(func(i int) *value { return center[i].add(extent[i]).add(motion[i].max(k.number(0))) })
	body.write("Reach", slices.Concat([]*value{motion.length().add(swing)}, low[:], high[:])...)
	return k
}

func begin(d *declarations) *kernel {
	k := d.kernel("Begin", "BodyBatch", "fills in each body's motion for a new tick, with one substep of gravity.")
	body, motion := k.coldRecord("bodies", "Body", "Body"), k.coldRecord("motions", "Motion", "Motion")
	zero := k.number(0)
	rates := vectors(body.read("Velocity", "Spin"))
	motion.writeTwist("Previous", twist{rates[0], rates[1]})
	fall := vector(body.read("Gravity")).scale(k.tuning("Substep"))
	motion.writeTwist("Velocity", twist{rates[0].add(fall), rates[1]})
	motion.writeTwist("Moved", twist{vector{zero, zero, zero}, vector{zero, zero, zero}})

	mass := body.read("InverseMass", "InverseInertia")
	axes := vectors(body.read("Box.Axes"))
	words := []*value{mass[0]}
	for i := range 3 {
		row := symmetric(mass[1:]).apply(vector{axes[0][i], axes[1][i], axes[2][i]})
		for j := i; j < 3; j++ {
			words = append(words, row.dot(vector{axes[0][j], axes[1][j], axes[2][j]}))
		}
	}
	motion.write("InverseMass", append(words, zero)...)
	return k
}

func integrate(d *declarations) *kernel {
	k := d.kernel("Integrate", "Motion", "moves each body by one substep.")
	k.store("Moved", k.load("Moved").add(k.load("Velocity").mul(k.tuning("Substep"))))
	return k
}

// Masses and contact geometry are fixed for a tick. So applying gravity and every constraint's accumulated impulse once
// more, which warm starts a substep, changes a velocity by just as much as the whole of the last substep did. That takes
// one subtraction for each body instead of a pass over the constraints.
func repeatImpulses(d *declarations) *kernel {
	k := d.kernel("RepeatImpulses", "Motion", "starts a substep by giving each body the last one's impulses again.")
	velocity := k.load("Velocity")
	next := velocity.add(velocity.sub(k.load("Previous")))
	k.store("Previous", velocity)
	k.store("Velocity", next)
	return k
}

func advance(d *declarations) *kernel {
	k := d.kernel("Advance", "BodyBatch", "ends a tick by giving each body its new pose and velocity.")
	body, motion := k.coldRecord("bodies", "Body", "Body"), k.coldRecord("motions", "Motion", "Motion")
	moved := motion.readTwist("Moved")
	moved = twist{limitRate(moved.linear, k.tuning("MaxShift")), limitRate(moved.angular, k.tuning("MaxTurn"))}
	angleSquared := moved.angular.dot(moved.angular)
	travelled := moved.linear.length().add(angleSquared.sqrt().mul(body.read("Radius")[0]))
	center := vector(body.read("Box.Center")).add(moved.linear)

	// The turn is the quaternion (axis·tan(angle/2), 1), with two terms of the tangent's series.
	turn := moved.angular.scale(angleSquared.times(1.0 / 24).add(k.number(0.5)))
	q := body.read("Rotation")
	xyz := vector(q).add(turn.scale(q[3]).add(turn.cross(vector(q))))
	w := q[3].sub(turn.dot(vector(q)))
	length := xyz.dot(xyz).add(w.mul(w)).sqrt()
	xyz = each(func(i int) *value { return xyz[i].div(length) })
	body.write("Box.Center", slices.Concat(center[:], xyz[:], []*value{w.div(length)})...)

	rates := motion.readTwist("Velocity")
	velocity, spin := limitRate(rates.linear, k.tuning("MaxSpeed")), limitRate(rates.angular, k.tuning("MaxSpin"))
	body.write("Velocity", slices.Concat(velocity[:], spin[:], []*value{travelled})...)
	return k
}

// limitRate also turns a NaN into zero, and then has to limit the other components one by one.
func limitRate(rate vector, most *value) vector {
	k := most.k
	rate = rate.scale(shrink(rate.length(), most))
	return each(func(i int) *value {
		return rate[i].abs().exceeds(k.tuning("Stillness")).pick(rate[i].within(most), k.number(0))
	})
}
