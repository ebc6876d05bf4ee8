package ground

import (
	"fmt"
	"iter"
)

// An unpacker keeps the last few patches that it has read, since tiles that are side by side lie on the same ones.
type unpacker struct {
	patches [4]*patch
	edits   [4]edits
}

func (u *unpacker) read(p *patch) (*edits, error) {
	slot := p.at.z&1<<1 | p.at.x&1
	if u.patches[slot] != p {
		u.patches[slot] = nil
		if _, err := unpack(p.data, &u.edits[slot]); err != nil {
			return nil, fmt.Errorf("the edits of tile %s: %w", p.name(), err)
		}
		u.patches[slot] = p
	}
	return &u.edits[slot], nil
}

// overlay adds the edits to a lattice of the authored ground.
func (ps *patches) overlay(g grid, l *lattice, u *unpacker) error {
	for firstRow, endRow := range byPatch(g.z, l.rows) {
		for firstColumn, endColumn := range byPatch(g.x, l.columns) {
			p := ps.at(spot{g.x.patchOf(l.columns[firstColumn]), g.z.patchOf(l.rows[firstRow])})
			if p == nil {
				continue
			}
			all, err := u.read(p)
			if err != nil {
				return err
			}
			l.overlay(block{spot{firstColumn, firstRow}, spot{endColumn - 1, endRow - 1}}, g.samplesOfPatch(p.at).first, all)
		}
	}
	return nil
}

// overlay adds the edits that start at some sample to a block of the lattice's columns and rows.
func (l *lattice) overlay(part block, first spot, all *edits) {
	for row := part.first.z; row <= part.last.z; row++ {
		for column := part.first.x; column <= part.last.x; column++ {
			i, e := row*len(l.x)+column, all[(l.rows[row]-first.z)*tileCells+l.columns[column]-first.x]
			l.heights[i] = e.on(l.heights[i])
			if l.surfaces != nil && e.coat != (coat{}) {
				l.surfaces[i].cover(e.coat)
			}
		}
	}
}

// byPatch yields the start and end of each run of samples that share a patch.
func byPatch(a axis, samples []int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start, end := 0, 0; start < len(samples); start = end {
			for end < len(samples) && a.patchOf(samples[end]) == a.patchOf(samples[start]) {
				end++
			}
			if !yield(start, end) {
				return
			}
		}
	}
}
