package ground

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

var nan = float32(math.NaN())

func v(x, y, z float32) physics.Vec3 { return physics.Vec3{X: x, Y: y, Z: z} }

func plain(cells int) *level.Level {
	return &level.Level{Terrain: &level.Terrain{SamplesX: cells + 1, SamplesZ: cells + 1, Cell: 1}}
}

// vale has a river along z, and a road that crosses it at the origin and then turns back on itself.
// Its sides are not whole tiles, so that its patches and tiles do not line up.
func vale() *level.Level {
	return &level.Level{Sea: &level.Sea{}, Terrain: &level.Terrain{
		SamplesX: 151, SamplesZ: 142, Cell: 1,
		Hills:  &level.Hills{Seed: 7, Height: 6, Wavelength: 70},
		Rivers: []level.River{{Points: []physics.Vec3{v(0, -2, -90), v(0, -2, 90)}, Width: 10, Bank: 10}},
		Roads: []level.Road{{
			Points: []physics.Vec3{v(-70, 4, 0), v(-20, 2, 0), v(20, 2, 0), v(50, 4, 10), v(52, 5, 26), v(25, 7, 28)},
			Width:  6, Shoulder: 8, Verge: 2, Material: "paving",
		}},
		Brushes: []level.Brush{crater(-40, 40, 5, 1), {Kind: level.Raise, X: 40, Z: -40, Radius: 15, Amount: 9}, {Kind: level.Flatten, X: -45, Z: -45, Radius: 12, Amount: 11}},
		Scatter: level.Scatter{Grass: 100, Trees: 2},
	}}
}

func crater(x, z, radius, depth float32) level.Brush {
	return level.Brush{Kind: level.Crater, X: x, Z: z, Radius: radius, Amount: depth}
}

// shelling returns brushes of every kind, within a distance of the middle.
func shelling(seed uint64, count int, distance float32) (brushes []level.Brush) {
	random := rand.New(rand.NewPCG(seed, 1))
	between := func(low, high float32) float32 { return mix(low, high, random.Float32()) }
	for range count {
		b := level.Brush{
			Kind: level.BrushKind(random.IntN(5)), X: between(-distance, distance), Z: between(-distance, distance),
			Radius: between(0.5, 14), Amount: between(0, 3),
		}
		if b.Kind == level.Paint {
			b.Material = materials[random.IntN(3)]
		}
		brushes = append(brushes, b)
	}
	return brushes
}

// must fails a test, by a panic, on an error.
func must(g *Ground, err error) *Ground {
	if err != nil {
		panic(err)
	}
	return g
}

func edited(g *Ground, brushes ...level.Brush) *Ground {
	return must(g.Edit(brushes...).Build(math.MaxInt))
}

func heightAt(g *Ground, x, z float32) float32 {
	height, _ := g.Terrain().Height(x, z)
	return height
}

func surfaceAt(g *Ground, x, z float32) Surface {
	return g.look(spot{g.recipe.x.before(x), g.recipe.z.before(z)}, 1, 1).surfaces[0]
}

func whole(g *Ground) Area { return g.Changes(nil)[0] }

// collision returns the height that physics gives in the middle of a triangle of each cell.
func collision(g *Ground) (heights []float32) {
	r := g.recipe
	for z := range r.z.cells {
		for x := range r.x.cells {
			heights = append(heights, heightAt(g, r.x.place(x)+mul(r.Cell, 0.625), r.z.place(z)+mul(r.Cell, 0.25)))
		}
	}
	return heights
}

func wantSame(t *testing.T, how string, got, want *Ground) {
	t.Helper()
	if got.Version() != want.Version() || got.Fingerprint() != want.Fingerprint() || !slices.Equal(got.Encode(), want.Encode()) ||
		!slices.Equal(collision(got), collision(want)) || got.Changes(want) != nil {
		t.Errorf("%s, the ground is different", how)
	}
}

func wantNear(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error = %v, want %q in it", err, want)
	}
}
