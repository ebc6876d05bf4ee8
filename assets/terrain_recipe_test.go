package assets

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

func wetTerrainWith(fields string) string {
	return worldWith(`"water": {"level": 1}, "terrain": {` + fields + `}`)
}

func TestARecipeIsCompiledWithItsDefaults(t *testing.T) {
	got := mustLoad(t, wetTerrainWith(`"hills": {}, "scatter": {"grass": 30, "trees": 1},
		"roads": [{"points": [[0, 1, 2], [3, 4, 5]]}], "rivers": [{"points": [[0, -1, 2], [3, 0, 5]]}],
		"brushes": [
			{"type": "crater", "position": [1, 2, 3], "radius": 4, "depth": 5},
			{"type": "raise", "position": [1, 2, 3], "radius": 4, "height": 6},
			{"type": "lower", "position": [1, 2, 3], "radius": 4, "depth": 7},
			{"type": "flatten", "position": [1, 2, 3], "radius": 4, "height": -0.5},
			{"type": "paint", "position": [1, 2, 3], "radius": 4, "material": "brick"}]`))
	brush := func(kind level.BrushKind, amount float32, material string) level.Brush {
		return level.Brush{Kind: kind, X: 1, Z: 3, Radius: 4, Amount: amount, Material: material}
	}
	wantEqual(t, got.Terrain, &level.Terrain{
		SamplesX: 129, SamplesZ: 129, Cell: 1, Friction: 0.6, Look: level.Look{Material: "grass"},
		Hills: &level.Hills{Seed: 1, Height: 8, Wavelength: 80}, Scatter: level.Scatter{Grass: 30, Trees: 1},
		Roads:  []level.Road{{Points: []physics.Vec3{{Y: 1, Z: 2}, {X: 3, Y: 4, Z: 5}}, Width: 6, Shoulder: 6, Verge: 2, Material: "earth"}},
		Rivers: []level.River{{Points: []physics.Vec3{{Y: -1, Z: 2}, {X: 3, Z: 5}}, Width: 10, Bank: 10}},
		Brushes: []level.Brush{
			brush(level.Crater, 5, ""), brush(level.Raise, 6, ""), brush(level.Lower, 7, ""), brush(level.Flatten, 1.5, ""), brush(level.Paint, 0, "brick"),
		},
	})
}

func TestRecipeRefusals(t *testing.T) {
	brush := func(fields string) string { return terrainWith(`"brushes": [{"position": [0, 0, 0], ` + fields + `}]`) }
	long := fmt.Sprintf(`{"points": [%s[5, 0, 5]]}`, strings.Repeat("[0, 0, 0], [1, 0, 0], ", 2500))
	refusals{
		terrainWith(`"size": [1, 1], "heights": [0, 0, 0, 0], "hills": {}`):     `terrain.hills: the terrain has "heights" too`,
		terrainWith(`"hills": {"wavelength": 0}`):                               "terrain.hills.wavelength: 0 is out of range",
		terrainWith(`"roads": [{"points": [[0, 0, 0]]}]`):                       "terrain.roads[0].points: has 1",
		terrainWith(`"roads": [{"points": [[0, 0, 0], [0, 5, 0]]}]`):            "terrain.roads[0].points[1]: is where the point before it is",
		terrainWith(`"roads": [` + long + `, ` + long + `]`):                    "terrain: its roads and rivers have 10002 points",
		terrainWith(`"rivers": [{"points": [[0, -1, 0], [9, -1, 0]]}]`):         "terrain.rivers[0]: a river needs water",
		wetTerrainWith(`"rivers": [{"points": [[0, -1, 0], [9, 1, 0]]}]`):       "terrain.rivers[0].points[1]: the river's bed is at 1 here",
		terrainWith(`"scatter": {"trees": 11}`):                                 "terrain.scatter.trees: 11 is out of range",
		terrainWith(`"brushes": [{"type": "crater", "radius": 1, "depth": 1}]`): "terrain.brushes[0].position: is missing",
		brush(`"type": "melt", "radius": 1`):                                    "terrain.brushes[0].type",
		brush(`"type": "crater", "radius": 1`):                                  "terrain.brushes[0].depth: is missing",
		brush(`"type": "crater", "radius": 257, "depth": 1`):                    "terrain.brushes[0].radius: 257 is out of range",
		brush(`"type": "raise", "radius": 1, "height": -1`):                     "terrain.brushes[0].height: -1 is out of range",
		brush(`"type": "flatten", "radius": 1, "depth": 1`):                     `terrain.brushes[0].depth: a flatten brush has no depth; allowed: "height"`,
	}.check(t)
}
