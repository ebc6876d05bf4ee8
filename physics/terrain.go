package physics

import (
	"errors"
	"strconv"

	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/terrain"
)

// MaxTerrainSamples is the most samples along one side of a terrain.
const MaxTerrainSamples = 1<<15 + 1

// TerrainSettings describe a heightfield, centred on the origin. Each cell is two triangles, split from its corner of
// lowest x and z to the opposite one.
type TerrainSettings struct {
	SamplesX, SamplesZ int           // from 2 to MaxTerrainSamples
	Cell               float32       // metres between samples
	Heights            []float32     // x running fastest, from the lowest x and z; nil for flat ground at 0
	Source             TerrainSource // in place of Heights, for a terrain that makes its tiles when they are needed
}

// Terrain is solid ground under a heightfield. It is immutable, so any number of worlds and goroutines may share one.
// It is stored in tiles of 32 by 32 cells, and flat tiles share their memory.
//
// It is solid down to 16 m under its lowest sample, so there are no caves. A buried body rises at 3 m/s. A tile takes
// 4.8 KiB.
type Terrain struct{ field *terrain.Field }

// NewTerrain builds a terrain from a copy of the heights, or on a source.
func NewTerrain(settings TerrainSettings) (*Terrain, error) {
	if min(settings.SamplesX, settings.SamplesZ) < 2 || max(settings.SamplesX, settings.SamplesZ) > MaxTerrainSamples {
		return nil, terrainError(by(settings.SamplesX, settings.SamplesZ) + " samples, but each side must have from 2 to " +
			strconv.Itoa(MaxTerrainSamples))
	}
	const minCell, maxCell = 0.01, 1000
	if !inRange(settings.Cell, minCell, maxCell) {
		return nil, terrainError(outOfRange("the cell size", settings.Cell, minCell, maxCell))
	}
	if settings.Source != nil {
		return sourcedTerrain(settings)
	}
	flat := &Terrain{terrain.Flat(settings.SamplesX, settings.SamplesZ, settings.Cell)}
	if settings.Heights == nil {
		return flat, nil
	}
	return flat.Patched(TerrainPatch{SamplesX: settings.SamplesX, SamplesZ: settings.SamplesZ, Heights: settings.Heights})
}

// TerrainPatch is new heights for a rectangle of a terrain's samples.
type TerrainPatch struct {
	X, Z               int // its first sample
	SamplesX, SamplesZ int
	Heights            []float32 // x running fastest
}

// Patched returns a terrain with some heights replaced. It builds only the tiles that the patch touches and shares the
// rest, and leaves t as it is, so it may run beside a world that is stepping. [World.SetTerrain] installs the result.
func (t *Terrain) Patched(patch TerrainPatch) (*Terrain, error) {
	samplesX, samplesZ := t.field.CellsX+1, t.field.CellsZ+1
	if min(patch.X, patch.Z) < 0 || min(patch.SamplesX, patch.SamplesZ) < 1 ||
		patch.SamplesX > samplesX-patch.X || patch.SamplesZ > samplesZ-patch.Z {
		return nil, terrainError("a patch of " + by(patch.SamplesX, patch.SamplesZ) + " samples at " + strconv.Itoa(patch.X) +
			", " + strconv.Itoa(patch.Z) + " is empty or not within " + by(samplesX, samplesZ))
	}
	if len(patch.Heights) != patch.SamplesX*patch.SamplesZ {
		return nil, terrainError(strconv.Itoa(len(patch.Heights)) + " heights for " + by(patch.SamplesX, patch.SamplesZ) + " samples")
	}
	for i, height := range patch.Heights {
		if !inRange(height, -maxSize, maxSize) {
			return nil, terrainError(outOfRange("height "+strconv.Itoa(i), height, -maxSize, maxSize))
		}
	}
	return &Terrain{t.field.Patched(patch.X, patch.Z, patch.SamplesX, patch.Heights)}, nil
}

func by(x, z int) string { return strconv.Itoa(x) + " by " + strconv.Itoa(z) }

func terrainError(problem string) error { return errors.New("terrain: " + problem) }

// Shape returns the terrain as the shape of a static body, whose pose must be left at zero.
func (t *Terrain) Shape() Shape { return Shape{form: shape.TerrainForm, field: t.field} }

// Height returns the height of the ground at a place, if the terrain reaches it.
func (t *Terrain) Height(x, z float32) (height float32, ok bool) {
	if !t.field.Covers(x, z) {
		return 0, false
	}
	return t.field.Surface(x, z).Height, true
}

// SetTerrain replaces the ground of a terrain body, all at once. Whatever is then under the surface rises out of it.
// Only bodies on or near changed cells wake, and tiles that the two terrains share cost next to nothing.
func (w *World) SetTerrain(id BodyID, t *Terrain) {
	body := w.index(id)
	if w.scene.Traits[body].Field == nil {
		misuse("SetTerrain needs a terrain body")
	}
	w.scene.SetField(body, t.field)
}
