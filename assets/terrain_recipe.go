package assets

import (
	"math"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// recipeFile holds the fields that shape a terrain, and what grows on it.
type recipeFile struct {
	Hills   *hillsFile        `json:"hills"`
	Rivers  []riverFile       `json:"rivers" count:"0 1000"`
	Roads   []roadFile        `json:"roads" count:"0 1000"`
	Brushes []placedBrushFile `json:"brushes" count:"0 10000"`
	Scatter scatterFile       `json:"scatter"`
}

type hillsFile struct {
	Seed       int     `json:"seed" range:"0 2147483647" default:"1"`
	Height     float32 `json:"height" range:"0 2000" default:"8"`
	Wavelength float32 `json:"wavelength" range:"1 100000" default:"80"`
}

type roadFile struct {
	schema.Node
	Points   [][3]coordinate `json:"points" required:"true" count:"2 10000"`
	Width    float32         `json:"width" range:"0.5 200" default:"6"`
	Shoulder float32         `json:"shoulder" range:"0.5 200" default:"6"`
	Verge    float32         `json:"verge" range:"0 200" default:"2"`
	Material material        `json:"material" default:"earth"`
}

type riverFile struct {
	schema.Node
	Points [][3]coordinate `json:"points" required:"true" count:"2 10000"`
	Width  float32         `json:"width" range:"0.5 200" default:"10"`
	Bank   float32         `json:"bank" range:"0.5 200" default:"10"`
}

type scatterFile struct {
	Grass float32 `json:"grass" range:"0 400"`
	Trees float32 `json:"trees" range:"0 10"`
}

func (f *terrainFile) compileRecipe(t *level.Terrain, water *waterFile) {
	t.Scatter = level.Scatter(f.Scatter)
	if h := f.Hills; h != nil {
		t.Hills = &level.Hills{Seed: uint32(h.Seed), Height: h.Height, Wavelength: h.Wavelength}
		if f.Has("heights") {
			f.At("hills").Reportf(`the terrain has "heights" too; allowed: one of the two`)
		}
	}
	points := 0
	for _, r := range f.Rivers {
		r.checkBed(water)
		t.Rivers = append(t.Rivers, level.River{Points: curve(r.Node, r.Points), Width: r.Width, Bank: r.Bank})
		points += len(r.Points)
	}
	for _, r := range f.Roads {
		t.Roads = append(t.Roads, level.Road{
			Points: curve(r.Node, r.Points), Width: r.Width, Shoulder: r.Shoulder, Verge: r.Verge, Material: string(r.Material),
		})
		points += len(r.Points)
	}
	if points > level.MaxCurvePoints {
		f.Reportf("its roads and rivers have %d points; allowed: up to %d in all", points, level.MaxCurvePoints)
	}
	for i := range f.Brushes {
		t.Brushes = append(t.Brushes, f.Brushes[i].place())
	}
}

func (f *riverFile) checkBed(water *waterFile) {
	if !f.Exists() || !f.Sound("points") {
		return
	}
	if water == nil {
		f.Reportf(`a river needs water; allowed: a world with "water", like {"level": 0}`)
		return
	}
	for i, point := range f.Points {
		if point[1] >= water.Level {
			f.At("points").Index(i).Reportf("the river's bed is at %v here; allowed: below the water's level of %v", point[1], water.Level)
			return
		}
	}
}

// curve returns the points of a road or a river.
func curve(owner schema.Node, points [][3]coordinate) (compiled []physics.Vec3) {
	const minStep = 0.1
	for i, point := range points {
		compiled = append(compiled, vec3(point))
		if i == 0 || !owner.Sound("points") {
			continue
		}
		if step := compiled[i].Sub(compiled[i-1]); math.Hypot(float64(step.X), float64(step.Z)) < minStep {
			owner.At("points").Index(i).Reportf("is where the point before it is; allowed: at least %v m from it, seen from above", minStep)
		}
	}
	return compiled
}
