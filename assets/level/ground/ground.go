// Package ground turns a terrain's recipe, and the brushes that have been put on it
// since, into heights. The same recipe and brushes give the same bits everywhere.
package ground

import (
	"encoding/binary"
	"errors"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// Fingerprint stands for a recipe and every brush since, in order.
type Fingerprint uint64

// After returns the fingerprint with one more brush.
func (f Fingerprint) After(b level.Brush) Fingerprint {
	return Fingerprint(xxhash.Sum64(append(binary.LittleEndian.AppendUint64(nil, uint64(f)), b.Encode()...)))
}

// Ground is one version of a terrain. It never changes, so any number of goroutines may
// share it, and versions share all that they have in common.
type Ground struct {
	recipe      *level.Terrain
	terrain     *physics.Terrain
	brushes     []level.Brush
	fingerprint Fingerprint
}

// New returns a level's ground as authored, or nil if it has no terrain.
func New(l *level.Level) (*Ground, error) {
	t := l.Terrain
	if t == nil {
		return nil, nil //nolint:nilnil // A level need not have one.
	}
	terrain, err := physics.NewTerrain(physics.TerrainSettings{SamplesX: t.SamplesX, SamplesZ: t.SamplesZ, Cell: t.Cell, Heights: t.Heights})
	return &Ground{recipe: t, terrain: terrain, fingerprint: Fingerprint(xxhash.Sum64((&level.Level{Terrain: t}).Encode()))}, err
}

// Terrain returns the ground's collision.
func (g *Ground) Terrain() *physics.Terrain { return g.terrain }

// Lowest returns a height that the authored ground never goes below.
func (g *Ground) Lowest() (lowest float32) {
	for _, height := range g.recipe.Heights {
		lowest = min(lowest, height)
	}
	return lowest
}

// Version returns how many brushes have been put on the authored ground.
func (g *Ground) Version() uint64 { return uint64(len(g.brushes)) }

// Fingerprint returns that of the recipe and those brushes.
func (g *Ground) Fingerprint() Fingerprint { return g.fingerprint }

// Check says why a brush cannot be put on the ground, if it cannot. It is cheap enough for a tick.
func (g *Ground) Check(b level.Brush) error {
	if _, ok := g.terrain.Height(b.X, b.Z); !ok {
		return errors.New("there is no ground there")
	}
	return nil
}

// Draft is a private copy of a ground that is being edited. It belongs to one goroutine at a time.
type Draft struct {
	next    Ground
	brushes []level.Brush
}

// Edit starts putting brushes on a copy, in order. It leaves the work to [Draft.Build].
func (g *Ground) Edit(brushes ...level.Brush) *Draft { return &Draft{*g, brushes} }

// Build makes up to so many more tiles. It returns the new ground once it is whole, and nil until then.
func (d *Draft) Build(tiles int) (*Ground, error) {
	g, t := d.next, d.next.recipe
	for _, b := range d.brushes {
		patch := physics.TerrainPatch{SamplesX: t.SamplesX, SamplesZ: t.SamplesZ}
		for i := range t.SamplesX * t.SamplesZ {
			x, z := float32((float32(i%t.SamplesX)-float32(t.SamplesX-1)/2)*t.Cell), float32((float32(i/t.SamplesX)-float32(t.SamplesZ-1)/2)*t.Cell)
			height, _ := g.terrain.Height(x, z)
			share := max(0, 1-physics.Vec3{X: x - b.X, Z: z - b.Z}.Length()/b.Radius)
			if b.Kind == level.Raise {
				share = -share
			}
			patch.Heights = append(patch.Heights, height-float32(share*b.Amount))
		}
		terrain, err := g.terrain.Patched(patch)
		if err != nil {
			return nil, err
		}
		g.terrain, g.brushes, g.fingerprint = terrain, append(g.brushes[:len(g.brushes):len(g.brushes)], b), g.fingerprint.After(b)
	}
	return &g, nil
}

// Piece is the lasting form of one edited tile. It does not depend on how many brushes made it.
type Piece struct {
	// Name is the same for the same tile in every version, like "3,-1".
	Name string
	Data []byte
}

// Pieces returns the tiles that differ from an earlier version's. Each replaces any earlier piece of its name.
func (g *Ground) Pieces(since *Ground) []Piece {
	var pieces []Piece
	for i := len(since.brushes); i < len(g.brushes); i++ {
		pieces = append(pieces, Piece{string(rune(0x100 + i)), g.brushes[i].Encode()})
	}
	return pieces
}

// Assemble returns the ground of a version from all its pieces, in any order. g must be as authored. If
// the recipe has changed since they were made, the edits that still lie on the terrain are kept.
func (g *Ground) Assemble(version uint64, fingerprint Fingerprint, pieces []Piece) (*Ground, error) {
	brushes := make([]level.Brush, version)
	for _, p := range pieces {
		b, err := level.DecodeBrush(p.Data)
		if err != nil {
			return nil, err
		}
		brushes[[]rune(p.Name)[0]-0x100] = *b
	}
	whole, err := g.Edit(brushes...).Build(0)
	if err == nil {
		whole.fingerprint = fingerprint
	}
	return whole, err
}
