package shape

import (
	"math"

	"github.com/wayfare/wayfare/physics/internal/geom"
)

// A matrix is three rows. Those here are symmetric.
type matrix [3]geom.Wide

// addOuter adds weight · v vᵀ.
func (m *matrix) addOuter(v geom.Wide, weight float64) {
	w := v.Scale(weight)
	m[0], m[1], m[2] = m[0].Add(v.Scale(w.X)), m[1].Add(v.Scale(w.Y)), m[2].Add(v.Scale(w.Z))
}

// mass describes matter of density 1 by its moments about the origin, which simply add up.
type mass struct {
	volume float64
	first  geom.Wide // ∫ r dV
	second matrix    // ∫ r rᵀ dV
}

func (s *Shape) moments() mass {
	half := geom.Widen(s.Half)
	switch s.Form {
	case BoxForm:
		volume := float64(8 * half.X * half.Y * half.Z)
		return diagonal(volume, geom.Wide{X: half.X * half.X, Y: half.Y * half.Y, Z: half.Z * half.Z}.Scale(volume/3))
	case RoundForm:
		// A cylinder of half length h, and two half balls whose own centres of mass lie 3r/8 beyond its ends.
		r, h := half.X, half.Y-half.X
		rr, hh := float64(r*r), float64(h*h)
		tube, ball := float64(2*math.Pi*rr*h), float64(4.0/3*math.Pi*rr*r)
		across := float64(tube*rr*0.25) + float64(ball*rr*0.2)
		along := tube*hh/3 + float64(ball*(float64(rr*0.2)+hh+float64(0.75*h*r)))
		return diagonal(tube+ball, geom.Wide{X: across, Y: along, Z: across})
	case HullForm, CompoundForm:
		return s.mass
	default:
		return mass{}
	}
}

func diagonal(volume float64, d geom.Wide) mass {
	return mass{volume: volume, second: matrix{{X: d.X}, {Y: d.Y}, {Z: d.Z}}}
}

// addTetrahedron adds the one between the origin and a triangle, or takes it away if the triangle faces the origin.
func (m *mass) addTetrahedron(a, b, c geom.Wide) {
	volume, sum := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
	m.volume += volume
	m.first = m.first.Add(sum.Scale(volume * 0.25))
	for _, v := range [4]geom.Wide{a, b, c, sum} {
		m.second.addOuter(v, volume/20)
	}
}

// addPart adds a mass that is centred on its own origin.
func (m *mass) addPart(part mass, axes *geom.Axes, center geom.Wide) {
	m.volume += part.volume
	m.first = m.first.Add(center.Scale(part.volume))
	m.second.addOuter(center, part.volume)
	for i, row := range part.second {
		turned := geom.Widen(axes[0]).Scale(row.X).Add(geom.Widen(axes[1]).Scale(row.Y)).Add(geom.Widen(axes[2]).Scale(row.Z))
		for k, share := range geom.Array(axes[i]) {
			m.second[k] = m.second[k].Add(turned.Scale(float64(share)))
		}
	}
}

// recentre moves the origin to the centre of mass, and returns where that was.
func (m *mass) recentre() geom.Wide {
	center := m.first.Scale(1 / m.volume)
	m.second.addOuter(center, -m.volume)
	m.first = geom.Wide{}
	return center
}

// Volume returns the space that the shape fills, which is 0 for a surface.
func (s *Shape) Volume() float32 { return float32(s.moments().volume) }

// InverseInertia returns the inverse inertia tensor about the shape's own axes, for a mass spread evenly through it, as
// xx, xy, xz, yy, yz, zz.
func (s *Shape) InverseInertia(kilograms float32) [6]float32 {
	m := s.moments()
	c := &m.second
	x := geom.Wide{X: c[1].Y + c[2].Z, Y: -c[0].Y, Z: -c[0].Z}
	y := geom.Wide{X: -c[0].Y, Y: c[0].X + c[2].Z, Z: -c[1].Z}
	z := geom.Wide{X: -c[0].Z, Y: -c[1].Z, Z: c[0].X + c[1].Y}
	scale := m.volume / float64(kilograms) / x.Dot(y.Cross(z))
	u, v, w := y.Cross(z).Scale(scale).Narrow(), z.Cross(x).Scale(scale).Narrow(), x.Cross(y).Scale(scale).Narrow()
	return [6]float32{u.X, u.Y, u.Z, v.Y, v.Z, w.Z}
}
