package shape

import "github.com/wayfare/wayfare/physics/internal/geom"

// Part is a convex shape within a compound.
type Part struct {
	Shape  Shape
	Axes   geom.Axes
	Center geom.Vec3
}

// AppendParts appends a shape at a pose, or all its parts if it is a compound.
func AppendParts(parts []Part, s Shape, pose geom.Pose) []Part {
	axes := geom.AxesOf(pose.Rotation)
	if s.Form != CompoundForm {
		return append(parts, Part{s, axes, pose.Position})
	}
	for _, p := range s.Parts {
		turned := geom.Axes{axes.Out(p.Axes[0]), axes.Out(p.Axes[1]), axes.Out(p.Axes[2])}
		parts = append(parts, Part{p.Shape, turned, pose.Position.Add(axes.Out(p.Center))})
	}
	return parts
}

// NewCompound takes over at least one part.
func NewCompound(parts []Part) Shape {
	m, origin := &Model{Parts: parts}, geom.Widen(parts[0].Center)
	for i := range parts {
		m.mass.addPart(parts[i].Shape.moments(), &parts[i].Axes, geom.Widen(parts[i].Center).Sub(origin))
	}
	m.Centre = origin.Add(m.mass.recentre()).Narrow()
	var half geom.Vec3
	bounds := make([]geom.Bounds, len(parts))
	for i := range parts {
		parts[i].Center = parts[i].Center.Sub(m.Centre)
		if parts[i].Center.LengthSquared() < parts[m.middle].Center.LengthSquared() {
			m.middle = i
		}
		bounds[i] = parts[i].bounds()
		half = geom.Highest(half, geom.Highest(bounds[i].High, bounds[i].Low.Neg()))
	}
	m.Index = newIndex(bounds)
	return Shape{Model: m, Half: half, Form: CompoundForm}
}

func (p *Part) bounds() geom.Bounds {
	half := p.Shape.Half
	switch p.Shape.Form {
	case RoundForm:
		axis := p.Axes[1].Scale(half.Y - half.X)
		return geom.Between(p.Center.Sub(axis), p.Center.Add(axis)).Grown(half.X)
	case HullForm:
		bounds := geom.Between(p.Center, p.Center)
		for _, vertex := range p.Shape.Hull.Vertices {
			placed := p.Center.Add(p.Axes.Out(vertex))
			bounds = geom.Bounds{Low: geom.Lowest(bounds.Low, placed), High: geom.Highest(bounds.High, placed)}
		}
		return bounds
	default:
		box := geom.Box{Half: half, Axes: p.Axes, Center: p.Center}
		return box.Bounds()
	}
}
