package terrain

import "github.com/wayfare/wayfare/physics/internal/geom"

// Plane is the surface at one place: its height there, and its rise over run along each axis.
type Plane struct{ Height, SlopeX, SlopeZ float32 }

// Normal returns the direction that the plane faces.
func (p Plane) Normal() geom.Vec3 {
	y := 1 / geom.Sqrt(geom.Mul(p.SlopeX, p.SlopeX)+geom.Mul(p.SlopeZ, p.SlopeZ)+1)
	return geom.V(geom.Mul(-p.SlopeX, y), y, geom.Mul(-p.SlopeZ, y))
}

// Covers reports whether there is ground over or under a place. The outer edge counts.
func (f *Field) Covers(x, z float32) bool {
	return x >= f.Bounds.Low.X && x <= f.Bounds.High.X && z >= f.Bounds.Low.Z && z <= f.Bounds.High.Z
}

// Surface returns the triangle over or under a place that the field covers.
func (f *Field) Surface(x, z float32) Plane {
	cellX, u := split(geom.Mul(x, f.perMetre), f.middleX, f.CellsX)
	cellZ, v := split(geom.Mul(z, f.perMetre), f.middleZ, f.CellsZ)
	return f.planeAt(cellX, cellZ, u, v)
}

// split turns a distance from the origin, in cells, into a cell and a fraction of it. The fraction is not taken from the
// sum, which on a large field has lost precision.
func split(distance, middle float32, cells int) (cell int, fraction float32) {
	cell = min(int(distance+middle), cells-1)
	return cell, distance - (float32(cell) - middle)
}

func (f *Field) planeAt(cellX, cellZ int, u, v float32) Plane {
	t := f.tileOf(cellX, cellZ)
	riseX, riseZ := t.rises(cellX, cellZ, halfOf(u, v))
	height := t.heights[cellZ&tileMask][cellX&tileMask] + (geom.Mul(riseX, u) + geom.Mul(riseZ, v))
	return Plane{height, geom.Mul(riseX, f.perMetre), geom.Mul(riseZ, f.perMetre)}
}

func halfOf(u, v float32) int {
	half := 0
	if v > u {
		half = 1
	}
	return half
}

// Span is a rectangle of cells, ends included.
type Span struct{ X0, Z0, X1, Z1 int }

// Under returns the cells over or under some bounds, if there are any.
func (f *Field) Under(b *geom.Bounds) (Span, bool) {
	if !f.Bounds.Overlaps(b) {
		return Span{}, false
	}
	return Span{f.column(b.Low.X), f.row(b.Low.Z), f.column(b.High.X), f.row(b.High.Z)}, true
}

// Clamping comes first because targets disagree on converting a number that is out of range.
func (f *Field) column(x float32) int {
	return int(geom.Clamp(geom.Mul(x, f.perMetre)+f.middleX, 0, float32(f.CellsX-1)))
}

func (f *Field) row(z float32) int {
	return int(geom.Clamp(geom.Mul(z, f.perMetre)+f.middleZ, 0, float32(f.CellsZ-1)))
}

// Steepest returns a rise over run that no triangle of a span exceeds.
func (f *Field) Steepest(s Span) float32 {
	var steepest float32
	for z := s.Z0; z <= s.Z1; z = z | tileMask + 1 {
		for x := s.X0; x <= s.X1; x = x | tileMask + 1 {
			steepest = geom.Max(steepest, f.tileOf(x, z).steepest)
		}
	}
	return steepest
}

// Triangles returns the two triangles of a cell, facing up, unless all of it is lower than a floor.
func (f *Field) Triangles(x, z int, floor float32, triangles *[2]geom.Triangle) bool {
	t, u, v := f.tileOf(x, z), x&tileMask, z&tileMask
	h00, h10, h01, h11 := t.heights[v][u], t.heights[v][u+1], t.heights[v+1][u], t.heights[v+1][u+1]
	if h00 < floor && h10 < floor && h01 < floor && h11 < floor {
		return false
	}
	x0, x1, z0, z1 := f.X(x), f.X(x+1), f.Z(z), f.Z(z+1)
	first, last := geom.V(x0, h00, z0), geom.V(x1, h11, z1)
	triangles[0][0], triangles[0][1], triangles[0][2] = first, last, geom.V(x1, h10, z0)
	triangles[1][0], triangles[1][1], triangles[1][2] = first, geom.V(x0, h01, z1), last
	return true
}
