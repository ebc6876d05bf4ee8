package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
)

// clip fills the patch with the part of the other box's nearest face that is over the given face.
func (p *boxPair) clip(face int, margin float32, patch *Patch) {
	reference, incident, between, k := p.b, p.a, p.offset, face
	if face >= 3 {
		reference, incident, between, k = p.a, p.b, p.offset.Neg(), face-3
	}
	half, u, v := geom.Array(reference.Half), following[k], following[k+1]
	out := reference.Axes[k].Scale(geom.CopySign(1, reference.Axes[k].Dot(between)))
	o := layout.Overlay{
		Frame: geom.Axes{reference.Axes[u], reference.Axes[v], out}, Half: [3]float32{half[u], half[v], half[k]},
		Normal: out.Neg(), Offset: p.offset, Margin: margin,
	}
	if face < 3 {
		o.Normal, o.Origin = out, p.offset
	}
	o.Corners = lowestFace(incident, between, &o.Frame)
	new(Clipper).Clip(&o, patch)
}

// lowestFace returns the corners of the face of a box that looks most nearly down the frame's last axis.
func lowestFace(box *geom.Box, center geom.Vec3, frame *geom.Axes) [4][3]float32 {
	axes, half := geom.Axes{frame.In(box.Axes[0]), frame.In(box.Axes[1]), frame.In(box.Axes[2])}, geom.Array(box.Half)
	k := 0
	for i := 1; i < 3; i++ {
		if geom.Abs(axes[i].Z) > geom.Abs(axes[k].Z) {
			k = i
		}
	}
	middle := frame.In(center).AddScaled(axes[k], geom.CopySign(half[k], -axes[k].Z))
	u, v := axes[following[k]].Scale(half[following[k]]), axes[following[k+1]].Scale(half[following[k+1]])
	ahead, behind := middle.Add(u), middle.Sub(u)
	return [4][3]float32{geom.Array(ahead.Add(v)), geom.Array(behind.Add(v)), geom.Array(behind.Sub(v)), geom.Array(ahead.Sub(v))}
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
