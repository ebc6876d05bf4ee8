package collide

import (
	"math/rand/v2"
	"testing"

	"github.com/wayfare/wayfare/physics/internal/geom"
)

const trials = 2000

type shapes struct{ *rand.Rand }

func newShapes() shapes { return shapes{rand.New(rand.NewPCG(1, 1))} }

func (s shapes) point(limit float32) geom.Vec3 {
	return geom.V(2*s.Float32()-1, 2*s.Float32()-1, 2*s.Float32()-1).Scale(limit)
}

func (s shapes) box() geom.Box {
	turn := geom.AxisAngle(s.point(1).Normalized(), 6*s.Float32())
	return geom.Box{Half: geom.Magnitudes(s.point(1)).Add(geom.V(0.05, 0.05, 0.05)), Axes: geom.AxesOf(turn), Center: s.point(1)}
}

func (s shapes) capsule() geom.Capsule {
	return geom.Capsule{A: s.point(2), B: s.point(2), Radius: 0.3}
}

func distanceToBox(p geom.Vec3, box *geom.Box) float32 {
	return beyond(box.Axes.In(p.Sub(box.Center)), box.Half).Length()
}

func distanceToAxis(p geom.Vec3, c *geom.Capsule) float32 {
	axis := c.B.Sub(c.A)
	return c.A.AddScaled(axis, geom.Clamp(p.Sub(c.A).Dot(axis)/axis.LengthSquared(), 0, 1)).Sub(p).Length()
}

// leastOver samples a triangle finely.
func leastOver(t *geom.Triangle, measure func(geom.Vec3) float32) float32 {
	const steps = 80
	least := float32(geom.Huge)
	for i := range steps + 1 {
		for j := range steps + 1 - i {
			least = min(least, measure(t[0].AddScaled(t[1].Sub(t[0]), float32(i)/steps).AddScaled(t[2].Sub(t[0]), float32(j)/steps)))
		}
	}
	return least
}

func expectNear(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(geom.Abs(got-want) <= tolerance) {
		t.Fatalf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func TestCapsuleBoxMatchesSamplingTheAxis(t *testing.T) {
	s := newShapes()
	for range trials {
		box, capsule := s.box(), s.capsule()
		near := CapsuleBox(&capsule, &box)
		least := float32(geom.Huge)
		for i := range 1001 {
			least = min(least, distanceToBox(capsule.A.Lerp(capsule.B, float32(i)/1000), &box))
		}
		expectNear(t, "distance", max(near.Gap+capsule.Radius, 0), least, 0.004)
		shift := near.Normal.Scale(-near.Gap)
		capsule.A, capsule.B = capsule.A.Add(shift), capsule.B.Add(shift)
		expectNear(t, "gap after moving by it", CapsuleBox(&capsule, &box).Gap, 0, 1e-3)
	}
}

func TestCapsuleTriangleMatchesSamplingTheTriangle(t *testing.T) {
	s := newShapes()
	for range trials {
		triangle, capsule := geom.Triangle{s.point(1), s.point(1), s.point(1)}, s.capsule()
		least := leastOver(&triangle, func(p geom.Vec3) float32 { return distanceToAxis(p, &capsule) })
		expectNear(t, "distance", max(CapsuleTriangle(&capsule, &triangle).Gap+capsule.Radius, 0), least, 0.02)
	}
}

func TestDropsAgreeWithSweeps(t *testing.T) {
	s, rests := newShapes(), 0
	for range trials {
		center := geom.Flat(s.point(1)).Add(geom.V(0, 4, 0))
		ball, down := geom.Capsule{A: center, B: center, Radius: 0.3}, geom.V(0, -8, 0)
		compare := func(rest Rest, rested bool, impact Impact, hit bool) {
			if hit && impact.Normal.Y < 0.05 {
				return // a graze is a matter of rounding
			}
			if rested != hit {
				t.Fatalf("drop: %v %+v; sweep: %v %+v", rested, rest, hit, impact)
			}
			if rests++; hit {
				expectNear(t, "height", rest.Height, 4-8*impact.Fraction, 0.002)
				expectNear(t, "distance between the points", rest.Point.Sub(impact.Point).Length(), 0, 0.005)
			}
		}
		box, triangle := s.box(), geom.Triangle{s.point(1), s.point(1), s.point(1)}
		if triangle.Normal().Y < 0 {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
		rest, rested := DropOnBox(center, ball.Radius, 8, &box)
		impact, hit := SweepCapsuleBox(&ball, down, &box)
		compare(rest, rested, impact, hit)
		rest, rested = DropOnTriangle(center, ball.Radius, -4, &triangle)
		impact, hit = SweepCapsuleTriangle(&ball, down, &triangle)
		compare(rest, rested, impact, hit)
	}
	if rests < trials {
		t.Errorf("only %d drops were compared", rests)
	}
}

func TestOverlappingBoxesGetAPatchAndAWayOut(t *testing.T) {
	s := newShapes()
	for range 10 * trials {
		a, b := s.box(), s.box()
		near := BoxBox(&a, &b)
		if near.Gap > 0 {
			continue
		}
		// Back out until only a centimetre is left, as in a resting contact.
		a.Center = a.Center.AddScaled(near.Normal, -near.Gap-0.01)
		expectNear(t, "gap", BoxBox(&a, &b).Gap, -0.01, 1e-4)
		var patch Patch
		if Boxes(&a, &b, geom.Vec3{}, 0.02, &patch); patch.Count == 0 {
			t.Fatalf("no patch between %+v and %+v", a, b)
		}
		deepest := patch.deepest()
		expectNear(t, "deepest gap", deepest.Gap, -0.01, 0.015)
		point := a.Center.Add(deepest.Arm)
		expectNear(t, "distance from the boxes", distanceToBox(point, &a)+distanceToBox(point, &b), 0, 0.03)
	}
}

func TestAPatchIsFoundForEveryImpactWithinTheTick(t *testing.T) {
	s := newShapes()
	for range 10 * trials {
		a, b, motion := s.box(), s.box(), s.point(3)
		a.Center = a.Center.Sub(motion)
		impact, hit := SweepBoxBox(&a, motion, &b)
		if !hit || impact.Fraction == 0 || (1-impact.Fraction)*-motion.Dot(impact.Normal) < 0.05 {
			continue
		}
		var patch Patch
		if Boxes(&a, &b, motion, 0.02, &patch); patch.Count == 0 {
			t.Fatalf("no patch between %+v and %+v", a, b)
		}
		if end := patch.deepest().Gap + motion.Dot(patch.Normal); end > 0 {
			t.Fatalf("the patch between %+v and %+v would not stop it: %v", a, b, end)
		}
	}
}
