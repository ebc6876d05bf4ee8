package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// A polygon is a face of one box as seen from a face of the other: two coordinates across that face, and the height
// above it. Each of four cuts adds at most one corner; the rest is room for rounding.
type polygon struct {
	corners [12][3]float32
	count   int
}

// clip fills the patch with the part of the other box's nearest face that is over the given face.
func (p *boxPair) clip(face int, margin float32, patch *Patch) {
	reference, incident, between, k := p.b, p.a, p.offset, face
	if face >= 3 {
		reference, incident, between, k = p.a, p.b, p.offset.Neg(), face-3
	}
	half := geom.Array(reference.Half)
	out := reference.Axes[k].Scale(geom.CopySign(1, reference.Axes[k].Dot(between)))
	frame := geom.Axes{reference.Axes[following[k]], reference.Axes[following[k+1]], out}
	var shape polygon
	shape.face(incident, between, &frame)
	shape.cut(0, half[following[k]])
	shape.cut(1, half[following[k+1]])

	patch.Normal, patch.Offset = out.Neg(), p.offset
	var origin geom.Vec3
	if face < 3 {
		patch.Normal, origin = out, p.offset
	}
	var points [len(shape.corners)]Point
	near := false
	for i := range shape.count {
		corner := &shape.corners[i]
		points[i] = Point{frame.Out(geom.V(corner[0], corner[1], corner[2])).Sub(origin), corner[2] - half[k]}
		near = near || points[i].Gap <= margin
	}
	if near {
		patch.Keep(points[:shape.count], margin)
	}
}

// face sets the polygon to the face of a box that looks most nearly down the frame's last axis.
func (s *polygon) face(box *geom.Box, center geom.Vec3, frame *geom.Axes) {
	axes, half := geom.Axes{frame.In(box.Axes[0]), frame.In(box.Axes[1]), frame.In(box.Axes[2])}, geom.Array(box.Half)
	k := 0
	for i := 1; i < 3; i++ {
		if geom.Abs(axes[i].Z) > geom.Abs(axes[k].Z) {
			k = i
		}
	}
	middle := frame.In(center).AddScaled(axes[k], geom.CopySign(half[k], -axes[k].Z))
	u, v := axes[following[k]].Scale(half[following[k]]), axes[following[k+1]].Scale(half[following[k+1]])
	s.add(middle.Add(u).Add(v))
	s.add(middle.Sub(u).Add(v))
	s.add(middle.Sub(u).Sub(v))
	s.add(middle.Add(u).Sub(v))
}

func (s *polygon) add(v geom.Vec3) {
	if s.count < len(s.corners) {
		corner := &s.corners[s.count]
		corner[0], corner[1], corner[2] = v.X, v.Y, v.Z
		s.count++
	}
}

// cut keeps the part within ±limit in one coordinate. An overhang no larger than the skin is left, so that flush faces
// keep their four corners.
func (s *polygon) cut(coordinate int, limit float32) {
	var over, under bool
	for i := range s.count {
		at := s.corners[i][coordinate]
		over, under = over || at > limit+tuning.Skin, under || at < -limit-tuning.Skin
	}
	if over {
		s.cutSide(coordinate, 1, limit)
	}
	if under {
		s.cutSide(coordinate, -1, limit)
	}
}

func (s *polygon) cutSide(coordinate int, sign, limit float32) {
	if s.count == 0 {
		return
	}
	corners, count := s.corners, s.count
	s.count = 0
	last := &corners[count-1]
	from, fromBeyond := geom.V(last[0], last[1], last[2]), geom.Mul(last[coordinate], sign)-limit
	for i := range count {
		corner := &corners[i]
		to, toBeyond := geom.V(corner[0], corner[1], corner[2]), geom.Mul(corner[coordinate], sign)-limit
		if (fromBeyond > 0) != (toBeyond > 0) {
			s.add(from.Lerp(to, fromBeyond/(fromBeyond-toBeyond)))
		}
		if toBeyond <= 0 {
			s.add(to)
		}
		from, fromBeyond = to, toBeyond
	}
}

func (p *boxPair) edgeAxis(edge int) geom.Vec3 {
	return p.a.Axes[edge/3].Cross(p.b.Axes[edge%3]).Normalized()
}

// cross fills the patch with the one point where two edges cross.
func (p *boxPair) cross(edge int, patch *Patch) {
	normal := p.edgeAxis(edge)
	normal = normal.Scale(geom.CopySign(1, normal.Dot(p.offset)))
	fromA, toA := edgeOf(p.a, edge/3, normal.Neg())
	fromB, toB := edgeOf(p.b, edge%3, normal)
	onA, _ := nearestOnSegments(fromA, toA, fromB.Sub(p.offset), toB.Sub(p.offset))
	patch.Normal, patch.Offset = normal, p.offset
	patch.add(Point{onA, p.edges[edge].gap})
}

// edgeOf returns the ends, from the centre, of the edge along axis k that lies farthest in a direction.
func edgeOf(box *geom.Box, k int, direction geom.Vec3) (from, to geom.Vec3) {
	from = box.Corner(direction)
	return from, from.AddScaled(box.Axes[k], geom.Mul(-2, from.Dot(box.Axes[k])))
}
