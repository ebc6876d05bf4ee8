package mover

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// ground is the highest place where a mover can stand.
type ground struct {
	collide.Rest
	body   int32 // 0 for none
	clears int32 // a terrain that a mover standing there is sure to be clear of
}

// A search lets the mover's lower ball down from top to the best rest so far.
type search struct {
	ground
	center geom.Vec3
	top    float32
	stride float32
}

// climb returns how far a stride can take the feet up or down.
func (w *Walker) climb(stride float32) float32 {
	return w.StepHeight + geom.Mul(stride, w.maxRise) + tuning.Slop
}

// findGround looks within reach above and below a position, which is a stride from the last.
func (w *Walker) findGround(feet geom.Vec3, reach, stride float32) ground {
	s := search{center: w.ball(feet), stride: stride}
	s.top, s.Height = s.center.Y+reach, s.center.Y-reach
	column := geom.Bounds{Low: feet.Sub(geom.V(w.Radius, reach, w.Radius)), High: geom.V(feet.X+w.Radius, s.top, feet.Z+w.Radius)}
	for _, body := range w.around(feet) {
		b := &w.Scene.Bodies[body]
		if field := w.Scene.Traits[body].Field; field != nil {
			w.searchField(&s, body, field, &column)
		} else if b.Bounds.Overlaps(&column) {
			if rest, ok := w.Scene.DropBall(body, geom.V(feet.X, s.top, feet.Z), w.Radius, s.top-s.Height); ok {
				w.consider(&s, body, rest)
			}
		}
	}
	return s.ground
}

// consider takes a rest if the mover can stand there. A round foot on an edge is lower than the edge, so a step's height
// is measured between the points touched, and its slope is that of the face behind the edge.
func (w *Walker) consider(s *search, body int32, rest collide.Rest) bool {
	if rest.Level < w.minLevel || rest.Height > s.top {
		return false
	}
	if rest.OnEdge {
		// A lift that merely brushes past does not pick up a mover that is standing still.
		if s.stride == 0 && body != w.Support && rest.Height-rest.Point.Y < geom.Mul(w.Radius, overhead) {
			return false
		}
		slope := geom.Sqrt(geom.Max(1-geom.Mul(rest.Level, rest.Level), 0)) / rest.Level
		if rest.Point.Y-(w.Position.Y+w.Foothold.Y) > w.StepHeight+geom.Mul(s.stride, slope)+tuning.Skin {
			return false
		}
	}
	s.Rest, s.body = rest, body
	return true
}

// searchField tries the triangles under the ball. Where none is too steep to walk on, the ball touches no farther from
// its middle than the steepest one would make it, and the terrain cannot be a wall.
func (w *Walker) searchField(s *search, body int32, field *terrain.Field, column *geom.Bounds) {
	span, ok := field.Under(column)
	if !ok {
		return
	}
	steepest := field.Steepest(span)
	gentle := steepest <= w.maxRise && field.Covers(column.Low.X, column.Low.Z) && field.Covers(column.High.X, column.High.Z)
	if gentle {
		spread := geom.Mul(w.Radius, geom.Min(steepest, 1)) + tuning.Skin
		if rest, ok := w.dropOnPlane(s.center, spread, field); ok {
			if rest.Height <= s.Height || w.consider(s, body, rest) {
				s.clears = body
			}
			return
		}
		sole := geom.Bounds{Low: geom.V(s.center.X-spread, column.Low.Y, s.center.Z-spread), High: geom.V(s.center.X+spread, s.top, s.center.Z+spread)}
		span, _ = field.Under(&sole)
	}
	var triangles [2]geom.Triangle
	for z := span.Z0; z <= span.Z1; z++ {
		for x := span.X0; x <= span.X1; x++ {
			if !field.Triangles(x, z, column.Low.Y, &triangles) {
				continue
			}
			for i := range triangles {
				if rest, ok := collide.DropOnTriangle(s.center, w.Radius, s.Height, &triangles[i]); ok && !w.consider(s, body, rest) {
					gentle = false
				}
			}
		}
	}
	if gentle {
		s.clears = body
	}
}

// dropOnPlane is the short way for a ball that, as is usual, has only one triangle within a spread of its middle.
func (w *Walker) dropOnPlane(center geom.Vec3, spread float32, field *terrain.Field) (collide.Rest, bool) {
	x, z, _, _ := field.CellAt(center.X, center.Z)
	u, v := center.X-x, center.Z-z
	if geom.Min(u, v) < spread || geom.Max(u, v) > field.Cell-spread || geom.Abs(u-v) < spread+spread {
		return collide.Rest{}, false
	}
	plane := field.Surface(center.X, center.Z)
	normal := plane.Normal()
	center.Y = plane.Height + w.Radius/normal.Y
	return collide.Rest{Point: center.AddScaled(normal, -w.Radius), Height: center.Y, Level: normal.Y}, true
}
