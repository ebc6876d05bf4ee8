package physics

import (
	"strconv"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/terrain"
)

// TileCells is the side of a terrain's tiles. They are counted from its lowest x and z.
const TileCells = terrain.TileCells

// TileHeights are the samples of a tile, by z and then x. The last of each must equal the first of the next tile, and
// those beyond the terrain's edge repeat the edge.
type TileHeights = [TileCells + 1][TileCells + 1]float32

// TerrainSource makes a terrain's tiles when they are needed. Any goroutine may call it at any time, and it must always
// give the same answers.
type TerrainSource interface {
	// Range returns heights that no sample goes beyond.
	Range() (low, high float32)
	// Ceiling returns a height that no sample of a tile exceeds. A ray or a cast that passes over that does not need
	// the tile, so it should cost much less than Fill.
	Ceiling(tileX, tileZ int) float32
	// Fill makes a tile.
	Fill(tileX, tileZ int, heights *TileHeights)
}

func sourcedTerrain(settings TerrainSettings) (*Terrain, error) {
	low, high := settings.Source.Range()
	switch {
	case settings.Heights != nil:
		return nil, terrainError("it has both heights and a source")
	case !inRange(low, -maxSize, maxSize):
		return nil, terrainError(outOfRange("its source's lowest height", low, -maxSize, maxSize))
	case !inRange(high, low, maxSize):
		return nil, terrainError(outOfRange("its source's greatest height", high, low, maxSize))
	}
	return &Terrain{terrain.Sourced(settings.SamplesX, settings.SamplesZ, settings.Cell, settings.Source)}, nil
}

// Warm makes the source's tiles within a distance of a place, along each axis, so that a step need not. It may run on
// any goroutine, and serves every terrain that was derived from the same one.
func (t *Terrain) Warm(x, z, distance float32) {
	near := geom.Bounds{Low: geom.V(x-distance, -geom.Huge, z-distance), High: geom.V(x+distance, geom.Huge, z+distance)}
	if span, ok := t.field.Under(&near); ok {
		t.field.Warm(span)
	}
}

// Trim lets go of the source's tiles that have not been used or warmed since the last Trim, and returns how many it
// keeps. It may run on any goroutine, and changes no result.
func (t *Terrain) Trim() (kept int) { return t.field.Trim() }

// TileHeights returns a copy of a tile's heights, if the terrain has that tile.
func (t *Terrain) TileHeights(tileX, tileZ int) (heights TileHeights, ok bool) {
	if !t.hasTile(tileX, tileZ) {
		return heights, false
	}
	return *t.field.Heights(tileX, tileZ), true
}

func (t *Terrain) hasTile(x, z int) bool {
	return min(x, z) >= 0 && x <= (t.field.CellsX-1)/TileCells && z <= (t.field.CellsZ-1)/TileCells
}

// TerrainTile is one tile, ready to go into a terrain.
type TerrainTile struct{ placed terrain.Placed }

// NewTile builds a tile for t, or for any terrain of its size and cell, from a copy of the heights.
func (t *Terrain) NewTile(tileX, tileZ int, heights *TileHeights) (TerrainTile, error) {
	if !t.hasTile(tileX, tileZ) {
		return TerrainTile{}, terrainError("it has no tile " + strconv.Itoa(tileX) + ", " + strconv.Itoa(tileZ))
	}
	for z := range heights {
		for _, height := range &heights[z] {
			if !inRange(height, -maxSize, maxSize) {
				return TerrainTile{}, terrainError(outOfRange("a height", height, -maxSize, maxSize))
			}
		}
	}
	return TerrainTile{terrain.Placed{X: tileX, Z: tileZ, Tile: terrain.NewTile(heights, t.field.Cell)}}, nil
}

// WithTiles returns a terrain with some tiles replaced. Like [Terrain.Patched] it shares the rest and leaves t as it is,
// but the work of a large edit can be spread over the calls to [Terrain.NewTile].
func (t *Terrain) WithTiles(tiles ...TerrainTile) *Terrain {
	placed := make([]terrain.Placed, len(tiles))
	for i, tile := range tiles {
		if placed[i] = tile.placed; tile.placed.Tile == nil {
			misuse("WithTiles needs tiles from NewTile")
		}
	}
	return &Terrain{t.field.With(placed)}
}
