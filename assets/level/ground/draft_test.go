package ground

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func TestEveryWayToAVersionGivesTheSameBits(t *testing.T) {
	for seed := range uint64(3) {
		// Some reach over the edge, and the last two cancel out.
		brushes := append(shelling(seed, 30, 80), level.Brush{Kind: level.Raise, X: 74, Z: 70, Radius: 2, Amount: 1}, level.Brush{Kind: level.Lower, X: 74, Z: 70, Radius: 2, Amount: 1})
		authored := must(New(vale()))
		want, single, stored := edited(authored, brushes...), authored, map[string]Piece{}
		for _, b := range brushes {
			next := edited(single, b)
			for _, piece := range next.Pieces(single) {
				stored[piece.Name] = piece
			}
			single = next
		}
		wantSame(t, "one by one", single, want)
		sliced, _ := inSlices(t, authored.Edit(brushes...), 1)
		wantSame(t, "in slices", sliced, want)
		wantSame(t, "decoded", must(authored.Decode(want.Encode())), want)
		pieces := want.Pieces(authored)
		for i := range pieces {
			pieces[i] = stored[pieces[i].Name]
		}
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		assembled := must(must(New(vale())).Assemble(want.Version(), want.Fingerprint(), pieces))
		wantSame(t, "assembled", assembled, want)
		wantSame(t, "assembled and edited", edited(assembled, brushes[:5]...), edited(want, brushes[:5]...))
	}
}

// inSlices also checks that no slice goes over its budget.
func inSlices(t *testing.T, d *Draft, tiles int) (g *Ground, calls int) {
	t.Helper()
	for ; g == nil; calls++ {
		built, packed, left := len(d.built), d.opened, len(d.brushes)
		g = must(d.Build(tiles))
		if len(d.built)-built > tiles || d.opened-packed+left-len(d.brushes) > (tiles+2)*tileCost {
			t.Fatalf("a slice of %d built %d tiles and packed %d patches", tiles, len(d.built)-built, d.opened-packed)
		}
	}
	return g, calls
}

func TestABuildIsSpreadOverSlices(t *testing.T) {
	g := must(New(plain(512)))
	if _, calls := inSlices(t, g.Edit(crater(0, 0, 3, 1)), 4); calls != 1 {
		t.Errorf("four tiles took %d slices of four", calls)
	}
	if _, calls := inSlices(t, g.Edit(crater(0, 0, 120, 1)), 4); calls < 15 || calls > 25 {
		t.Errorf("60 tiles took %d slices of four", calls)
	}
}

func TestADraftIsPrivate(t *testing.T) {
	g, brushes := edited(must(New(vale())), crater(1, 1, 9, 1)), []level.Brush{crater(0, 0, 20, 1)}
	encoded, heights, want := g.Encode(), collision(g), edited(g, brushes...)
	d := g.Edit(brushes...)
	brushes[0].Amount = 50
	got, _ := inSlices(t, d, 1)
	wantSame(t, "with its brush changed afterwards", got, want)
	if !slices.Equal(g.Encode(), encoded) || !slices.Equal(collision(g), heights) {
		t.Error("the original changed")
	}
}

func TestATileThatDoesNotMatchItsSourceStopsTheBuild(t *testing.T) {
	g := must(New(plain(64)))
	d := g.Edit(crater(0, 0, 3, 1))
	must(d.Build(2))
	d.next.patches = edited(g, crater(0, 0, 3, 2)).patches
	for range 2 {
		built, err := d.Build(10)
		if wantError(t, err, "changed after one of its tiles was built"); built != nil {
			t.Error("it was built")
		}
	}
}

func TestHistoryTakesNoRoom(t *testing.T) {
	brushes := shelling(1, 2000, 15)
	g := edited(must(New(plain(64))), brushes...)
	if size := len(g.Encode()); size > 4*maxPatchSize || g.Version() != 2000 {
		t.Errorf("version %d takes %d bytes", g.Version(), size)
	}
}

func BenchmarkEdit(b *testing.B) {
	l := vale()
	l.Terrain.SamplesX, l.Terrain.SamplesZ = 4097, 4097
	for _, history := range []int{0, 1000, 100_000} {
		b.Run(fmt.Sprint("after-", history), func(b *testing.B) {
			g := edited(must(New(l)), shelling(1, history, 500)...)
			b.ReportAllocs()
			for b.Loop() {
				edited(g, crater(128, 128, 3, 1))
			}
			b.ReportMetric(float64(len(g.Encode())), "encoded-B")
		})
	}
}
