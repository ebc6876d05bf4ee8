package ground

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// The cost of each step of a build, in about the time that it takes to put a brush on one patch.
const strokeCost, packCost, tileCost = 1, 1, 4

// Draft is a private copy of a ground that is being edited. It belongs to one goroutine at a time.
//
// It puts every brush on the patches that it reaches, packs those, and builds each tile that has changed.
type Draft struct {
	next     Ground
	brushes  []level.Brush // those that are left
	stroked  int           // how many patches have had the first of them
	canvases canvases
	packed   []*patch
	opened   int // how many canvases have been packed
	stale    []spot
	isStale  map[spot]bool
	built    []builtTile
	unpacker *unpacker
	whole    *Ground
	err      error
}

// A builtTile is bound to what it was built from.
type builtTile struct {
	physics.TerrainTile
	source Fingerprint
}

// Edit starts putting brushes on a copy, in order. It leaves the work to [Draft.Build].
func (g *Ground) Edit(brushes ...level.Brush) *Draft {
	return &Draft{next: *g, brushes: slices.Clone(brushes), isStale: map[spot]bool{}}
}

// Build makes up to so many more tiles, and at least one, or does as much of the work that comes before them. It
// returns the new ground once it is whole, and nil until then. After an error the draft is of no use.
func (d *Draft) Build(tiles int) (*Ground, error) {
	const most = 1 << 24
	budget := min(max(tiles, 1), most) * tileCost
	// A small edit is made ready for nothing, so that it is whole after as many tiles as it has.
	for spare := 2 * tileCost; d.whole == nil && d.err == nil; {
		cost := tileCost
		switch {
		case len(d.brushes) == 0 && d.opened == len(d.canvases.list) && len(d.built) == len(d.stale):
			d.whole, d.err = d.finish()
		case budget <= 0:
			return nil, nil //nolint:nilnil // It is not whole yet.
		case len(d.brushes) > 0:
			cost, d.err = d.stroke()
		case d.opened < len(d.canvases.list):
			cost = packCost
			d.pack()
		default:
			spare, d.err = 0, d.buildTile()
		}
		free := min(cost, spare)
		budget, spare = budget-(cost-free), spare-free
	}
	return d.whole, d.err
}

// stroke puts the next brush on its next patch.
func (d *Draft) stroke() (cost int, err error) {
	g, b := &d.next, &d.brushes[0]
	if err := checkBrush(b); err != nil {
		return 0, err
	}
	reached := g.recipe.patchesOf(g.recipe.under(b))
	c, err := d.canvases.open(reached.nth(d.stroked), &g.patches)
	if err != nil {
		return 0, err
	}
	if cost = strokeCost; b.Kind == level.Flatten && c.authored == nil {
		cost += tileCost
	}
	c.stroke(g.recipe, b, g.version+1)
	if d.stroked++; d.stroked == reached.size() {
		g.version, g.fingerprint = g.version+1, g.fingerprint.After(*b)
		d.brushes, d.stroked = d.brushes[1:], 0
	}
	return cost, nil
}

// pack makes a patch of the next canvas, and notes the tiles that it changes.
func (d *Draft) pack() {
	g, c := &d.next, d.canvases.list[d.opened]
	if c.changed.size() > 0 {
		d.packed = append(d.packed, pack(c.at, g.recipe.Cell, c.version, &c.edits))
		d.spoil(c.changed)
	}
	if d.opened++; d.opened == len(d.canvases.list) {
		g.patches = g.patches.with(g.recipe.grid, d.packed)
	}
}

func (d *Draft) spoil(samples block) {
	tiles := d.next.recipe.tilesOf(samples)
	for i := range tiles.size() {
		if tile := tiles.nth(i); !d.isStale[tile] {
			d.stale, d.isStale[tile] = append(d.stale, tile), true
		}
	}
}

func (d *Draft) buildTile() error {
	g, at := &d.next, d.stale[len(d.built)]
	l := g.recipe.tileLattice(at)
	heights, _ := g.authored.TileHeights(at.x, at.z)
	l.copyFrom(&heights)
	if d.unpacker == nil {
		d.unpacker = new(unpacker)
	}
	if err := g.patches.overlay(g.recipe.grid, l, d.unpacker); err != nil {
		return err
	}
	l.copyTo(&heights)
	tile, err := g.terrain.NewTile(at.x, at.z, &heights)
	d.built = append(d.built, builtTile{tile, g.sourceOf(at)})
	return err
}

func (d *Draft) finish() (*Ground, error) {
	g, tiles := d.next, make([]physics.TerrainTile, len(d.built))
	for i, tile := range d.built {
		if tile.source != g.sourceOf(d.stale[i]) {
			return nil, errors.New("the ground changed after one of its tiles was built")
		}
		tiles[i] = tile.TerrainTile
	}
	if len(tiles) > 0 {
		g.terrain = g.terrain.WithTiles(tiles...)
	}
	return &g, nil
}

// sourceOf returns the fingerprint of all that a tile is made from.
func (g *Ground) sourceOf(tile spot) Fingerprint {
	b := binary.LittleEndian.AppendUint64(make([]byte, 0, 64), uint64(g.recipe.fingerprint))
	b = binary.LittleEndian.AppendUint64(b, uint64(tile.x)<<32|uint64(tile.z))
	under := g.recipe.patchesOf(g.recipe.samplesOfTile(tile))
	for i := range under.size() {
		b = binary.LittleEndian.AppendUint64(b, g.patches.at(under.nth(i)).sum())
	}
	return Fingerprint(xxhash.Sum64(b))
}
