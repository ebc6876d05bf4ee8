package ground

import "github.com/wayfare/wayfare/physics"

// bend returns the curve from one point to the next: a cubic that leaves and arrives along their headings.
func bend(points []physics.Vec3, i int) []physics.Vec3 {
	const step, fewest, most = 2, 4, 48
	from, to := points[i], points[i+1]
	length := run(from, to)
	leaving, arriving := heading(points, i, length), heading(points, i+1, length)
	count := int(clamp(length/step, fewest, most))
	steps := make([]physics.Vec3, count+1)
	for n := range count {
		t := float32(n) / float32(count)
		both := mul(t, 1-t)
		steps[n] = from.Add(to.Sub(from).Scale(1 - fade(t))).Add(leaving.Scale(mul(both, 1-t))).Sub(arriving.Scale(mul(both, t)))
		steps[n].Y = clamp(steps[n].Y, min(from.Y, to.Y), max(from.Y, to.Y))
	}
	steps[count] = to
	return steps
}

func run(from, to physics.Vec3) float32 { return max(hypot(to.X-from.X, to.Z-from.Z), 1e-3) }

// heading returns the curve's velocity at a point, for a bend of some length.
func heading(points []physics.Vec3, i int, length float32) physics.Vec3 {
	last := len(points) - 1
	before, after := i-1, i+1
	if (i == 0 || i == last) && last > 2 && points[0] == points[last] {
		before, after = last-1, 1
	}
	switch {
	case before < 0:
		return points[1].Sub(points[0])
	case after > last:
		return points[last].Sub(points[last-1])
	}
	runIn, runOut := run(points[before], points[i]), run(points[i], points[after])
	in, out := points[i].Sub(points[before]).Scale(1/runIn), points[after].Sub(points[i]).Scale(1/runOut)
	along := in.Add(out)
	// A long straight beside a short one would swing wide if it turned over its whole length.
	along = along.Scale(min(length, mul(min(runIn, runOut), 2)) / max(hypot(along.X, along.Z), 1e-3))
	// The harmonic mean of the grades, and none at a top or a dip, does not overshoot.
	along.Y = 0
	if product := mul(in.Y, out.Y); product > 0 {
		along.Y = mul(mul(product, 2)/(in.Y+out.Y), hypot(along.X, along.Z))
	}
	return along
}

// A stretch is the curve between two points of a road or a river.
type stretch struct {
	extent
	owner int // which road or river
	top   float32
	steps []physics.Vec3
}

func appendStretches(stretches []stretch, owner int, points []physics.Vec3) []stretch {
	for i := range len(points) - 1 {
		s := stretch{around(points[i].X, points[i].Z, 0), owner, max(points[i].Y, points[i+1].Y), bend(points, i)}
		for _, step := range s.steps {
			s.extent = s.with(step.X, step.Z)
		}
		stretches = append(stretches, s)
	}
	return stretches
}

// A segment is one straight step of a curve.
type segment struct {
	reach       extent
	owner       int
	from, along physics.Vec3
	perSquare   float32
}

// segmentsNear returns those that reach an extent, in order.
func segmentsNear(stretches []stretch, e extent, reachOf func(owner int) float32) (near []segment) {
	for i := range stretches {
		s := &stretches[i]
		reach := reachOf(s.owner)
		if !s.grown(reach).overlaps(e) {
			continue
		}
		for n, to := range s.steps[1:] {
			from := s.steps[n]
			if bounds := around(from.X, from.Z, 0).with(to.X, to.Z).grown(reach); bounds.overlaps(e) {
				near = append(near, segment{bounds, s.owner, from, to.Sub(from), 1 / mul(run(from, to), run(from, to))})
			}
		}
	}
	return near
}

// nearest returns how far a place is from the segment, seen from above, and the segment's height there.
func (s *segment) nearest(x, z float32) (distance, height float32) {
	x, z = x-s.from.X, z-s.from.Z
	t := clamp(mul(mul(x, s.along.X)+mul(z, s.along.Z), s.perSquare), 0, 1)
	return hypot(x-mul(s.along.X, t), z-mul(s.along.Z, t)), s.from.Y + mul(s.along.Y, t)
}
