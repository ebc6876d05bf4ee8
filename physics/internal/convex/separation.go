package convex

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Separation is how shape A lies to shape B.
type Separation struct {
	Normal geom.Vec3 // from B to A
	Gap    float32   // negative for an overlap

	core geom.Vec3 // where A's core is nearest to B
	sunk bool      // the cores overlap, and that point is yet to be found
}

// Separate returns the distance between two shapes, or the shortest way for A out of B.
func Separate(a, b *Convex) Separation {
	if a.isRound() && (b.Hull == cube || b.Hull == triangle) {
		if s, ok := roundAgainst(a, b); ok {
			return s
		}
	} else if s, ok := distance(a, b); ok {
		return s
	}
	return depth(a, b)
}

// roundAgainst is a short cut for the commonest pairs, while their cores are apart.
func roundAgainst(a, b *Convex) (Separation, bool) {
	capsule := geom.Capsule{A: a.Vertex(0), B: a.Vertex(uint8(len(a.Hull.Vertices) - 1))}
	var near collide.Nearest
	if b.Hull == cube {
		near = collide.CapsuleBox(&capsule, &geom.Box{Half: b.Scale, Axes: b.Axes, Center: b.Center})
	} else {
		near = collide.CapsuleTriangle(&capsule, &geom.Triangle{b.Center, b.Center.Add(b.Axes[0]), b.Center.Add(b.Axes[1])})
	}
	core := a.onAxis(near.Point.AddScaled(near.Normal, near.Gap)) // or rounding would topple an upright capsule
	return Separation{Normal: near.Normal, Gap: near.Gap - a.Radius, core: core}, near.Gap > tuning.Touching
}

// locate finds the point for cores that overlap, by lifting one just clear of the other.
func (s *Separation) locate(a, b *Convex) {
	if !s.sunk {
		return
	}
	lowered := *b
	lowered.Center = b.Center.AddScaled(s.Normal, s.Gap+a.Radius+b.Radius-tuning.Skin)
	s.sunk, s.core = false, a.Vertex(a.support(s.Normal.Neg()))
	if apart, ok := distance(a, &lowered); ok {
		s.core = apart.core
	}
}

// Nearest returns the separation with its point on B.
func (s Separation) Nearest(a, b *Convex) collide.Nearest {
	s.locate(a, b)
	return collide.Nearest{Point: s.core.AddScaled(s.Normal, -a.Radius-s.Gap), Normal: s.Normal, Gap: s.Gap}
}
