package collide

import (
	"math"
	"math/bits"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Each of four cuts adds at most one corner to a face; the rest is room for rounding.
const maxCorners = 16

// Clipper is scratch space for cutting one box's face to another's.
type Clipper struct {
	polygons [2][maxCorners][3]float32
	points   [maxCorners]Point
}

// Clip fills the patch with the part of an overlay that is over the face. An overhang no larger than the skin is left, so
// that flush faces keep their four corners.
func (c *Clipper) Clip(o *layout.Overlay, patch *Patch) {
	corners, spare := o.Corners[:], 0
	for coordinate := range 2 {
		for sides := overhangs(corners, coordinate, o.Half[coordinate]+tuning.Skin); sides != 0; sides &= sides - 1 {
			sign := float32(1 - 2*bits.TrailingZeros32(sides))
			corners, spare = cut(corners, &c.polygons[spare&1], coordinate, sign, o.Half[coordinate]), spare+1
		}
	}
	points, few := c.points[:len(corners)], len(corners) <= len(patch.Points)
	if few {
		points = patch.Points[:len(corners)]
	}
	var near uint32
	x, y, z := o.Frame[0], o.Frame[1], o.Frame[2]
	for i := range points {
		corner, point := &corners[i], &points[i]
		point.Arm, point.Gap = x.Scale(corner[0]).AddScaled(y, corner[1]).AddScaled(z, corner[2]).Sub(o.Origin), corner[2]-o.Half[2]
		near |= negative(o.Margin-point.Gap) ^ 1
	}
	patch.Normal, patch.Offset = o.Normal, o.Offset
	switch {
	case near == 0:
		patch.Count = 0
	case few:
		patch.Count = len(points)
		patch.pairUp()
	default:
		patch.Keep(points, o.Margin)
	}
}

// negative returns a number's sign bit. Which corners are beyond what is as good as random, so nothing here branches on it.
func negative(x float32) uint32 { return math.Float32bits(x) >> 31 }

// overhangs returns bit 0 if a corner is above a limit in one coordinate, and bit 1 if one is below its opposite.
func overhangs(corners [][3]float32, coordinate int, limit float32) (sides uint32) {
	for i := range corners {
		at := corners[i][coordinate&1]
		sides |= negative(limit-at) | negative(limit+at)<<1
	}
	return sides
}

// cut keeps the part of a polygon in which a coordinate, times a sign, is within a limit.
func cut(corners [][3]float32, kept *[maxCorners][3]float32, coordinate int, sign, limit float32) [][3]float32 {
	if len(corners) == 0 {
		return nil
	}
	var count uint32
	last := &corners[len(corners)-1]
	from, fromRoom := geom.V(last[0], last[1], last[2]), limit-geom.Mul(last[coordinate&1], sign)
	for i := range corners {
		corner := &corners[i]
		to, toRoom := geom.V(corner[0], corner[1], corner[2]), limit-geom.Mul(corner[coordinate&1], sign)
		// Both are always written, and are overwritten unless they are counted.
		crossing, next := from.Lerp(to, fromRoom/(fromRoom-toRoom)), &kept[count%maxCorners]
		next[0], next[1], next[2] = crossing.X, crossing.Y, crossing.Z
		count += negative(fromRoom) ^ negative(toRoom)
		next = &kept[count%maxCorners]
		next[0], next[1], next[2] = to.X, to.Y, to.Z
		count += negative(toRoom) ^ 1
		from, fromRoom = to, toRoom
	}
	return kept[:min(count, maxCorners)]
}
