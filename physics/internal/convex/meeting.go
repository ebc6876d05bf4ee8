package convex

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Meeting is how two shapes lie when A's motion brings them together. If it does not, it is a plane between them that
// the motion does not cross, so that a contact on it cannot stop a body that would have passed by.
type Meeting struct {
	Separation
	Time      float32 // as a fraction of the motion
	Clearance float32 // the gap at the start
	Met       bool
}

// Meet is Newton's method on the gap, which is a convex function of the motion, so that the steps never overshoot. It
// moves B back along the motion to where it is at that time, as seen from A.
func Meet(a, b *Convex, motion geom.Vec3) Meeting {
	const maxSteps = 24
	start, m := b.Center, Meeting{Separation: Separate(a, b)}
	m.Clearance = m.Gap
	for range maxSteps {
		if m.Gap < tuning.Arrived {
			break
		}
		approach := -motion.Dot(m.Normal)
		if m.Gap > geom.Mul(approach, 1-m.Time) {
			return m
		}
		m.Time += m.Gap / approach
		b.Center = start.AddScaled(motion, -m.Time)
		m.Separation = Separate(a, b)
	}
	m.Met = true
	return m
}

// Misses is a quick test that B is a triangle whose plane A stays more than a margin away from throughout a motion.
func Misses(a, b *Convex, motion geom.Vec3, margin float32) bool {
	if b.Hull != triangle {
		return false
	}
	out := b.Axes[2].Scale(geom.CopySign(1, a.Center.Sub(b.Center).Dot(b.Axes[2])))
	return -a.Reach(out.Neg())-b.Center.Dot(out)+geom.Min(motion.Dot(out), 0) > margin
}

// Least returns the gap across the meeting's plane at its narrowest from then on.
func (m *Meeting) Least(motion geom.Vec3) float32 {
	return m.Gap + geom.Mul(geom.Min(motion.Dot(m.Normal), 0), 1-m.Time)
}

// Sweep returns where a moving shape first meets another. They must not overlap at the start.
func Sweep(a *Convex, motion geom.Vec3, b Convex) (collide.Impact, bool) {
	if Misses(a, &b, motion, tuning.Arrived) {
		return collide.Impact{}, false
	}
	m := Meet(a, &b, motion)
	if !m.Met || motion.Dot(m.Normal) >= 0 {
		return collide.Impact{}, false
	}
	return collide.Impact{Point: m.Nearest(a, &b).Point.AddScaled(motion, m.Time), Normal: m.Normal, Fraction: m.Time}, true
}

// Turn gives the meeting another normal.
func (m *Meeting) Turn(a, b *Convex, normal geom.Vec3) {
	m.locate(a, b)
	m.Normal = normal
}

// Glide turns the meeting to a face of B that A stays outside of, within a tolerance, if that hinders the motion less.
// A body rests a hair's breadth deep, and would otherwise strike the edge of the next floor along. As between two boxes,
// a level face is preferred to a wall.
func (m *Meeting) Glide(a, b *Convex, motion geom.Vec3, tolerance float32) (turned bool) {
	const wall = 0.7 // the cosine beyond which a face is another side of B altogether
	normal, best := m.Normal, geom.Min(motion.Dot(m.Normal), 0)+tuning.Arrived
	if best > 0 && geom.Abs(normal.Y) > wall {
		return false
	}
	for i := range b.Hull.Faces {
		out, offset := b.plane(&b.Hull.Faces[i])
		rate := motion.Dot(out)
		score := geom.Min(rate, 0)
		if out.Dot(normal) < wall {
			score += geom.Mul(geom.Abs(out.Y)-geom.Abs(normal.Y), 2*tuning.Slop)
		}
		if score <= best {
			continue
		}
		if gap := -a.Reach(out.Neg()) - offset; gap+geom.Mul(geom.Min(rate, 0), 1-m.Time) > -tolerance {
			m.Turn(a, b, out)
			if best, turned = score, true; m.Met {
				m.Gap = gap
			}
		}
	}
	return turned
}
