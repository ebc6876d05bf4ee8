package convex

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// depth returns the shortest way for one core out of another that it overlaps, by the separating axis theorem.
func depth(a, b *Convex) Separation {
	s := Separation{Gap: -geom.Huge, sunk: true}
	outOfB, gapB := widestFace(b, a)
	outOfA, gapA := widestFace(a, b)
	if s.Normal, s.Gap = outOfB, gapB; gapA > gapB+tuning.Touching {
		s.Normal, s.Gap = outOfA.Neg(), gapA
	}
	// Edges that cross at less than this depth are within it of the other core, and so of each plane of that.
	within := tuning.Skin - s.Gap - a.Radius - b.Radius
	nearB, nearA := a.below(outOfB, b.Reach(outOfB)+within), b.below(outOfA, a.Reach(outOfA)+within)
	for i := range a.Hull.Edges {
		if !nearB.holds(&a.Hull.Edges[i]) {
			continue
		}
		first := a.edge(&a.Hull.Edges[i])
		for j := range b.Hull.Edges {
			if !nearA.holds(&b.Hull.Edges[j]) {
				continue
			}
			second := b.edge(&b.Hull.Edges[j])
			if normal, gap, ok := cross(&first, &second); ok && gap-a.Radius-b.Radius > s.Gap+tuning.Touching {
				s.Normal, s.Gap = normal, gap-a.Radius-b.Radius
			}
		}
	}
	if s.Gap == -geom.Huge {
		s.Normal, s.Gap = aside(a, b), -a.Radius-b.Radius
	}
	return s
}

// widestFace returns the normal of the face of one shape that another is least far behind, and the gap there.
func widestFace(c, other *Convex) (normal geom.Vec3, gap float32) {
	gap = -geom.Huge
	for i := range c.Hull.Faces {
		out, offset := c.plane(&c.Hull.Faces[i])
		if apart := -other.Reach(out.Neg()) - offset - c.Radius; apart > gap {
			normal, gap = out, apart
		}
	}
	return normal, gap
}

// aside returns a way apart for round shapes whose cores lie on one line.
func aside(a, b *Convex) geom.Vec3 {
	line := a.Axes[1]
	if a.IsSphere() {
		line = b.Axes[1]
	}
	if across := geom.V(0, -line.Z, line.Y).Normalized(); across != (geom.Vec3{}) {
		return across
	}
	return geom.Vec3{Y: 1}
}

// A halfSpace is in the coordinates of a hull's own vertices.
type halfSpace struct {
	vertices  []geom.Vec3
	direction geom.Vec3
	limit     float32
}

func (c *Convex) below(normal geom.Vec3, offset float32) halfSpace {
	return halfSpace{c.Hull.Vertices, c.pull(normal), offset - c.Center.Dot(normal)}
}

func (h *halfSpace) holds(e *shape.Edge) bool {
	return h.vertices[e.Ends[0]].Dot(h.direction) <= h.limit || h.vertices[e.Ends[1]].Dot(h.direction) <= h.limit
}

// An edge has its other end and its wings as offsets from its start.
type edge struct {
	from, span geom.Vec3
	wings      [2]geom.Vec3
}

func (c *Convex) edge(e *shape.Edge) edge {
	start := c.Hull.Vertices[e.Ends[0]]
	to := func(i uint8) geom.Vec3 { return c.Axes.Out(geom.Times(c.Hull.Vertices[i].Sub(start), c.Scale)) }
	return edge{c.place(start), to(e.Ends[1]), [2]geom.Vec3{to(e.Wings[0]), to(e.Wings[1])}}
}

// cross returns the direction across two edges, from B's to A's, if each is the part of its core that leads that way.
func cross(a, b *edge) (normal geom.Vec3, gap float32, ok bool) {
	const parallel = 1e-8 // squared sine below which the faces do as well
	across := a.span.Cross(b.span)
	leans := [4]float32{a.wings[0].Dot(across), a.wings[1].Dot(across), -b.wings[0].Dot(across), -b.wings[1].Dot(across)}
	least, most := min(leans[0], leans[1], leans[2], leans[3]), max(leans[0], leans[1], leans[2], leans[3])
	if least < 0 && most > 0 {
		return normal, 0, false
	}
	u, v := geom.Widen(a.span), geom.Widen(b.span)
	exact := u.Cross(v)
	if exact.Dot(exact) <= parallel*u.Dot(u)*v.Dot(v) {
		return normal, 0, false
	}
	if normal = exact.Direction(); least < 0 {
		normal = normal.Neg()
	}
	return normal, a.from.Sub(b.from).Dot(normal), true
}
