package assets

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func terrainWith(fields string) string { return worldWith(`"terrain": {` + fields + `}`) }

func TestTerrainKeepsItsAxesApart(t *testing.T) {
	got := mustLoad(t, terrainWith(`"size": [4, 2], "cell": 2, "heights": [1, 2, 3, 4, 5, 6], "friction": 1, "material": "earth"`))
	wantEqual(t, got.Terrain, &level.Terrain{
		SamplesX: 3, SamplesZ: 2, Cell: 2, Friction: 1, Heights: []float32{1, 2, 3, 4, 5, 6}, Look: level.Look{Material: "earth"},
	})
}

func TestTerrainSizesThatBinaryCannotDivide(t *testing.T) {
	terrain := mustLoad(t, terrainWith(`"size": [0.3, 409.6], "cell": 0.1`)).Terrain
	wantEqual(t, [2]int{terrain.SamplesX, terrain.SamplesZ}, [2]int{4, 4097})
}

func TestTerrainRefusals(t *testing.T) {
	refusals{
		terrainWith(`"size": [10, 9], "cell": 3`):                  "terrain.size[0]: a size of 10 is 3.333333 cells of 3",
		terrainWith(`"size": [1, 4097]`):                           "terrain.size[1]: a size of 4097 is 4097 cells of 1; allowed: a whole number of cells from 1 to 4096",
		terrainWith(`"cell": 300`):                                 "terrain: a size of 128 is 0.4266667 cells of 300",
		terrainWith(`"cell": 0, "heights": [1]`):                   "terrain.cell: 0 is out of range",
		terrainWith(`"size": [2, 1], "heights": [0, 0]`):           "terrain.heights: has 2 values; allowed: 6, which is size/cell + 1 a side (3 by 2)",
		terrainWith(`"size": [1, 1], "heights": []`):               "terrain.heights: has 0 values",
		terrainWith(`"size": [1, 1], "heights": [0, 0, 1e999, 0]`): "terrain.heights[2]: 1e999 is out of range",
		terrainWith(`"prop": "tree"`):                              "terrain.prop: unknown field",
	}.check(t)
}
