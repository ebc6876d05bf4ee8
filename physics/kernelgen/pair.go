package main

// A pair is the two bodies of a constraint. Each constraint kernel comes in two forms: where B is static it has only
// side 0, and does about half the work.
type pair struct {
	*kernel
	sides   []string
	motions []*record
}

func (d *declarations) pair(name, batch, doc string, static bool) *pair {
	p := &pair{sides: []string{"SideA", "SideB"}}
	if static {
		name, doc, p.sides = name+"Static", doc+" Every B must be static.", p.sides[:1]
	}
	p.kernel = d.kernel(name, batch, doc)
	for _, indices := range []string{"A", "B"}[:len(p.sides)] {
		p.motions = append(p.motions, p.record("motions", "Motion", indices))
	}
	return p
}

func (p *pair) static() bool { return len(p.sides) == 1 }

// twists reads a row of each body's motion.
func (p *pair) twists(row string) []twist {
	var twists []twist
	for _, motion := range p.motions {
		twists = append(twists, motion.readTwist(row))
	}
	return twists
}

// changeVelocity adds a change to A's velocity, or takes it from B's.
func (p *pair) changeVelocity(side int, velocity, change twist) {
	if side == 0 {
		p.motions[0].writeTwist("Velocity", twist{velocity.linear.add(change.linear), velocity.angular.add(change.angular)})
		return
	}
	target := p.record("motions", "Motion", "WriteB")
	target.writeTwist("Velocity", twist{velocity.linear.sub(change.linear), velocity.angular.sub(change.angular)})
}

// A mass is how a body answers a push.
type mass struct {
	inverse *value
	inertia symmetric
}

func (p *pair) masses() []mass {
	var masses []mass
	for _, motion := range p.motions {
		words := motion.read("InverseMass", "InverseInertia")
		masses = append(masses, mass{words[0], symmetric(words[1:])})
	}
	return masses
}

// arms returns the arm from each body's centre to a point, given A's.
func (p *pair) arms(fromA vector, source *record) []vector {
	if p.static() {
		return []vector{fromA}
	}
	return []vector{fromA, fromA.add(vector(source.read("Offset")))}
}

// A row is one direction in which a constraint can push: for each body, the torque of a unit push and the spin it gives.
type row struct{ torques, turns []vector }

func newRow(masses []mass, torque func(side int) vector) row {
	var r row
	for side, m := range masses {
		r.torques = append(r.torques, torque(side))
		r.turns = append(r.turns, m.inertia.apply(r.torques[side]))
	}
	return r
}

func pushRow(masses []mass, arms []vector, direction vector) row {
	return newRow(masses, func(side int) vector { return arms[side].cross(direction) })
}

// coupling returns how much a unit push on one row speeds up another, through spin alone. Rows of one constraint are
// perpendicular, so that is all of it, except between a pushing row and itself.
func (r row) coupling(other row) *value {
	terms := make([]*value, len(r.torques))
	for side := range terms {
		terms[side] = r.torques[side].dot(other.turns[side])
	}
	return sum(terms...)
}

// response returns how much a unit push on a pushing row speeds up that row.
func (r row) response(masses []mass) *value {
	terms := []*value{r.coupling(r)}
	for _, m := range masses {
		terms = append(terms, m.inverse)
	}
	return sum(terms...)
}
