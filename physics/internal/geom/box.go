package geom

// Axes are the three unit axes of a rotated thing, as seen from outside.
type Axes [3]Vec3

// AxesOf returns the axes that q turns x, y and z to.
func AxesOf(q Quat) Axes {
	return Axes{q.Rotate(Vec3{X: 1}), q.Rotate(Vec3{Y: 1}), q.Rotate(Vec3{Z: 1})}
}

// Out maps a direction from these axes to the outer ones.
func (a *Axes) Out(v Vec3) Vec3 { return a[0].Scale(v.X).AddScaled(a[1], v.Y).AddScaled(a[2], v.Z) }

// In maps a direction from the outer axes to these.
func (a *Axes) In(v Vec3) Vec3 { return Vec3{a[0].Dot(v), a[1].Dot(v), a[2].Dot(v)} }

// Box is a box of any orientation.
type Box struct {
	Half   Vec3
	Axes   Axes
	Center Vec3
}

// Radius returns how far the box reaches from its centre along a direction, times that direction's length.
func (b *Box) Radius(direction Vec3) float32 {
	return Mul(Abs(b.Axes[0].Dot(direction)), b.Half.X) + Mul(Abs(b.Axes[1].Dot(direction)), b.Half.Y) +
		Mul(Abs(b.Axes[2].Dot(direction)), b.Half.Z)
}

// Corner returns the offset from the centre to the corner that lies farthest along a direction.
func (b *Box) Corner(direction Vec3) Vec3 {
	d := b.Axes.In(direction)
	return b.Axes.Out(Vec3{CopySign(b.Half.X, d.X), CopySign(b.Half.Y, d.Y), CopySign(b.Half.Z, d.Z)})
}

// Bounds returns the least bounds that hold the box.
func (b *Box) Bounds() Bounds {
	reach := Magnitudes(b.Axes[0]).Scale(b.Half.X).
		AddScaled(Magnitudes(b.Axes[1]), b.Half.Y).
		AddScaled(Magnitudes(b.Axes[2]), b.Half.Z)
	return Bounds{b.Center.Sub(reach), b.Center.Add(reach)}
}

// Capsule is every point within Radius of the segment from A to B.
type Capsule struct {
	A, B   Vec3
	Radius float32
}

// Bounds returns the least bounds that hold the capsule.
func (c *Capsule) Bounds() Bounds { return Between(c.A, c.B).Grown(c.Radius) }

// Triangle has its corners anticlockwise as seen from its front.
type Triangle [3]Vec3

// Normal returns the direction that the triangle's front faces.
func (t *Triangle) Normal() Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Normalized() }

// Bounds is a box aligned with the world's axes.
type Bounds struct{ Low, High Vec3 }

// Between returns the least bounds that hold two points.
func Between(a, b Vec3) Bounds { return Bounds{Lowest(a, b), Highest(a, b)} }

// Grown returns b with every face moved out by a margin.
func (b Bounds) Grown(margin float32) Bounds {
	m := Vec3{margin, margin, margin}
	return Bounds{b.Low.Sub(m), b.High.Add(m)}
}

// Swept returns the bounds of all that b passes through in a motion.
func (b Bounds) Swept(motion Vec3) Bounds {
	return Bounds{b.Low.Add(Lowest(motion, Vec3{})), b.High.Add(Highest(motion, Vec3{}))}
}

// Overlaps reports whether b and c share a point.
func (b *Bounds) Overlaps(c *Bounds) bool {
	return b.Low.X <= c.High.X && c.Low.X <= b.High.X && b.Low.Z <= c.High.Z && c.Low.Z <= b.High.Z &&
		b.Low.Y <= c.High.Y && c.Low.Y <= b.High.Y
}

// Contains reports whether all of c is within b.
func (b *Bounds) Contains(c *Bounds) bool {
	return b.Low.X <= c.Low.X && c.High.X <= b.High.X && b.Low.Z <= c.Low.Z && c.High.Z <= b.High.Z &&
		b.Low.Y <= c.Low.Y && c.High.Y <= b.High.Y
}

// Crosses returns the fractions of a motion from origin between which it is within b, cut to the range 0 to 1.
func (b *Bounds) Crosses(origin, motion Vec3) (enter, leave float32, ok bool) {
	enter, leave = slab(origin.X, motion.X, b.Low.X, b.High.X, 0, 1)
	enter, leave = slab(origin.Z, motion.Z, b.Low.Z, b.High.Z, enter, leave)
	enter, leave = slab(origin.Y, motion.Y, b.Low.Y, b.High.Y, enter, leave)
	return enter, leave, enter <= leave
}

func slab(origin, motion, low, high, enter, leave float32) (float32, float32) {
	if motion == 0 {
		if origin < low || origin > high {
			return 1, 0
		}
		return enter, leave
	}
	a, b := (low-origin)/motion, (high-origin)/motion
	return Max(enter, Min(a, b)), Min(leave, Max(a, b))
}
