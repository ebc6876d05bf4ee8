package assets

import (
	"math"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

type terrainFile struct {
	schema.Node
	Size     [2]float64 `json:"size" range:"0.01 100000" default:"[128, 128]"`
	Cell     float64    `json:"cell" range:"0.01 1000" default:"1"`
	Heights  []float32  `json:"heights" range:"-100000 100000" count:"0 5000000"`
	Friction friction   `json:"friction" default:"0.6"`
	surfaceFile
	recipeFile
}

const (
	// terrainID names the terrain where an object's id could stand.
	terrainID = "terrain"

	maxTerrainCells = 4096 // a side
)

func (f *terrainFile) compile(water *waterFile) *level.Terrain {
	terrain := &level.Terrain{Cell: float32(f.Cell), Friction: float32(f.Friction), Heights: f.Heights, Look: f.look("grass")}
	f.compileRecipe(terrain, water)
	if !f.Sound("size", "cell") {
		return terrain
	}
	terrain.SamplesX, terrain.SamplesZ = f.samples(0), f.samples(1)
	if want := terrain.SamplesX * terrain.SamplesZ; want > 0 && f.Heights != nil && len(f.Heights) != want {
		f.At("heights").Reportf("has %d values; allowed: %d, which is size/cell + 1 a side (%d by %d)",
			len(f.Heights), want, terrain.SamplesX, terrain.SamplesZ)
	}
	return terrain
}

// samples returns the number of samples along one side, or 0 after a problem.
func (f *terrainFile) samples(side int) int {
	// In cells. Sizes like 12.8 and 0.1 do not divide exactly in binary.
	const slack = 1e-3
	exact := f.Size[side] / f.Cell
	cells := math.Round(exact)
	if cells < 1 || cells > maxTerrainCells || math.Abs(exact-cells) > slack {
		f.At("size").Index(side).Reportf("a size of %v is %.7g cells of %v; allowed: a whole number of cells from 1 to %d",
			f.Size[side], exact, f.Cell, maxTerrainCells)
		return 0
	}
	return int(cells) + 1
}
