package solid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// A touch is a contact point that is yet to join a patch.
type touch struct {
	collide.Point
	normal geom.Vec3
	time   float32 // as a fraction of the motion
}

type grouping struct {
	touches []touch
	points  []collide.Point
	patches [collide.MaxPatches]collide.Patch
}

// group adds the touches to a count of patches, the most pressing first, and returns the new count. Those farther than a
// depth behind the nearest of a patch are the first to be left out. A sphere's touches are kept apart, as its points
// differ only by their normals.
func (g *grouping) group(count int, other, motion geom.Vec3, depth float32, sphere bool) int {
	same := float32(tuning.SameNormal)
	if sphere {
		same = 1 - tuning.FaceBias
	}
	for ; len(g.touches) > 0 && count < len(g.patches); count++ {
		leader, rest := g.mostPressing(motion), g.touches[:0]
		var sum geom.Vec3
		g.points = g.points[:0]
		for _, t := range g.touches {
			if t.normal.Dot(leader.normal) <= same {
				rest = append(rest, t)
				continue
			}
			// An edge that the body is sliding away from must not tilt the floor that it is still on.
			if g.add(t.Point); t.Gap <= leader.Gap+tuning.Skin && motion.Dot(t.normal.Sub(leader.normal)) < tuning.Arrived {
				sum = sum.Add(t.normal)
			}
		}
		g.touches = rest
		patch := &g.patches[count]
		patch.Normal, patch.Offset = sum.Normalized(), motion.Scale(leader.time).Sub(other)
		patch.Keep(g.points, geom.Max(leader.Gap, 0)+depth)
		if patch.Misses(leader.Point) {
			g.touches = append(g.touches, leader)
		}
	}
	return count
}

// add keeps only the nearer of two points in one place, as pieces that lie side by side each offer theirs.
func (g *grouping) add(p collide.Point) {
	for i := range g.points {
		if old := &g.points[i]; old.Arm.Sub(p.Arm).LengthSquared() < tuning.Skin*tuning.Skin {
			old.Gap = geom.Min(old.Gap, p.Gap)
			return
		}
	}
	g.points = append(g.points, p)
}

// mostPressing returns the touch that the motion would leave deepest.
func (g *grouping) mostPressing(motion geom.Vec3) touch {
	best, least := g.touches[0], float32(geom.Huge)
	for _, t := range g.touches {
		if gap := t.Gap + geom.Min(motion.Dot(t.normal), 0); gap < least {
			best, least = t, gap
		}
	}
	return best
}
