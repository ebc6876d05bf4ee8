package solid

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/convex"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Contacts collides solids, and holds the scratch space for that.
//
// Taken one by one, the pieces of a floor would each stop a body with their edges. So they are taken nearest first, and
// each leaves behind the plane on which it was met. A later piece that lies wholly behind such a plane can only push the
// way that the plane does. This needs no knowledge of neighbours, so it holds for meshes that do not join up and for the
// parts of a compound too.
type Contacts struct {
	motion     geom.Vec3
	margin     float32
	clearance  float32
	candidates []candidate
	order      []int32
	shields    []shield
	outline    convex.Outline
	grouping
}

// A candidate is a piece of B that a piece of A comes near, where it is then.
type candidate struct {
	piece convex.Convex
	convex.Meeting
	when, rank float32
}

type shield struct {
	normal geom.Vec3
	offset float32
}

// NewContacts returns scratch space that is enough for a body near 32 triangles. It grows to fit more.
func NewContacts() Contacts {
	const room = 32
	return Contacts{
		candidates: make([]candidate, 0, room), order: make([]int32, 0, room), shields: make([]shield, 0, room),
		outline: convex.NewOutline(), grouping: grouping{touches: make([]touch, 0, 2*room), points: make([]collide.Point, 0, 2*room)},
	}
}

// Patches returns where A, which is at the origin, touches B, or comes within a margin of it during a motion. The result
// lasts until the next call. If there is none, clearance is no more than their distance.
func (c *Contacts) Patches(a, b *Solid, motion geom.Vec3, margin float32) (patches []collide.Patch, clearance float32) {
	c.motion, c.margin, c.clearance, c.touches = motion.Scale(tuning.Foresight), margin, 0, c.touches[:0]
	thinnest := min(a.Shape.Half.X, a.Shape.Half.Y, a.Shape.Half.Z)
	var near geom.Bounds
	if a.Shape.Form == shape.CompoundForm {
		near = b.bounds().Grown(margin)
	}
	a.pieces(near, c.motion.Neg(), func(piece convex.Convex) {
		if b.Field == nil || !c.unearth(&piece, b, geom.Min(thinnest, tuning.Margin)) {
			c.gather(&piece, b, geom.Min(geom.Mul(thinnest, 0.25), tuning.Slop))
			c.touchCandidates(&piece)
		}
	})
	if len(c.touches) == 0 && max(a.Shape.Form, b.Shape.Form) < shape.CompoundForm {
		return nil, c.clearance
	}
	count := c.group(0, b.Center, c.motion, geom.Max(margin, thinnest), a.Shape.IsSphere())
	if count > 0 && !a.Shape.IsSphere() && c.guardCore(a, b) {
		count = c.group(min(count, collide.MaxPatches-1), b.Center, c.motion, 0, true)
	}
	return c.patches[:count], 0
}

// guardCore reports whether a ball inside A would meet B, and leaves its touches. A fast body that lands on a corner can
// turn about that and carry its middle through a wall, but turning does not move a ball.
func (c *Contacts) guardCore(a, b *Solid) bool {
	center, radius := a.Shape.Core()
	if c.motion.LengthSquared() < geom.Mul(radius, radius) {
		return false
	}
	ball := convex.Ball(a.Axes.Out(center), geom.Mul(radius, tuning.Core))
	c.margin, c.touches = 0, c.touches[:0]
	c.gather(&ball, b, 0)
	c.touchCandidates(&ball)
	return len(c.touches) > 0
}

// unearth handles a piece whose core is buried in a terrain, where the triangles no longer tell which way is out.
func (c *Contacts) unearth(a *convex.Convex, ground *Solid, tolerance float32) bool {
	if ground.deepestUnderground(a).Gap > -geom.Max(a.Radius, tolerance) {
		return false
	}
	for i := range a.Hull.Vertices {
		vertex := a.Vertex(uint8(i))
		if normal, height, ok := ground.underfoot(vertex); ok && height-a.Radius+geom.Min(c.motion.Dot(normal), 0) < c.margin {
			c.touches = append(c.touches, touch{collide.Point{Arm: vertex.AddScaled(normal, -a.Radius), Gap: height - a.Radius}, normal, 0})
		}
	}
	return true
}

func (c *Contacts) gather(a *convex.Convex, b *Solid, tolerance float32) {
	const wall = 0.5 // the rise of a normal below which a floor that is as near comes first
	c.candidates, c.order = c.candidates[:0], c.order[:0]
	var near geom.Bounds
	if b.Shape.Form >= shape.CompoundForm {
		near = a.Bounds().Grown(c.margin)
	}
	b.pieces(near, c.motion, func(piece convex.Convex) {
		if convex.Misses(a, &piece, c.motion, c.margin) {
			return
		}
		m := convex.Meet(a, &piece, c.motion)
		if c.clearance = m.Clearance; m.Least(c.motion) > c.margin || !b.canPush(m.Normal) {
			return
		}
		glides := m.Glide(a, &piece, c.motion, tolerance)
		next := candidate{piece: piece, Meeting: m, rank: m.Gap}
		if glides {
			next.rank -= geom.Mul(tolerance, 0.5)
		}
		if m.Least(c.motion)-geom.Min(m.Gap, 0) < -tolerance {
			next.when = m.Time
		}
		if geom.Abs(m.Normal.Y) < wall {
			next.rank += tolerance
		}
		c.order, c.candidates = append(c.order, int32(len(c.candidates))), append(c.candidates, next)
	})
	slices.SortFunc(c.order, func(i, j int32) int {
		p, q := &c.candidates[i], &c.candidates[j]
		return cmp.Or(cmp.Compare(p.when, q.when), cmp.Compare(p.rank, q.rank), cmp.Compare(i, j))
	})
}

func (c *Contacts) touchCandidates(a *convex.Convex) {
	c.shields = c.shields[:0]
	for _, i := range c.order {
		next := &c.candidates[i]
		travel := c.motion.Scale(next.Time)
		reach := func(normal geom.Vec3) float32 { return next.piece.Reach(normal) + travel.Dot(normal) }
		if k := slices.IndexFunc(c.shields, func(s shield) bool { return reach(s.normal) <= s.offset }); k >= 0 {
			next.Turn(a, &next.piece, c.shields[k].normal)
		} else {
			c.shields = append(c.shields, shield{next.Normal, reach(next.Normal) + tuning.Flush})
		}
		c.outline.Find(a, &next.piece, &next.Meeting, c.motion)
		closed := geom.Max(-travel.Dot(c.outline.Normal), 0)
		for _, p := range c.outline.Points {
			c.touches = append(c.touches, touch{collide.Point{Arm: p.Arm, Gap: p.Gap + closed}, c.outline.Normal, next.Time})
		}
	}
}
