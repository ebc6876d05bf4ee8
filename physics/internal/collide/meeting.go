package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// meet handles boxes that are apart now and whose last gap closes within the motion. Points found where they are could
// miss each other, so it finds them where the boxes meet, on the axis that closes last.
func (p *boxPair) meet(margin float32, patch *Patch) bool {
	face, faceTime := lastToClose(p.faces[:])
	edge, edgeTime := lastToClose(p.edges[:])
	time := geom.Max(faceTime, edgeTime)
	if time == 0 || time > 1 {
		return false
	}
	p.offset = p.offset.AddScaled(p.motion, time)
	p.testFaces(geom.Huge)
	p.testEdges(geom.Huge)
	widestFace, widestEdge := widest(p.faces[:], 0), widest(p.edges[:], 0)
	if geom.Max(p.faces[widestFace].gap, p.edges[widestEdge].gap) > margin {
		return true // another gap has opened by then
	}
	if edgeTime > faceTime {
		p.touch(p.faceMostAlong(p.edgeAxis(edge)), edge, true, margin, patch)
	} else {
		p.touch(face, widestEdge, false, margin, patch)
	}
	for i := range patch.Count {
		patch.Points[i].Gap -= geom.Mul(p.motion.Dot(patch.Normal), time)
	}
	return true
}

// lastToClose returns the fraction of the motion at which the last of some gaps closes, or 0 if none is open.
func lastToClose(axes []axis) (last int, time float32) {
	for i, a := range axes {
		if a.gap <= 0 {
			continue
		}
		if closes := a.gap / geom.Max(-a.rate, 1/geom.Huge); closes > time {
			last, time = i, closes
		}
	}
	return last, time
}

// faceMostAlong returns the face with the widest gap of those that point along a direction, if there are any.
func (p *boxPair) faceMostAlong(direction geom.Vec3) int {
	faces := p.faces
	for i := range faces {
		if geom.Abs(p.faceAxis(i).Dot(direction)) <= sameWay {
			faces[i].gap = -geom.Huge
		}
	}
	return widest(faces[:], tuning.Skin)
}

// widest returns the axis with the greatest gap. A later one has to win by a bias, so that rounding does not decide.
func widest(axes []axis, bias float32) int {
	best := 0
	for i, a := range axes {
		if a.gap > axes[best].gap+bias {
			best = i
		}
	}
	return best
}

// sameWay is the cosine within which a face's normal can stand in for that of two crossed edges.
const sameWay = 0.995

// touch fills the patch from a face, or from a pair of edges if it is they that cross. A face gives several points and so
// a steadier contact, so it is tried first whenever it points the same way.
func (p *boxPair) touch(face, edge int, crossed bool, margin float32, patch *Patch) {
	closesAsFast := p.faces[face].rate < p.edges[edge].rate+tuning.Margin
	if !crossed || closesAsFast && geom.Abs(p.edgeAxis(edge).Dot(p.faceAxis(face))) > sameWay {
		p.clip(face, margin, patch)
	}
	if gap := p.edges[edge].gap; patch.Count == 0 && gap <= margin && gap > p.faces[face].gap-tuning.Slop {
		p.cross(edge, patch)
	}
}
