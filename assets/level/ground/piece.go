package ground

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// maxRescale is how many times larger or smaller a recipe's cell may become before its edits are dropped.
const maxRescale = 8

// Piece is the lasting form of one edited tile. Its size does not depend on how many brushes made it.
type Piece struct {
	// Name is the same for the same tile in every version, like "3,-1", or "3,-1@0.5" for cells of 0.5 m.
	Name string
	Data []byte
}

func (p *patch) name() string {
	name := strconv.Itoa(p.at.x) + "," + strconv.Itoa(p.at.z)
	if p.cell != 1 {
		name += "@" + strconv.FormatFloat(float64(p.cell), 'g', -1, 32)
	}
	return name
}

// Pieces returns the tiles that differ from an earlier version's. Each replaces any earlier piece of its name.
func (g *Ground) Pieces(since *Ground) []Piece {
	var pieces []Piece
	for p := range g.patches.notIn(g.comparable(since)) {
		pieces = append(pieces, Piece{p.name(), slices.Clone(p.data)})
	}
	return pieces
}

// comparable returns another ground's patches, or none if they lie on another grid.
func (g *Ground) comparable(other *Ground) *patches {
	if other == nil || other.recipe.grid != g.recipe.grid {
		return &patches{}
	}
	return &other.patches
}

// Assemble returns the ground of a version from all its pieces, in any order. g must be as authored. If
// the recipe has changed since they were made, the edits that still lie on the terrain are kept.
func (g *Ground) Assemble(version uint64, fingerprint Fingerprint, pieces []Piece) (*Ground, error) {
	if g.version != 0 {
		return nil, errors.New("pieces can only be put on the ground as authored")
	}
	read, names := make([]patch, len(pieces)), map[string]bool{}
	var scratch edits
	for i, piece := range pieces {
		p, err := unpack(piece.Data, &scratch)
		switch {
		case err != nil:
		case p.name() != piece.Name:
			err = fmt.Errorf("it holds the tile %s", p.name())
		case names[piece.Name]:
			err = errors.New("it is there twice")
		}
		if err != nil {
			return nil, fmt.Errorf("the ground's piece %.40q: %w", piece.Name, err)
		}
		read[i], names[piece.Name] = p, true
	}
	return g.assemble(version, fingerprint, read)
}

func (g *Ground) assemble(version uint64, fingerprint Fingerprint, read []patch) (*Ground, error) {
	// Patches overlap only if the cell has changed. A later one then includes the earlier ones.
	slices.SortFunc(read, func(a, b patch) int { return cmp.Or(cmp.Compare(a.version, b.version), cmp.Compare(a.cell, b.cell)) })
	d := g.Edit()
	d.next.version, d.next.fingerprint = version, fingerprint
	for i := range read {
		if read[i].version > version || read[i].version == 0 {
			return nil, fmt.Errorf("the ground's piece %q is of version %d, and the ground of version %d", read[i].name(), read[i].version, version)
		}
		if err := d.paste(&read[i]); err != nil {
			return nil, err
		}
	}
	return d.Build(math.MaxInt)
}

// paste gives each sample that lies on a patch the edit of the patch's nearest sample.
func (d *Draft) paste(p *patch) error {
	r := d.next.recipe
	scale := r.Cell / p.cell
	if !within(scale, 1.0/maxRescale, maxRescale) {
		return nil
	}
	var all edits
	if _, err := unpack(p.data, &all); err != nil {
		return err
	}
	columns, firstX := r.x.resample(p.at.x, scale)
	rows, firstZ := r.z.resample(p.at.z, scale)
	var c *canvas
	for j, row := range rows {
		for i, column := range columns {
			sample := spot{firstX + i, firstZ + j}
			if at := (spot{r.x.patchOf(sample.x), r.z.patchOf(sample.z)}); c == nil || c.at != at {
				var err error
				if c, err = d.canvases.open(at, &d.next.patches); err != nil {
					return err
				}
				// Even a patch whose edits have cancelled out is kept, as it is by the ground that it came from.
				c.version, c.changed = p.version, c.changed.with(sample)
			}
			first := r.samplesOfPatch(c.at).first
			c.set((sample.z-first.z)*tileCells+sample.x-first.x, sample, all[row*tileCells+column], p.version)
		}
	}
	return nil
}

// resample takes a patch of a grid whose cell is this one's over scale. For each of this axis's samples that lies on
// it, from the first, it returns which of the patch's is nearest.
func (a axis) resample(patch int, scale float32) (nearest []int, first int) {
	start := patch * tileCells
	from := int(floor(float32(start-1)/scale)) + a.cells/2
	for sample := max(from, 0); sample <= a.cells; sample++ {
		switch n := int(floor(mul(float32(sample-a.cells/2), scale)+0.5)) - start; {
		case n < 0:
		case n >= tileCells:
			return nearest, first
		default:
			first, nearest = sample-len(nearest), append(nearest, n)
		}
	}
	return nearest, first
}
