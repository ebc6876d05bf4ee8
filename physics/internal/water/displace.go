package water

import (
	"math"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/shape"
)

// A displacement is the part of a shape that is under water. Buoyancy is vertical, so the height of its centre is not needed.
type displacement struct {
	volume float32
	moment geom.Vec3 // the volume times the level offset of its centre from the body's
	depth  float32   // of its lowest point
}

// displace measures a body under a surface that is some height above its centre.
func displace(scene *rigid.Scene, body int32, surface float32) (d displacement) {
	box, traits := &scene.Bodies[body].Box, &scene.Traits[body]
	if reach := box.Radius(geom.Vec3{Y: 1}); surface >= reach {
		return displacement{volume: scene.Volume(body), depth: reach + reach}
	}
	at := geom.Vec3{Y: -surface}
	if traits.Form != shape.CompoundForm {
		d.add(&shape.Shape{Model: traits.Model, Half: box.Half, Form: traits.Form}, &box.Axes, at)
		return d
	}
	for i := range traits.Model.Parts {
		part := &traits.Model.Parts[i]
		axes := geom.Axes{box.Axes.Out(part.Axes[0]), box.Axes.Out(part.Axes[1]), box.Axes.Out(part.Axes[2])}
		d.add(&part.Shape, &axes, at.Add(box.Axes.Out(part.Center)))
	}
	return d
}

// add takes a convex shape's place with the surface at height 0.
func (d *displacement) add(s *shape.Shape, axes *geom.Axes, at geom.Vec3) {
	switch s.Form {
	case shape.BoxForm:
		d.addBox(s.Half, axes, at)
	case shape.RoundForm:
		d.addCapsule(s, axes[1], at)
	default:
		for _, face := range s.Hull.Faces {
			corner := func(i int) geom.Vec3 { return at.Add(axes.Out(s.Hull.Vertices[face.Ring[i]])) }
			for i := 2; i < len(face.Ring); i++ {
				d.addFace(corner(0), corner(i-1), corner(i))
			}
		}
	}
}

func (d *displacement) addBox(half geom.Vec3, axes *geom.Axes, at geom.Vec3) {
	arms := [3]geom.Vec3{axes[0].Scale(half.X), axes[1].Scale(half.Y), axes[2].Scale(half.Z)}
	for i, out := range arms {
		u, v := arms[(i+1)%3], arms[(i+2)%3]
		for _, middle := range [2]geom.Vec3{at.Add(out), at.Sub(out)} {
			first, opposite := middle.Add(u.Add(v)), middle.Sub(u.Add(v))
			d.addFace(first, middle.Add(v.Sub(u)), opposite)
			d.addFace(first, opposite, middle.Add(u.Sub(v)))
			u, v = v, u
		}
	}
}

// addFace takes a triangle, anticlockwise from outside, and cuts off what is above the surface.
func (d *displacement) addFace(a, b, c geom.Vec3) {
	var wet [4]geom.Vec3
	count, from := 0, c
	for _, to := range [3]geom.Vec3{a, b, c} {
		if (from.Y < 0) != (to.Y < 0) {
			wet[count] = geom.Flat(from.Lerp(to, from.Y/(from.Y-to.Y)))
			count++
		}
		if from = to; to.Y < 0 {
			wet[count], d.depth = to, geom.Max(d.depth, -to.Y)
			count++
		}
	}
	for i := 2; i < count; i++ {
		d.addColumn(wet[0], wet[i-1], wet[i])
	}
}

// addColumn adds the water from a triangle up to the surface if it faces down, and takes it away if it faces up.
func (d *displacement) addColumn(a, b, c geom.Vec3) {
	twiceArea, heights := b.Sub(a).Cross(c.Sub(a)).Y, a.Y+b.Y+c.Y
	weighted := a.Add(b).Add(c).Scale(heights).AddScaled(a, a.Y).AddScaled(b, b.Y).AddScaled(c, c.Y)
	d.volume += geom.Mul(geom.Mul(twiceArea, heights), 1.0/6)
	d.moment = d.moment.AddScaled(geom.Flat(weighted), geom.Mul(twiceArea, 1.0/24))
}

// addCapsule shares a capsule's volume among balls along its axis. A sphere is one ball, which is exact.
func (d *displacement) addCapsule(s *shape.Shape, axis, at geom.Vec3) {
	const mostBalls = 32
	radius, length := s.Half.X, geom.Mul(s.Half.Y-s.Half.X, 2)
	balls := int(math.Ceil(float64(geom.Min(geom.Mul(length, 2)/radius, mostBalls-1)))) + 1
	each := s.Volume() / float32(balls)
	for i := range balls {
		center := at.AddScaled(axis, geom.Mul(length, float32(i)/float32(max(balls-1, 1))-0.5))
		wet := geom.Clamp((radius-center.Y)/radius, 0, 2)
		volume := geom.Mul(geom.Mul(geom.Mul(wet, wet), 3-wet), geom.Mul(each, 0.25))
		d.volume, d.moment = d.volume+volume, d.moment.AddScaled(geom.Flat(center), volume)
		d.depth = geom.Max(d.depth, radius-center.Y)
	}
}
