package terrain

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Ray is a point's motion, and the first surface that it is known to meet.
type Ray struct {
	Origin, Motion geom.Vec3
	Body           int32 // 0 until it has met one
	Fraction       float32
	Normal         geom.Vec3
}

// Meet records a surface, unless the ray meets another sooner.
func (r *Ray) Meet(body int32, fraction float32, normal geom.Vec3) {
	if r.Body == 0 || fraction < r.Fraction {
		r.Body, r.Fraction, r.Normal = body, fraction, normal
	}
}

// CastRays has rays meet the field, as the given body, where they pass down through its surface.
//
// A wheel's ray nearly always stays over one triangle. That case is written out without calls, so that the processor can
// work on several rays at once.
func (f *Field) CastRays(body int32, rays []Ray) {
	for i := range rays {
		r := &rays[i]
		if f.Covers(r.Origin.X, r.Origin.Z) {
			cellX, u := split(geom.Mul(r.Origin.X, f.perMetre), f.middleX, f.CellsX)
			cellZ, v := split(geom.Mul(r.Origin.Z, f.perMetre), f.middleZ, f.CellsZ)
			runU, runV, half := geom.Mul(r.Motion.X, f.perMetre), geom.Mul(r.Motion.Z, f.perMetre), halfOf(u, v)
			if endU, endV := u+runU, v+runV; endU >= 0 && endU <= 1 && endV >= 0 && endV <= 1 && half == halfOf(endU, endV) {
				t := f.tileOf(cellX, cellZ)
				riseX, riseZ := t.rises(cellX, cellZ, half)
				above := r.Origin.Y - (t.heights[cellZ&tileMask][cellX&tileMask] + (geom.Mul(riseX, u) + geom.Mul(riseZ, v)))
				if fall := geom.Mul(riseX, runU) + geom.Mul(riseZ, runV) - r.Motion.Y; above >= 0 && above <= fall && fall > 0 {
					upward := geom.V(-riseX, f.Cell, -riseZ)
					r.Meet(body, above/fall, upward.Scale(1/upward.Length()))
				}
				continue
			}
		}
		if fraction, normal, ok := f.CastRay(r.Origin, r.Motion); ok {
			r.Meet(body, fraction, normal)
		}
	}
}

// A track follows a ray along one axis of the grid.
type track struct {
	cell, last, step int
	start, speed     float32 // in cells from the origin
	middle           float32
}

func newTrack(start, speed, middle float32, cell, cells int) track {
	t := track{cell: cell, last: cells - 1, step: 1, start: start, speed: speed, middle: middle}
	if speed < 0 {
		t.last, t.step = 0, -1
	}
	return t
}

// within returns how far across its present cell the ray is at a time.
func (t *track) within(time float32) float32 {
	return t.start - (float32(t.cell) - t.middle) + geom.Mul(t.speed, time)
}

// exit returns when the ray leaves its present cell.
func (t *track) exit() float32 {
	if t.speed == 0 || t.cell == t.last {
		return geom.Huge
	}
	return (float32(max(t.step, 0)) - t.within(0)) / t.speed
}

// CastRay returns the fraction of a motion at which a point first passes down through the surface, and the normal there.
//
// It follows the ray's height above the ground, which is linear between the borders of triangles. Each piece starts
// with the very number that the last one ended on, so no ray slips through a border. It reads no tile of a source
// that it passes well over, which changes no bit of the result.
func (f *Field) CastRay(origin, motion geom.Vec3) (fraction float32, normal geom.Vec3, ok bool) {
	time, leave, ok := f.Bounds.Crosses(origin, motion)
	if !ok {
		return 0, geom.Vec3{}, false
	}
	start, speed, entry := origin.Scale(f.perMetre), motion.Scale(f.perMetre), origin.AddScaled(motion, time)
	x := newTrack(start.X, speed.X, f.middleX, f.column(entry.X), f.CellsX)
	z := newTrack(start.Z, speed.Z, f.middleZ, f.row(entry.Z), f.CellsZ)
	heightAt := func(time float32) float32 { return origin.Y + geom.Mul(motion.Y, time) }
	planeAt := func(time float32) Plane { return f.planeAt(x.cell, z.cell, x.within(time), z.within(time)) }
	var above float32
	// While above is not known, the ray has just come from the cell of these tracks.
	known, fromX, fromZ := false, x, z
	for {
		exitX, exitZ := x.exit(), z.exit()
		exit := geom.Clamp(geom.Min(exitX, exitZ), time, leave)
		if f.store != nil && geom.Min(heightAt(time), heightAt(exit)) > f.ceiling(x.cell, z.cell)+tuning.Margin {
			time, known, fromX, fromZ = exit, false, x, z
		} else if !known {
			above, known = heightAt(time)-f.planeAt(fromX.cell, fromZ.cell, fromX.within(time), fromZ.within(time)).Height, true
		}
		ends, pieces := [2]float32{exit, exit}, 1
		if diagonal := (z.within(0) - x.within(0)) / (x.speed - z.speed); diagonal > time && diagonal < exit {
			ends[0], pieces = diagonal, 2
		}
		for i := 0; known && i < pieces; i++ {
			end := ends[i]
			next := heightAt(end) - planeAt(end).Height
			if above >= 0 && next <= 0 && next < above {
				return time + geom.Mul(end-time, above/(above-next)), planeAt(geom.Mul(time+end, 0.5)).Normal(), true
			}
			time, above = end, next
		}
		switch {
		case time >= leave:
			return 0, geom.Vec3{}, false
		case exitX < exitZ:
			x.cell += x.step
		default:
			z.cell += z.step
		}
	}
}
