package shape

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/physics/internal/geom"
)

func TestAnIndexFindsWhatLookingAtEachItemDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	point := func(limit float32) geom.Vec3 {
		return geom.V(random.Float32()-0.5, random.Float32()-0.5, random.Float32()-0.5).Scale(limit)
	}
	for _, count := range []int{1, 2, 7, 500} {
		items := make([]geom.Bounds, count)
		for i := range items {
			// Most are crowded together, and some are in the very same place.
			middle := point(float32(i % 5 * (i % 5)))
			items[i] = geom.Between(middle, middle.Add(point(float32(i%5))))
		}
		index := newIndex(items)
		for range 200 {
			from, motion := point(6), point(float32(random.IntN(3)*8))
			bounds := geom.Between(from, from.Add(point(3)))
			var got, want []int32
			index.Along(bounds, motion, func(item int32) { got = append(got, item) })
			for i, item := range items {
				grown := geom.Bounds{Low: item.Low.Sub(bounds.High.Sub(bounds.Low)), High: item.High}
				_, _, met := grown.Crosses(bounds.Low, motion)
				if swept := bounds.Swept(motion); met || swept.Overlaps(&item) && slices.Contains(got, int32(i)) {
					want = append(want, int32(i))
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("among %d items it found %v, want %v", count, got, want)
			}
		}
	}
}
