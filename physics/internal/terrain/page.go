package terrain

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
)

const (
	pageShift = 4
	pageMask  = 1<<pageShift - 1
	pageCells = TileCells << pageShift
)

// A page is a square of tiles. Fields share whole pages, so that neither making an edit nor finding it again has to
// visit every tile.
type page struct {
	tiles     [1 << (2 * pageShift)]*Tile
	low, high float32
}

var (
	blankPage = &page{low: geom.Huge, high: -geom.Huge}
	levelPage = &page{tiles: [1 << (2 * pageShift)]*Tile(slices.Repeat([]*Tile{&level}, 1<<(2*pageShift)))}
)

// pageOf returns where the tile of a cell belongs.
func (f *Field) pageOf(x, z int) (page, slot int) {
	return z>>(tileShift+pageShift)*f.pagesX + x>>(tileShift+pageShift), z>>tileShift&pageMask<<pageShift | x>>tileShift&pageMask
}

// firstCell is the reverse of pageOf.
func (f *Field) firstCell(page, slot int) (x, z int) {
	return page%f.pagesX*pageCells + slot&pageMask*TileCells, page/f.pagesX*pageCells + slot>>pageShift*TileCells
}

// pagedTile returns the tile of a cell, or nil if it is left to the store.
func (f *Field) pagedTile(x, z int) *Tile {
	page, slot := f.pageOf(x, z)
	return f.pages[page].tiles[slot]
}

// Placed is a tile and its place in a field, counted in tiles.
type Placed struct {
	X, Z int
	Tile *Tile
}

// With returns a field that has some other tiles.
func (f *Field) With(tiles []Placed) *Field {
	g := *f
	g.pages = slices.Clone(f.pages)
	for _, t := range tiles {
		page, slot := f.pageOf(t.X*TileCells, t.Z*TileCells)
		if g.pages[page] == f.pages[page] {
			g.pages[page] = new(*f.pages[page])
		}
		g.pages[page].tiles[slot] = t.Tile
	}
	for i, p := range g.pages {
		if p != f.pages[i] {
			g.measurePage(i)
		}
	}
	g.measure()
	return &g
}

func (f *Field) measurePage(i int) {
	p := f.pages[i]
	p.low, p.high = geom.Huge, -geom.Huge
	for slot, t := range &p.tiles {
		if x, z := f.firstCell(i, slot); t != nil && x < f.CellsX && z < f.CellsZ {
			p.low, p.high = min(p.low, t.low), max(p.high, t.high)
		}
	}
}
