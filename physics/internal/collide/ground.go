package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// MaxPatches is the most patches between one box and the ground.
const MaxPatches = 4

// Ground collides boxes with terrain, and holds the scratch space for that.
//
// It does not take the terrain triangle by triangle, for then a box would catch on the edges between them. A box can only
// touch a surface in three ways: a corner on a triangle, an edge across a ridge, or a face on a peak. Level and hollow
// edges are neither ridges nor peaks, and so are never met.
type Ground struct {
	// Lid is the one that the last call laid under its box, or zero if that was outside the field's bounds.
	Lid terrain.Lid

	box     geom.Box
	field   *terrain.Field
	motion  geom.Vec3
	margin  float32
	touches []touch
	points  []Point
	patches [MaxPatches]Patch
}

type touch struct {
	Point
	normal geom.Vec3
}

// NewGround returns scratch space that is enough for a box over about a hundred cells.
func NewGround() Ground { return Ground{touches: make([]touch, 0, 256), points: make([]Point, 0, 256)} }

// Patches returns where a box touches the field, or comes within a margin of it during a motion that stays within some
// bounds. The result lasts until the next call.
func (g *Ground) Patches(box *geom.Box, bounds *geom.Bounds, motion geom.Vec3, margin float32, field *terrain.Field) []Patch {
	g.find(box, bounds, motion, margin, field)
	count := 0
	for ; len(g.touches) > 0 && count < MaxPatches; count++ {
		g.group(&g.patches[count])
	}
	return g.patches[:count]
}

// Deepest returns where a box is deepest in the field, if it is in it at all.
func (g *Ground) Deepest(box *geom.Box, field *terrain.Field) (Nearest, bool) {
	bounds := box.Bounds()
	if g.find(box, &bounds, geom.Vec3{}, 0, field); len(g.touches) == 0 {
		return Nearest{}, false
	}
	t := g.deepest()
	return Nearest{box.Center.Add(t.Arm).AddScaled(t.normal, -t.Gap), t.normal, t.Gap}, true
}

func (g *Ground) find(box *geom.Box, bounds *geom.Bounds, motion geom.Vec3, margin float32, field *terrain.Field) {
	g.touches = g.touches[:0]
	span, ok := field.Under(bounds)
	if !ok {
		g.Lid = terrain.Lid{}
		return
	}
	up, half := underside(box)
	if g.Lid = field.Lid(span, up); clearance(&g.Lid, box, up, motion) > half+margin {
		return
	}
	g.box, g.field, g.motion, g.margin = *box, field, motion, margin
	g.corners()
	for z := span.Z0; z <= span.Z1+1; z++ {
		for x := span.X0; x <= span.X1+1; x++ {
			g.around(x, z, span, bounds.Low.Y)
		}
	}
}

// ClearOf reports whether a lid that was laid earlier shows that Patches would find nothing. It asks for a slop more than
// Patches does, so that not even rounding makes the result depend on which lid a body has kept.
func ClearOf(lid *terrain.Lid, box *geom.Box, motion geom.Vec3, margin float32) bool {
	up, half := underside(box)
	return clearance(lid, box, up, motion) > half+margin+tuning.Slop
}

// clearance returns how far a box's centre stays above the ground under a lid, along an upward axis.
func clearance(lid *terrain.Lid, box *geom.Box, up, motion geom.Vec3) float32 {
	return geom.Min(motion.Dot(up), 0) - lid.Reach(box.Center, up)
}

// underside returns the box's most nearly upward axis, and its half size along that.
func underside(box *geom.Box) (up geom.Vec3, half float32) {
	up, half = box.Axes[1], box.Half.Y
	if geom.Abs(box.Axes[0].Y) > geom.Abs(up.Y) {
		up, half = box.Axes[0], box.Half.X
	}
	if geom.Abs(box.Axes[2].Y) > geom.Abs(up.Y) {
		up, half = box.Axes[2], box.Half.Z
	}
	return up.Scale(geom.CopySign(1, up.Y)), half
}

func (g *Ground) reach(normal geom.Vec3) float32 { return g.margin - geom.Min(g.motion.Dot(normal), 0) }

func (g *Ground) offer(arm, normal geom.Vec3, gap float32) {
	if gap < g.reach(normal) {
		g.touches = append(g.touches, touch{Point{arm, gap}, normal})
	}
}

// corners tests each corner against the triangle under it, and against any other that it is about to run into.
func (g *Ground) corners() {
	fast := g.motion.LengthSquared() > tuning.Margin*tuning.Margin
	for i := range 8 {
		arm := g.box.Axes.Out(geom.Times(g.box.Half, geom.V(float32(i&1*2-1), float32(i&2-1), float32(i&4/2-1))))
		corner := g.box.Center.Add(arm)
		var under geom.Vec3
		if g.field.Covers(corner.X, corner.Z) {
			plane := g.field.Surface(corner.X, corner.Z)
			under = plane.Normal()
			g.offer(arm, under, geom.Mul(corner.Y-plane.Height, under.Y))
		}
		if !fast {
			continue
		}
		if fraction, ahead, ok := g.field.CastRay(corner, g.motion); ok && ahead.Dot(under) < tuning.SameNormal {
			g.offer(arm, ahead, geom.Mul(-fraction, g.motion.Dot(ahead)))
		}
	}
}

func (g *Ground) deepest() touch {
	deepest := g.touches[0]
	for _, t := range g.touches {
		if t.Gap < deepest.Gap {
			deepest = t
		}
	}
	return deepest
}

// group moves the deepest touch, and those that face the same way, into a patch.
func (g *Ground) group(patch *Patch) {
	leader, rest := g.deepest(), g.touches[:0]
	var sum geom.Vec3
	g.points = g.points[:0]
	for _, t := range g.touches {
		if t.normal.Dot(leader.normal) <= tuning.SameNormal {
			rest = append(rest, t)
		} else if g.points = append(g.points, t.Point); t.Gap <= leader.Gap+tuning.Skin {
			sum = sum.Add(t.normal)
		}
	}
	g.touches = rest
	patch.Normal, patch.Offset = sum.Normalized(), g.box.Center
	// A fast or buried box touches with its top corners too, but they must not crowd out the bottom ones.
	half := g.box.Half
	patch.Keep(g.points, leader.Gap+geom.Max(g.margin, min(half.X, half.Y, half.Z)))
	if patch.Misses(leader.Point) {
		g.touches = append(g.touches, leader)
	}
}
