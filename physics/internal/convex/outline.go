package convex

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Outline is the points over which two shapes touch, and the scratch space for finding them.
type Outline struct {
	Normal geom.Vec3
	Points []collide.Point // on A, with their arms from the origin

	polygon, spare []geom.Vec3
}

// NewOutline has room for faces of 16 corners. It grows to fit larger ones.
func NewOutline() Outline {
	const room = 32
	return Outline{Points: make([]collide.Point, 0, room), polygon: make([]geom.Vec3, 0, room), spare: make([]geom.Vec3, 0, room)}
}

// Find sets the outline for a meeting. A face gives several points and so a steadier contact, so it is tried first.
func (o *Outline) Find(a, b *Convex, m *Meeting, motion geom.Vec3) {
	if !a.IsSphere() && !b.IsSphere() && o.clipFaces(a, b, m, motion) {
		return
	}
	m.locate(a, b)
	o.Normal = m.Normal
	o.Points = append(o.Points[:0], collide.Point{Arm: m.core.AddScaled(m.Normal, -a.Radius), Gap: m.Gap})
	if !a.IsSphere() && !b.IsSphere() && (a.isRound() || b.isRound()) {
		o.alongEdges(a, b, m.Gap)
	}
}

// clipFaces reports whether a face that points along the normal has the nearest part of the other shape over it.
func (o *Outline) clipFaces(a, b *Convex, m *Meeting, motion geom.Vec3) bool {
	faceB, cosineB := b.facing(m.Normal, motion)
	faceA, cosineA := a.facing(m.Normal.Neg(), motion.Neg())
	switch {
	case faceA != nil && cosineA > cosineB+tuning.FaceBias:
		o.clip(a, faceA, b)
		for i := range o.Points {
			p := &o.Points[i]
			p.Arm = p.Arm.AddScaled(o.Normal, -p.Gap)
		}
		o.Normal = o.Normal.Neg()
	case faceB != nil:
		o.clip(b, faceB, a)
	default:
		return false
	}
	for _, p := range o.Points {
		if p.Gap <= m.Gap+tuning.Skin {
			return true
		}
	}
	return false
}

// facing returns the face that points most nearly in a direction, if it can stand in for that: it must not stop a motion
// that the direction allows, nor allow much of one that it stops.
func (c *Convex) facing(direction, motion geom.Vec3) (best *shape.Face, cosine float32) {
	local := c.Axes.In(direction)
	cosine = tuning.FaceCosine
	for i := range c.Hull.Faces {
		if along := c.Hull.Faces[i].Normal.Dot(local); along > cosine {
			best, cosine = &c.Hull.Faces[i], along
		}
	}
	if best == nil {
		return nil, 0
	}
	wanted, stopped := geom.Max(-motion.Dot(direction), 0), -motion.Dot(c.Axes.Out(best.Normal))
	if stopped > geom.Mul(wanted, 1/tuning.FaceCosine)+2*tuning.Arrived || geom.Max(stopped, 0) < geom.Mul(wanted, tuning.SimilarNormal)-tuning.Skin {
		return nil, 0
	}
	return best, cosine
}

// clip sets the outline to the part of the incident shape's nearest side that is over a face of the reference.
func (o *Outline) clip(reference *Convex, face *shape.Face, incident *Convex) {
	normal, offset := reference.plane(face)
	o.polygon = incident.appendSide(o.polygon[:0], normal.Neg())
	from := reference.Vertex(face.Ring[len(face.Ring)-1])
	for _, i := range face.Ring {
		to := reference.Vertex(i)
		o.cut(from, to.Sub(from).Cross(normal).Normalized())
		from = to
	}
	o.Normal, o.Points = normal, o.Points[:0]
	for _, p := range o.polygon {
		p = p.AddScaled(normal, -incident.Radius)
		o.Points = append(o.Points, collide.Point{Arm: p, Gap: p.Dot(normal) - offset})
	}
}

// appendSide appends a capsule's axis, or else the face round the leading vertex that points most nearly in a direction.
func (c *Convex) appendSide(polygon []geom.Vec3, direction geom.Vec3) []geom.Vec3 {
	if c.isRound() {
		return append(polygon, c.Vertex(0), c.Vertex(1))
	}
	leading, local := c.support(direction), c.Axes.In(direction)
	best, most := &c.Hull.Faces[0], float32(-geom.Huge)
	for i := range c.Hull.Faces {
		face := &c.Hull.Faces[i]
		if along := face.Normal.Dot(local); along > most && (along > tuning.SameNormal || slices.Contains(face.Ring, leading)) {
			best, most = face, along
		}
	}
	for _, i := range best.Ring {
		polygon = append(polygon, c.Vertex(i))
	}
	return polygon
}

// cut keeps the part of the polygon that is behind a plane. An overhang no larger than the skin is left, so that flush
// faces keep their corners.
func (o *Outline) cut(origin, normal geom.Vec3) {
	if !slices.ContainsFunc(o.polygon, func(p geom.Vec3) bool { return p.Sub(origin).Dot(normal) > tuning.Skin }) {
		return
	}
	kept, from := o.spare[:0], o.polygon[len(o.polygon)-1]
	for i, to := range o.polygon {
		before, after := from.Sub(origin).Dot(normal), to.Sub(origin).Dot(normal)
		// A segment has the same edge twice.
		if (before > 0) != (after > 0) && (i > 0 || len(o.polygon) > 2) {
			kept = append(kept, from.Lerp(to, before/(before-after)))
		}
		if from = to; after <= 0 {
			kept = append(kept, to)
		}
	}
	o.polygon, o.spare = kept, o.polygon
}

// alongEdges adds the ends of the stretch over which a capsule lies beside another, or beside an edge.
func (o *Outline) alongEdges(a, b *Convex, gap float32) {
	const parallel = 0.99 // cosine
	first, second := a.leadingEdge(o.Normal.Neg()), b.leadingEdge(o.Normal)
	line := second.span.Normalized()
	if geom.Abs(first.span.Normalized().Dot(line)) < parallel {
		return
	}
	o.polygon = append(o.polygon[:0], first.from, first.from.Add(first.span))
	o.cut(second.from, line.Neg())
	o.cut(second.from.Add(second.span), line)
	for _, p := range o.polygon {
		apart := geom.Max(p.Sub(second.from).Cross(line).Length()-a.Radius-b.Radius, gap)
		o.Points = append(o.Points, collide.Point{Arm: p.AddScaled(o.Normal, -a.Radius), Gap: apart})
	}
}

// leadingEdge returns the edge from the leading vertex that falls back least.
func (c *Convex) leadingEdge(direction geom.Vec3) (best edge) {
	leading, least := c.support(direction), float32(geom.Huge)
	for i := range c.Hull.Edges {
		if ends := c.Hull.Edges[i].Ends; ends[0] == leading || ends[1] == leading {
			e := c.edge(&c.Hull.Edges[i])
			if slope := geom.Abs(e.span.Normalized().Dot(direction)); slope < least {
				best, least = e, slope
			}
		}
	}
	return best
}
