package terrain

import "github.com/wayfare/wayfare/physics/internal/geom"

// CastRay returns the fraction of a motion at which a point first passes down through the surface, and the normal there.
func (f *Field) CastRay(origin, motion geom.Vec3) (fraction float32, normal geom.Vec3, ok bool) {
	if !f.Covers(origin.X, origin.Z) {
		return f.walk(origin, motion)
	}
	// A wheel's ray nearly always stays over one triangle.
	cellX, u := split(geom.Mul(origin.X, f.perMetre), f.middleX, f.CellsX)
	cellZ, v := split(geom.Mul(origin.Z, f.perMetre), f.middleZ, f.CellsZ)
	endU, endV := u+geom.Mul(motion.X, f.perMetre), v+geom.Mul(motion.Z, f.perMetre)
	if endU < 0 || endU > 1 || endV < 0 || endV > 1 || halfOf(u, v) != halfOf(endU, endV) {
		return f.walk(origin, motion)
	}
	plane := f.planeAt(cellX, cellZ, u, v)
	above := origin.Y - plane.Height
	fall := geom.Mul(plane.SlopeX, motion.X) + geom.Mul(plane.SlopeZ, motion.Z) - motion.Y
	if above < 0 || above > fall || fall <= 0 {
		return 0, geom.Vec3{}, false
	}
	return above / fall, plane.Normal(), true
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

// walk follows the ray's height above the ground, which is linear between the borders of triangles. Each piece starts
// with the very number that the last one ended on, so no ray slips through a border.
func (f *Field) walk(origin, motion geom.Vec3) (fraction float32, normal geom.Vec3, ok bool) {
	time, leave, ok := f.Bounds.Crosses(origin, motion)
	if !ok {
		return 0, geom.Vec3{}, false
	}
	start, speed, entry := origin.Scale(f.perMetre), motion.Scale(f.perMetre), origin.AddScaled(motion, time)
	x := newTrack(start.X, speed.X, f.middleX, f.column(entry.X), f.CellsX)
	z := newTrack(start.Z, speed.Z, f.middleZ, f.row(entry.Z), f.CellsZ)
	planeAt := func(time float32) Plane { return f.planeAt(x.cell, z.cell, x.within(time), z.within(time)) }
	above := entry.Y - planeAt(time).Height
	for {
		exitX, exitZ := x.exit(), z.exit()
		exit := geom.Clamp(geom.Min(exitX, exitZ), time, leave)
		ends, pieces := [2]float32{exit, exit}, 1
		if diagonal := (z.within(0) - x.within(0)) / (x.speed - z.speed); diagonal > time && diagonal < exit {
			ends[0], pieces = diagonal, 2
		}
		for _, end := range ends[:pieces] {
			next := origin.Y + geom.Mul(motion.Y, end) - planeAt(end).Height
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
