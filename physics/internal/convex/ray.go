package convex

import (
	"math"

	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Holds reports whether a point is inside a shape that is not a triangle.
func (c *Convex) Holds(p geom.Vec3) bool {
	if c.isRound() {
		return p.Sub(c.onAxis(p)).LengthSquared() < geom.Mul(c.Radius, c.Radius)
	}
	for i := range c.Hull.Faces {
		if normal, offset := c.plane(&c.Hull.Faces[i]); p.Dot(normal) >= offset {
			return false
		}
	}
	return true
}

// CastRay returns the fraction of a motion at which a point enters a shape that is not a triangle, and the normal there.
// The point must not start inside.
func (c *Convex) CastRay(origin, motion geom.Vec3) (fraction float32, normal geom.Vec3, ok bool) {
	if c.isRound() {
		return c.castAtRound(origin, motion)
	}
	enter, leave := float32(-1), float32(1)
	for i := range c.Hull.Faces {
		out, offset := c.plane(&c.Hull.Faces[i])
		height, rate := origin.Dot(out)-offset, motion.Dot(out)
		switch time := -height / rate; {
		case rate >= 0 && height > 0:
			return 0, normal, false
		case rate > 0:
			leave = geom.Min(leave, time)
		case rate < 0 && time > enter:
			enter, normal = time, out
		}
	}
	return enter, normal, enter >= 0 && enter <= leave
}

func (c *Convex) castAtRound(origin, motion geom.Vec3) (fraction float32, normal geom.Vec3, ok bool) {
	offset, step, arm := geom.Widen(origin).Sub(geom.Widen(c.Center)), geom.Widen(motion), geom.Widen(c.Axes[1].Scale(c.Scale.Y))
	time := min(enterBall(offset.Sub(arm), step, c.Radius), enterBall(offset.Add(arm), step, c.Radius))
	var along float64
	if length := arm.Dot(arm); length > 0 {
		start, speed := offset.Dot(arm)/length, step.Dot(arm)/length
		tube := enterBall(offset.Sub(arm.Scale(start)), step.Sub(arm.Scale(speed)), c.Radius)
		if math.Abs(start+float64(speed*tube)) <= 1 {
			time = min(time, tube)
		}
		along = max(-1, min(start+float64(speed*time), 1))
	}
	if time > 1 {
		return 0, normal, false
	}
	return float32(time), offset.Add(step.Scale(time)).Sub(arm.Scale(along)).Narrow().Normalized(), true
}

// enterBall returns when a point comes within a radius of the origin, or a huge time if it never does.
func enterBall(start, step geom.Wide, radius float32) float64 {
	speed, closing, moment := step.Dot(step), -start.Dot(step), start.Cross(step)
	room := float64(speed*float64(radius)*float64(radius)) - moment.Dot(moment)
	if closing <= 0 || room < 0 {
		return geom.Huge
	}
	return max((closing-math.Sqrt(room))/speed, 0)
}

// Drop lets a ball at the origin down by at most a distance. It does not rest on a shape that it starts in.
func (c Convex) Drop(radius, distance float32) (collide.Rest, bool) {
	const steepest = 0.05 // the least rise of a normal from which the last of the gap is worked out
	ball := Ball(geom.Vec3{}, radius)
	m := Meet(&ball, &c, geom.Vec3{Y: -distance})
	if !m.Met || m.Clearance < -tuning.Skin || m.Normal.Y <= tuning.Touching {
		return collide.Rest{}, false
	}
	point, fallen := m.Nearest(&ball, &c).Point, geom.Mul(distance, m.Time)
	rest := collide.Rest{Point: point.Sub(geom.Vec3{Y: fallen}), Height: -fallen - m.Gap/geom.Max(m.Normal.Y, steepest)}
	if rest.OnEdge = !c.isRound(); c.isRound() {
		rest.Level = m.Normal.Y
	}
	for i := range c.Hull.Faces {
		if normal, offset := c.plane(&c.Hull.Faces[i]); point.Dot(normal) > offset-tuning.Skin && normal.Dot(m.Normal) > 0 {
			rest.Level = geom.Max(rest.Level, normal.Y)
			rest.OnEdge = rest.OnEdge && normal.Dot(m.Normal) < 1-tuning.FaceBias
		}
	}
	return rest, true
}
