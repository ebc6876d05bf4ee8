package terrain

import (
	"math"
	"sync/atomic"
)

// Source makes the tiles of a field. See physics.TerrainSource.
type Source interface {
	Range() (low, high float32)
	Ceiling(tileX, tileZ int) float32
	Fill(tileX, tileZ int, heights *Heights)
}

// A store keeps the tiles that a source has made, for every version of a field. It takes no lock: two goroutines that
// miss the same tile both make it, to the same bits.
//
// Reading a tile writes nothing. Instead, trim moves every tile from used to idle, and the next reader moves it back.
type store struct {
	source     Source
	low, high  float32
	cell       float32
	tilesX     int
	used, idle []atomic.Pointer[Tile]
	ceilings   []atomic.Uint32 // the inverse of a float's bits, so that 0 is no number
}

// Sourced returns a field that asks a source for each tile when it needs it.
func Sourced(samplesX, samplesZ int, cell float32, source Source) *Field {
	f := newField(samplesX, samplesZ, cell, blankPage)
	tiles := f.tilesX * ((f.CellsZ-1)/TileCells + 1)
	f.store = &store{
		source: source, cell: cell, tilesX: f.tilesX,
		used: make([]atomic.Pointer[Tile], tiles), idle: make([]atomic.Pointer[Tile], tiles), ceilings: make([]atomic.Uint32, tiles),
	}
	f.store.low, f.store.high = source.Range()
	f.measure()
	return f
}

func (s *store) tile(x, z int) *Tile {
	if t := s.used[z*s.tilesX+x].Load(); t != nil {
		return t
	}
	return s.fetch(x, z)
}

func (s *store) fetch(x, z int) *Tile {
	i := z*s.tilesX + x
	t := s.idle[i].Load()
	if t == nil {
		t = new(Tile)
		s.source.Fill(x, z, &t.heights)
		t.measure(s.cell)
		if !(t.low >= s.low && t.high <= s.high) {
			panic("physics: a terrain's source gave heights outside its range")
		}
	}
	s.used[i].Store(t)
	return t
}

// Trim lets go of the source's tiles that have not been read since it last ran, and returns how many it keeps.
func (f *Field) Trim() (kept int) {
	if f.store == nil {
		return 0
	}
	for i := range f.store.used {
		used, idle := &f.store.used[i], &f.store.idle[i]
		t := used.Load()
		if t != idle.Load() {
			idle.Store(t)
		}
		if t != nil {
			used.Store(nil)
			kept++
		}
	}
	return kept
}

// Warm makes the tiles of a span, and counts as reading them.
func (f *Field) Warm(s Span) {
	for z := s.Z0; z <= s.Z1; z = z | tileMask + 1 {
		for x := s.X0; x <= s.X1; x = x | tileMask + 1 {
			f.tileOf(x, z)
		}
	}
}

// ceiling returns a height that the tile of a cell does not exceed, without making it. It ignores what the store
// happens to hold, since results must not depend on that.
func (f *Field) ceiling(x, z int) float32 {
	if t := f.pagedTile(x, z); t != nil {
		return t.high
	}
	x, z = x>>tileShift, z>>tileShift
	known := &f.store.ceilings[z*f.tilesX+x]
	if known.Load() == 0 {
		known.Store(^math.Float32bits(f.store.source.Ceiling(x, z)))
	}
	return math.Float32frombits(^known.Load())
}

// StaysBelow reports whether a span is sure to be lower than a floor. It makes no tile.
func (f *Field) StaysBelow(s Span, floor float32) bool {
	for z := s.Z0; z <= s.Z1; z = z | tileMask + 1 {
		for x := s.X0; x <= s.X1; x = x | tileMask + 1 {
			if f.ceiling(x, z) >= floor {
				return false
			}
		}
	}
	return true
}
