package collide

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/kernel"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

func TestTheBoxKernelAgreesWithBoxesToTheBit(t *testing.T) {
	s := newShapes()
	var apart, grazing int
	for trial := range 5 * trials {
		bodies := []layout.Body{{}, s.body(), s.body()}
		a, b := &bodies[1], &bodies[2]
		if trial%4 == 0 {
			a.Box.Axes = b.Box.Axes
		}
		near := BoxBox(&a.Box, &b.Box)
		a.Box.Center = a.Box.Center.AddScaled(near.Normal, s.Float32()/10-0.01-near.Gap)
		var tests [2]layout.BoxTest
		kernel.TestBoxes([]layout.BoxBatch{{Count: 1, A: layout.Indices{1}, B: layout.Indices{2}, Test: layout.Indices{1}}}, bodies, tests[:])

		var got, want Patch
		swing := func(b *layout.Body) float32 { return geom.Mul(geom.Mul(b.Spin.Length(), tuning.Tick), b.Radius) }
		Boxes(&a.Box, &b.Box, a.Velocity.Sub(b.Velocity).Scale(tuning.Tick), tuning.Margin+swing(a)+swing(b), &want)
		test := &tests[1]
		if most := max(BoxBox(&a.Box, &b.Box).Gap-tuning.Margin, tuning.Slop); test.Slack <= 0 || test.Slack > most {
			t.Fatalf("%+v and %+v have a slack of %v, want at most %v", a, b, test.Slack, most)
		}
		switch {
		case test.Apart > 0:
			apart++
		case test.Grazes > 0:
			grazing++
			new(Clipper).Clip(&test.Overlay, &got)
		default:
			continue
		}
		if !slices.Equal(got.Points[:got.Count], want.Points[:want.Count]) || got.Count > 0 && (got.Normal != want.Normal || got.Offset != want.Offset) {
			t.Fatalf("between %+v and %+v the kernel gives %+v, want %+v", a, b, got, want)
		}
	}
	if apart < trials/2 || grazing < trials/2 {
		t.Errorf("only %d were apart and %d grazing", apart, grazing)
	}
}

func (s shapes) body() layout.Body {
	box := s.box()
	return layout.Body{Box: box, Radius: box.Half.Length(), Velocity: s.point(1), Spin: s.point(0.3)}
}

func TestAFaceIsCutToTheOneUnderIt(t *testing.T) {
	const hair = tuning.Skin / 2
	for name, c := range map[string]struct{ face, want [][2]float32 }{
		"flush":     {square(0, 1+hair), square(0, 1+hair)},
		"larger":    {square(0, 4), square(0, 1)},
		"half over": {square(1, 0.5), [][2]float32{{1, 0.5}, {0.5, 0.5}, {0.5, -0.5}, {1, -0.5}}},
		"on a rim":  {[][2]float32{{2, 0}, {1, 0.5}, {0, 0}, {1, -0.5}}, [][2]float32{{1, 0.5}, {0, 0}, {1, -0.5}}},
		"beside":    {square(3, 1), nil},
	} {
		o := layout.Overlay{Frame: geom.Axes{{X: 1}, {Y: 1}, {Z: 1}}, Half: [3]float32{1, 1, 0}, Normal: geom.Vec3{Z: 1}}
		for i, corner := range c.face {
			o.Corners[i] = [3]float32{corner[0], corner[1]}
		}
		var patch Patch
		new(Clipper).Clip(&o, &patch)
		got := map[[2]float32]bool{}
		for _, point := range patch.Points[:patch.Count] {
			got[[2]float32{point.Arm.X, point.Arm.Y}] = true
		}
		if len(got) != len(c.want) || slices.ContainsFunc(c.want, func(corner [2]float32) bool { return !got[corner] }) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func square(x, half float32) [][2]float32 {
	return [][2]float32{{x + half, half}, {x - half, half}, {x - half, -half}, {x + half, -half}}
}
