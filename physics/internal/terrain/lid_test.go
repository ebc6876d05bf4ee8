package terrain

import (
	"math/rand/v2"
	"testing"

	"github.com/wayfare/wayfare/physics/internal/geom"
)

func TestALidLiesOnTheHighestSampleAndBoundsEveryDirection(t *testing.T) {
	const samples, rounding = 70, 1e-4
	random := rand.New(rand.NewPCG(1, 1))
	heights := make([]float32, samples*samples)
	for i := range heights {
		heights[i] = random.Float32()
	}
	field := Flat(samples, samples, 0.7).Patched(0, 0, samples, heights)
	upward := func() geom.Vec3 { return geom.V(2*random.Float32()-1, 1, 2*random.Float32()-1).Normalized() }
	for range 2000 {
		x, z := random.IntN(samples-6), random.IntN(samples-6)
		span, origin := Span{x, z, x + random.IntN(6), z + random.IntN(6)}, field.Vertex(x, z).Add(upward())
		own, other := upward(), upward()
		lid := field.Lid(span, own)
		if got, want := lid.Reach(origin, own), farthest(field, span, origin, own); geom.Abs(got-want) > rounding {
			t.Fatalf("%v reaches %v along its own normal, want %v", span, got, want)
		}
		if got, least := lid.Reach(origin, other), farthest(field, span, origin, other); got < least-rounding {
			t.Fatalf("%v reaches %v along another normal, but a sample reaches %v", span, got, least)
		}
	}
}

func farthest(field *Field, span Span, origin, normal geom.Vec3) float32 {
	reach := float32(-geom.Huge)
	for z := span.Z0; z <= span.Z1+1; z++ {
		for x := span.X0; x <= span.X1+1; x++ {
			reach = max(reach, field.Vertex(x, z).Sub(origin).Dot(normal))
		}
	}
	return reach
}

func TestALidCoversOnlyItsOwnCellsOfItsOwnField(t *testing.T) {
	field := Flat(11, 11, 1)
	lid := field.Lid(Span{5, 5, 6, 7}, geom.V(0, 1, 0))
	inside := geom.Between(geom.V(0.1, 3, 0.1), geom.V(1.9, 4, 2.9))
	if !lid.Covers(field, &inside) || lid.Covers(Flat(11, 11, 1), &inside) || new(Lid).Covers(field, &inside) {
		t.Error("bounds within the cells must be covered by this lid on this field, and by nothing else")
	}
	for _, motion := range []geom.Vec3{{X: 0.2}, {X: -0.2}, {Z: 0.2}, {Z: -0.2}} {
		if beyond := inside.Swept(motion); lid.Covers(field, &beyond) {
			t.Errorf("it covers %v", beyond)
		}
	}
}
