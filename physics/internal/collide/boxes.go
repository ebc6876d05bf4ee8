package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// An axis is a direction that might separate two boxes.
type axis struct {
	gap  float32 // between the boxes' shadows on it
	rate float32 // how much the motion widens that
}

func (a axis) least() float32 { return a.gap + geom.Min(a.rate, 0) }

// boxPair tests two boxes by the separating axis theorem.
type boxPair struct {
	a, b           *geom.Box
	offset, motion geom.Vec3 // of A from B
	cosines        [3][3]float32
	faces          [6]axis // B's, then A's
	edges          [9]axis // A's axis i across B's axis j, at 3i + j
}

// Boxes finds the patch over which two boxes touch, or will during A's motion relative to B. If they stay more than a
// margin apart, the patch is empty and clearance is no more than their distance.
func Boxes(a, b *geom.Box, motion geom.Vec3, margin float32, patch *Patch) (clearance float32) {
	var p boxPair
	p.a, p.b, p.offset, p.motion = a, b, a.Center.Sub(b.Center), motion
	patch.Count = 0
	if apart, ok := p.testFaces(margin); ok {
		return apart
	}
	if face, ok := p.grazedFace(); ok {
		p.clip(face, margin+geom.Max(-p.faces[face].rate, 0), patch)
		return 0
	}
	if apart, ok := p.testEdges(margin); ok {
		return apart
	}
	if !p.meet(margin, patch) {
		face, edge := widest(p.faces[:], tuning.Skin), widest(p.edges[:], 0)
		p.touch(face, edge, p.edges[edge].gap > p.faces[face].gap+tuning.Slop, margin+motion.Length(), patch)
	}
	return 0
}

func along(distance, speed, radii float32) axis {
	return axis{geom.Abs(distance) - radii, geom.Mul(speed, geom.CopySign(1, distance))}
}

// testFaces stops at an axis on which the boxes stay more than a margin apart.
func (p *boxPair) testFaces(margin float32) (gap float32, apart bool) {
	halfA, halfB := geom.Array(p.a.Half), geom.Array(p.b.Half)
	for j := range p.b.Axes {
		direction := p.b.Axes[j]
		c := p.a.Axes.In(direction)
		p.cosines[0][j], p.cosines[1][j], p.cosines[2][j] = c.X, c.Y, c.Z
		p.faces[j] = along(p.offset.Dot(direction), p.motion.Dot(direction), halfB[j]+geom.Magnitudes(c).Dot(p.a.Half))
		if p.faces[j].least() > margin {
			return p.faces[j].gap, true
		}
	}
	for i := range p.a.Axes {
		direction, c := p.a.Axes[i], geom.V(p.cosines[i][0], p.cosines[i][1], p.cosines[i][2])
		p.faces[3+i] = along(p.offset.Dot(direction), p.motion.Dot(direction), halfA[i]+geom.Magnitudes(c).Dot(p.b.Half))
		if p.faces[3+i].least() > margin {
			return p.faces[3+i].gap, true
		}
	}
	return 0, false
}

var following = [4]int{1, 2, 0, 1}

func (p *boxPair) testEdges(margin float32) (gap float32, apart bool) {
	const parallel = 1e-4 // squared sine below which the faces' axes do as well
	halfA, halfB := geom.Array(p.a.Half), geom.Array(p.b.Half)
	offset, motion := geom.Array(p.a.Axes.In(p.offset)), geom.Array(p.a.Axes.In(p.motion))
	c := &p.cosines
	for i := range 3 {
		i1, i2 := following[i], following[i+1]
		for j := range 3 {
			j1, j2 := following[j], following[j+1]
			edge := &p.edges[3*i+j]
			sineSquared := geom.Mul(c[i1][j], c[i1][j]) + geom.Mul(c[i2][j], c[i2][j])
			if sineSquared < parallel {
				*edge = axis{gap: -geom.Huge}
				continue
			}
			radii := geom.Mul(halfA[i1], geom.Abs(c[i2][j])) + geom.Mul(halfA[i2], geom.Abs(c[i1][j])) +
				geom.Mul(halfB[j1], geom.Abs(c[i][j2])) + geom.Mul(halfB[j2], geom.Abs(c[i][j1]))
			scaled := along(geom.Mul(offset[i2], c[i1][j])-geom.Mul(offset[i1], c[i2][j]),
				geom.Mul(motion[i2], c[i1][j])-geom.Mul(motion[i1], c[i2][j]), radii)
			scale := 1 / geom.Sqrt(sineSquared)
			*edge = axis{geom.Mul(scaled.gap, scale), geom.Mul(scaled.rate, scale)}
			if edge.least() > margin {
				return edge.gap, true
			}
		}
	}
	return 0, false
}

// grazedFace looks for a face that the other box stays outside of, within the slop, for the whole tick. Then nothing can
// go badly wrong on any other axis. A level face is preferred, which is what lets a crate slide from one floor box onto
// the next without meeting its side.
func (p *boxPair) grazedFace() (face int, ok bool) {
	best := float32(-geom.Huge)
	for i, candidate := range &p.faces {
		if score := candidate.least(); score > -tuning.Slop {
			score += geom.Mul(geom.Min(candidate.rate, 0), tuning.Foresight-1)
			if score += geom.Mul(geom.Abs(p.faceAxis(i).Y), 2*tuning.Slop); score > best+tuning.Skin {
				face, best, ok = i, score, true
			}
		}
	}
	return face, ok
}

func (p *boxPair) faceAxis(face int) geom.Vec3 {
	if face < 3 {
		return p.b.Axes[face]
	}
	return p.a.Axes[face-3]
}
