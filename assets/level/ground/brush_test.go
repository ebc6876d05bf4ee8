package ground

import (
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func TestEachBrushDoesTheSameAuthoredOrCast(t *testing.T) {
	for _, c := range []struct {
		brush           level.Brush
		centre, halfway float32
		surface         Surface
	}{
		{crater(0, 0, 4, 2), -2, -1.125, Surface{Bare: 255}},
		{level.Brush{Kind: level.Lower, Radius: 4, Amount: 2}, -2, -1.125, Surface{}},
		{level.Brush{Kind: level.Raise, Radius: 4, Amount: 2}, 2, 1.125, Surface{}},
		{level.Brush{Kind: level.Flatten, Radius: 4, Amount: 7}, 7, 7, Surface{}},
		{level.Brush{Kind: level.Paint, Radius: 4, Material: "brick"}, 0, 0, Surface{Paint: 255, PaintMaterial: 2}},
	} {
		l, original := plain(64), must(New(plain(64)))
		l.Terrain.Brushes, c.surface.RoadEdge = []level.Brush{c.brush}, FarFromRoads
		for _, g := range []*Ground{must(New(l)), edited(original, c.brush)} {
			wantNear(t, "the centre", heightAt(g, 0, 0), c.centre, 0)
			wantNear(t, "halfway", heightAt(g, -2, 0), c.halfway, 0)
			wantNear(t, "the rim", heightAt(g, 0, 4), 0, 0)
			if centre, rim := surfaceAt(g, 0, 0), surfaceAt(g, 4, 0); centre != c.surface || rim != (Surface{RoadEdge: FarFromRoads}) {
				t.Errorf("%+v left %+v, and %+v at its rim", c.brush, centre, rim)
			}
		}
		wantNear(t, "the original", heightAt(original, 0, 0), 0, 0)
	}
}

func TestBrushesKeepTheirOrder(t *testing.T) {
	g, hole := must(New(vale())), crater(-30, 30.5, 5, 1)
	flatten, paint := level.Brush{Kind: level.Flatten, X: -30, Z: 30, Radius: 9, Amount: 3}, level.Brush{Kind: level.Paint, X: -30, Z: 30, Radius: 9, Material: "tile"}
	mended, holed := edited(g, hole, flatten, paint), edited(g, flatten, paint, hole)
	wantNear(t, "mended", heightAt(mended, -30, 30.5), 3, 1e-3)
	wantNear(t, "holed", heightAt(holed, -30, 30.5), 2, 1e-3)
	if surfaceAt(mended, -30, 30.5).Bare != 0 || surfaceAt(holed, -30, 30.5).Bare != 255 || mended.Fingerprint() == holed.Fingerprint() {
		t.Error("the order made no difference to the surface or the fingerprint")
	}
}

func TestDiggingStopsAtTheLimit(t *testing.T) {
	g := edited(must(New(plain(64))), slices.Repeat([]level.Brush{crater(0, 0, 3, 100)}, 3)...)
	g = edited(g, level.Brush{Kind: level.Flatten, X: 9, Radius: 3, Amount: maxPlace})
	wantNear(t, "the pit", heightAt(g, 0, 0), -MaxChange, 0)
	wantNear(t, "the peak", heightAt(g, 9, 0), MaxChange, 0)
}

func TestBadBrushesAreRefused(t *testing.T) {
	g := must(New(plain(64)))
	for want, b := range map[string]level.Brush{
		"of kind 9":          {Kind: 9, Radius: 1},
		"no ground at NaN":   crater(nan, 0, 1, 1),
		"radius is 257":      crater(0, 0, 257, 1),
		"radius is NaN":      crater(0, 0, nan, 1),
		"height is -1":       crater(0, 0, 1, -1),
		"height is 101":      crater(0, 0, 1, 101),
		"height is +Inf":     {Kind: level.Flatten, Radius: 1, Amount: float32(math.Inf(1))},
		`no material "lava"`: {Kind: level.Paint, Radius: 1, Material: "lava"},
	} {
		wantError(t, g.Check(b), want)
		built, err := g.Edit(crater(0, 0, 1, 1), b).Build(100)
		if wantError(t, err, want); built != nil {
			t.Errorf("%+v was built", b)
		}
	}
	wantError(t, g.Check(crater(32.1, 0, 5, 1)), "no ground there")
}

func TestAFullGroundTakesBrushesOnlyWhereItHasThem(t *testing.T) {
	g := edited(must(New(plain(4096))), crater(16, 16, 3, 1))
	for _, count := range []int{MaxEditedTiles, MaxEditedTiles + 5} {
		g.patches.count = count
		wantError(t, g.Check(crater(30, 16, 3, 1)), "the limit is 4096 tiles")
		if err := g.Check(crater(20, 20, 3, 1)); err != nil {
			t.Error(err)
		}
	}
	fine := plain(4096)
	fine.Terrain.Cell = 0.01
	wantError(t, must(New(fine)).Check(crater(0, 0, 30, 1)), "reaches 16641 tiles")
}

func TestCheckAllocatesNothing(t *testing.T) {
	g := edited(must(New(vale())), crater(0, 0, 3, 1))
	var err error
	if allocations := testing.AllocsPerRun(10, func() { err = g.Check(crater(1, 1, 3, 1)) }); allocations > 0 || err != nil {
		t.Errorf("%v allocations, error %v", allocations, err)
	}
}
