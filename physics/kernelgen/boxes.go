package main

import "slices"

// This is the common case of collide.Boxes, operation for operation, and a test there holds the two to the same bits.

const noScore = -1e18

// A box is a body's size and axes.
type box struct {
	half vector
	axes [3]vector
}

// A face is a direction that might separate two boxes.
type face struct {
	axis      vector
	gap, rate *value // between the boxes' shadows on it, and how much the motion widens that
}

func boxKernels(d *declarations) []*kernel {
	k := d.kernel("TestBoxes", "BoxBatch", "tests pairs of boxes on the axes of their faces, and lays those that graze over each other.")
	a, centerA, velocityA, swingA := readBox(k.record("bodies", "Body", "A"))
	b, centerB, velocityB, swingB := readBox(k.record("bodies", "Body", "B"))
	offset, motion := centerA.sub(centerB), velocityA.sub(velocityB).scale(k.tuning("Tick"))
	margin := k.tuning("Margin").add(swingA).add(swingB)

	clearance, widest := k.number(noScore), k.number(noScore)
	best, grazed, closing := k.number(noScore), k.number(-1), k.number(0)
	for i, f := range faces(a, b, offset, motion) {
		closes := f.rate.min(k.number(0))
		least := f.gap.add(closes)
		clearance, widest = f.gap.max(clearance), least.max(widest)
		score := least.add(closes.times(k.tuned("Foresight") - 1)).add(f.axis[1].abs().times(2 * k.tuned("Slop")))
		score = least.exceeds(k.number(-k.tuned("Slop"))).pick(score, k.number(noScore))
		better := score.exceeds(best.add(k.tuning("Skin")))
		best, grazed, closing = better.pick(score, best), better.pick(k.number(float64(i)), grazed), better.pick(closes, closing)
	}
	slack := widest.exceeds(margin).pick(clearance.sub(k.tuning("Margin")), k.number(0)).max(a.reuse().min(b.reuse()))
	k.record("tests", "BoxTest", "Test").write("Apart", slices.Concat(
		[]*value{widest.sub(margin), slack, grazed.add(k.number(1))}, overlay(a, b, offset, grazed), []*value{margin.sub(closing)},
	)...)
	return []*kernel{k}
}

// readBox also returns how far the body's spin moves its corners in a tick.
func readBox(body *record) (b box, center, velocity vector, swing *value) {
	shape, rates := vectors(body.read("Box")), vectors(body.read("Velocity", "Spin"))
	swing = rates[1].length().mul(body.k.tuning("Tick")).mul(body.read("Radius")[0])
	return box{shape[0], [3]vector(shape[1:])}, shape[4], rates[0], swing
}

// reuse returns how far a box may move before its contact points are found again.
func (b box) reuse() *value {
	k := b.half[0].k
	return b.half[0].min(b.half[1]).min(b.half[2]).mul(k.tuning("Reuse")).min(k.tuning("Slop"))
}

// faces returns B's, then A's.
func faces(a, b box, offset, motion vector) (all []face) {
	along := func(axis vector, half *value, cosines, otherHalf vector) face {
		distance := offset.dot(axis)
		return face{axis, distance.abs().sub(half.add(cosines.abs().dot(otherHalf))), motion.dot(axis).mul(sign(distance))}
	}
	var cosines [3]vector
	for j, axis := range b.axes {
		cosines[j] = within(a.axes, axis)
		all = append(all, along(axis, b.half[j], cosines[j], a.half))
	}
	for i, axis := range a.axes {
		all = append(all, along(axis, a.half[i], vector{cosines[0][i], cosines[1][i], cosines[2][i]}, b.half))
	}
	return all
}

// overlay returns the words of a layout.Overlay up to its Margin, given the number of a face.
func overlay(a, b box, offset vector, number *value) []*value {
	k := number.k
	ofA, zero := number.exceeds(k.number(2.5)), k.number(0)
	number = ofA.pick(number.sub(k.number(3)), number)
	between := ofA.pickVector(offset.neg(), offset)
	reference := ofA.pickBox(a, b).endingWith(number.exceeds(k.number(0.5)), number.exceeds(k.number(1.5)))
	frame := reference.axes
	frame[2] = frame[2].scale(sign(frame[2].dot(between)))

	incident := ofA.pickBox(b, a)
	for i, axis := range incident.axes {
		incident.axes[i] = within(frame, axis)
	}
	words := incident.lowestFace(within(frame, between))
	origin, normal := ofA.pickVector(vector{zero, zero, zero}, offset), ofA.pickVector(frame[2].neg(), frame[2])
	return slices.Concat(words, frame[0][:], frame[1][:], frame[2][:], reference.half[:], origin[:], normal[:], offset[:])
}

// lowestFace returns the corners of the face that looks most nearly down the last coordinate.
func (b box) lowestFace(center vector) []*value {
	steep := vector{b.axes[0][2], b.axes[1][2], b.axes[2][2]}.abs()
	b = b.endingWith(steep[1].exceeds(steep[0]), steep[2].exceeds(steep[1].max(steep[0])))
	middle := center.add(b.axes[2].scale(b.half[2].mul(sign(b.axes[2][2]).neg())))
	u, v := b.axes[0].scale(b.half[0]), b.axes[1].scale(b.half[1])
	ahead, behind := middle.add(u), middle.sub(u)
	var words []*value
	for _, corner := range []vector{ahead.add(v), behind.add(v), behind.sub(v), ahead.sub(v)} {
		words = append(words, corner[:]...)
	}
	return words
}

// endingWith rotates the order of a box's axes so that it ends with the third or the second, or else with the first.
func (b box) endingWith(second, third *value) (turned box) {
	for i := range 3 {
		next, last := (i+1)%3, (i+2)%3
		turned.half[i] = third.pick(b.half[i], second.pick(b.half[last], b.half[next]))
		turned.axes[i] = third.pickVector(b.axes[i], second.pickVector(b.axes[last], b.axes[next]))
	}
	return turned
}

func (a *value) pickBox(yes, no box) (b box) {
	for i := range b.axes {
		b.axes[i] = a.pickVector(yes.axes[i], no.axes[i])
	}
	b.half = a.pickVector(yes.half, no.half)
	return b
}

// within maps a direction into some axes.
func within(axes [3]vector, direction vector) vector {
	return each(func(i int) *value { return axes[i].dot(direction) })
}
