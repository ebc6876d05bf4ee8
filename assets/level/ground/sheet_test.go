package ground

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func TestASheetShowsWhatBodiesMeetAtAnyStride(t *testing.T) {
	g := edited(must(New(vale())), shelling(4, 30, 70)...)
	r, fine := g.recipe, g.Sheet(whole(g), 1)
	for _, stride := range []int{1, 4, 64} {
		area := Area{X: 32, Z: -8, Cells: 128}
		sheet := g.Sheet(area, stride)
		for i, height := range sheet.Heights {
			x, z := min(max(area.X+(i%sheet.Side-1)*stride, 0), r.x.cells), min(max(area.Z+(i/sheet.Side-1)*stride, 0), r.z.cells)
			same := (z+1)*fine.Side + x + 1
			if height != fine.Heights[same] || sheet.Surfaces[i] != fine.Surfaces[same] || abs(height-heightAt(g, r.x.place(x), r.z.place(z))) > 1e-5 {
				t.Fatalf("at stride %d, sample %d, %d is at %v", stride, x, z, height)
			}
		}
	}
}

func TestChangesCoverWhatDiffersAndLittleElse(t *testing.T) {
	before := edited(must(New(vale())), shelling(5, 10, 30)...)
	after := edited(before, crater(0, 0, 3, 1), level.Brush{Kind: level.Paint, X: 70, Z: -65, Radius: 3, Material: "tile"})
	one, other := before.Sheet(whole(before), 1), after.Sheet(whole(after), 1)
	for _, changes := range [][]Area{after.Changes(before), before.Changes(after)} {
		for i := range one.Heights {
			x, z := i%one.Side-1, i/one.Side-1
			covers := func(a Area) bool { return x > a.X && x < a.X+a.Cells && z > a.Z && z < a.Z+a.Cells }
			if (one.Heights[i] != other.Heights[i] || one.Surfaces[i] != other.Surfaces[i]) && !slices.ContainsFunc(changes, covers) {
				t.Fatalf("sample %d, %d differs outside %v", x, z, changes)
			}
		}
		if len(changes) != 4+2 || slices.ContainsFunc(changes, func(a Area) bool { return a.Cells > 7 }) {
			t.Errorf("got %v", changes)
		}
	}
	if changes := after.Changes(must(New(plain(64)))); !slices.Equal(changes, []Area{{Cells: 150}}) {
		t.Errorf("against another recipe: %v", changes)
	}
}

func TestPlantsStandOnOpenGroundOnly(t *testing.T) {
	l := vale()
	g, road := edited(must(New(l)), crater(-30, -20, 6, 0.2), level.Brush{Kind: level.Paint, X: 40, Z: 55, Radius: 8, Material: "brick"}), curve(l.Terrain.Roads[0].Points)
	plants := append(g.Grass(whole(g)), g.Trees(whole(g))...)
	for _, plant := range plants {
		p := plant.Position
		near := func(x, z, distance float32) bool { return hypot(p.X-x, p.Z-z) < distance }
		wrong := p.Y <= 0 || near(-30, -20, 6) || near(-40, 40, 5) || near(40, 55, 4) || abs(p.Y-heightAt(g, p.X, p.Z)) > 1e-4
		for _, on := range road {
			wrong = wrong || near(on.X, on.Z, 5)
		}
		if wrong {
			t.Fatalf("a plant at %v", p)
		}
	}
	if len(plants) < 150*141/2 {
		t.Errorf("only %d plants", len(plants))
	}
}

func TestPlantsHaveTheirDensityAndStayPut(t *testing.T) {
	l := plain(100)
	l.Terrain.Scatter = level.Scatter{Grass: 30, Trees: 2}
	g := must(New(l))
	all := g.Trees(whole(g))
	wantNear(t, "tufts", float32(len(g.Grass(whole(g)))), 3000, 60)
	wantNear(t, "trees", float32(len(all)), 200, 15)
	holed := edited(g, crater(0, 0, 15, 1))
	var parts, kept []Plant
	for i := range 9 {
		area := Area{i%3*45 - 10, i/3*45 - 10, 45}
		parts, kept = append(parts, g.Trees(area)...), append(kept, holed.Trees(area)...)
	}
	isNew := func(p Plant) bool { return !slices.Contains(all, p) }
	if len(parts) != len(all) || len(kept) > len(all)-10 || slices.ContainsFunc(append(parts, kept...), isNew) {
		t.Errorf("%d trees, %d area by area, and %d round a crater", len(all), len(parts), len(kept))
	}
}
