package ground

import (
	"iter"
	"slices"
)

// patches are those of one version. Versions share the rows that they have in common.
type patches struct {
	bounds block      // of the terrain, in patches
	rows   [][]*patch // nil, like each of them, until it has a patch
	count  int
}

func (ps *patches) row(z int) []*patch {
	if ps.rows == nil {
		return nil
	}
	return ps.rows[z-ps.bounds.first.z]
}

// at takes a spot that is on the terrain.
func (ps *patches) at(s spot) *patch {
	if row := ps.row(s.z); row != nil {
		return row[s.x-ps.bounds.first.x]
	}
	return nil
}

func sameRow(a, b []*patch) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// with returns a copy that has some more patches, or newer ones.
func (ps *patches) with(g grid, newer []*patch) patches {
	bounds := g.patchesOf(g.samples())
	next := patches{bounds, make([][]*patch, bounds.last.z-bounds.first.z+1), ps.count}
	copy(next.rows, ps.rows)
	for _, p := range newer {
		row := &next.rows[p.at.z-bounds.first.z]
		if *row == nil {
			*row = make([]*patch, bounds.last.x-bounds.first.x+1)
		} else if sameRow(*row, ps.row(p.at.z)) {
			*row = slices.Clone(*row)
		}
		if next.at(p.at) == nil {
			next.count++
		}
		(*row)[p.at.x-bounds.first.x] = p
	}
	return next
}

// notIn yields the patches that another version on the same grid does not have, row by row.
func (ps *patches) notIn(other *patches) iter.Seq[*patch] {
	return func(yield func(*patch) bool) {
		for i, row := range ps.rows {
			if sameRow(row, other.row(ps.bounds.first.z+i)) {
				continue
			}
			for _, p := range row {
				if p != nil && p.sum() != other.at(p.at).sum() && !yield(p) {
					return
				}
			}
		}
	}
}
