package ground

import "slices"

// Area is a square of cells, counted from the terrain's lowest x and z. It may reach beyond the edge.
type Area struct{ X, Z, Cells int }

// FarFromRoads is the greatest [Surface.RoadEdge].
const FarFromRoads = 16

// Surface is how a sample looks. Over the terrain's own material lie the bed, the shoulder, the road, the
// paint and the bared earth, in that order. Shares are in 255ths.
type Surface struct {
	RoadEdge                    float32 // metres to the nearest road's edge; negative on the road
	Bed, Shoulder, Paint, Bare  uint8
	RoadMaterial, PaintMaterial uint8 // places in [level.Materials]
}

// Sheet is the samples of an area, for drawing, and one more all round for their normals.
type Sheet struct {
	Side     int
	Heights  []float32 // x runs fastest; samples beyond the terrain's edge repeat it
	Surfaces []Surface
}

// Sheet returns every so many samples of an area, with the very heights that bodies meet. It works out only those
// samples, and keeps nothing. The stride must be at least 1.
func (g *Ground) Sheet(area Area, stride int) *Sheet {
	side := area.Cells/stride + 3
	l := g.look(spot{area.X - stride, area.Z - stride}, side, stride)
	return &Sheet{side, l.heights, l.surfaces}
}

func (g *Ground) look(first spot, side, stride int) *lattice {
	l := g.recipe.lattice(first, side, stride)
	l.surfaces = slices.Repeat([]Surface{{RoadEdge: FarFromRoads}}, len(l.heights))
	g.recipe.shape(l)
	if err := g.patches.overlay(g.recipe.grid, l, new(unpacker)); err != nil {
		panic(err) // Every patch was packed here, and has not changed since.
	}
	return l
}

// Changes returns areas outside which no sample or plant differs from another ground's: none if the two are the
// same, and the whole terrain if they have different recipes. Its cost follows what has changed.
func (g *Ground) Changes(since *Ground) (areas []Area) {
	r := g.recipe
	if since == nil || since.recipe.fingerprint != r.fingerprint {
		return []Area{{Cells: max(r.x.cells, r.z.cells)}}
	}
	for p := range g.patches.notIn(&since.patches) {
		areas = r.appendChange(areas, p, since.patches.at(p.at))
	}
	for p := range since.patches.notIn(&g.patches) {
		if g.patches.at(p.at) == nil {
			areas = r.appendChange(areas, p, nil)
		}
	}
	return areas
}

// appendChange adds a square round the cells in which a patch differs from another, which may be nil.
func (g grid) appendChange(areas []Area, p, other *patch) []Area {
	mine, theirs := p.edits(), other.edits()
	own, changed := g.samplesOfPatch(p.at), noBlock
	for i := range mine {
		if mine[i] != theirs[i] {
			changed = changed.with(own.nth(i))
		}
	}
	if changed.size() == 0 {
		return areas
	}
	return append(areas, Area{changed.first.x - 1, changed.first.z - 1, max(changed.last.x-changed.first.x, changed.last.z-changed.first.z) + 2})
}

func (p *patch) edits() *edits {
	all := new(edits)
	if p != nil {
		if _, err := unpack(p.data, all); err != nil {
			panic(err) // As in look.
		}
	}
	return all
}
