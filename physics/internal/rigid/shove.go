package rigid

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/solver"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// A body that is struck within a tick has no contacts with what then lies in its way. If that is lighter, holding the
// body back would let a pebble stop a cart. So the lighter one is taken along, and the next tick's contacts speed it up.

// shoveLighter takes along the lighter bodies that a suspect would have passed through. They become suspects in turn.
func (s *Scene) shoveLighter(body int32) {
	t, b := &s.Traits[body], &s.Bodies[body]
	path, foreseen := s.pathOf(body), t.course
	t.course = b.Velocity.Scale(tuning.Tick)
	if path.Shift.Sub(foreseen).LengthSquared() < tuning.Margin*tuning.Margin { // it was not struck
		return
	}
	swept := b.Box.Bounds().Swept(path.Shift.Neg())
	s.lighter = s.lighter[:0]
	for _, other := range s.obstacles(body, &swept, Dynamic) {
		if s.Bodies[other].InverseMass > b.InverseMass && s.Bodies[other].Bounds.Overlaps(&swept) && !s.wentAlong(body, &path, other) {
			s.lighter = append(s.lighter, other)
		}
	}
	for _, other := range s.lighter {
		if first := geom.Min(s.clearFraction(body, other), s.clearFraction(other, body)); first < 1 {
			s.shove(other, s.pathOf(body).Shift, first)
			if first = s.clearFraction(body, other); first < 1 { // a wall stopped the lighter one
				s.takeBack(body, other, first)
				s.holdBackFromWalls(body)
			}
		}
	}
}

// wentAlong reports whether two bodies moved against each other by less than either's core, as a crate does that a cart
// pushes. That is too little to make a suspect of a body beside a wall, and so it is here.
func (s *Scene) wentAlong(body int32, path *solver.Path, other int32) bool {
	otherPath, span := s.pathOf(other), s.Bodies[body].Radius+s.Bodies[other].Radius
	moved := path.Shift.Sub(otherPath.Shift).Length() + geom.Mul(path.Turn.Length()+otherPath.Turn.Length(), span)
	return moved < geom.Min(s.Traits[body].core, s.Traits[other].core)
}

// shove has a body follow its path only up to a fraction, and then the rest of a shift.
func (s *Scene) shove(body int32, shift geom.Vec3, first float32) {
	awake := s.movingCount
	s.Wake(body)
	for lane := awake; lane < s.movingCount; lane++ {
		s.solver.SetPath(int32(lane+1), solver.Path{})
	}
	s.amendPath(body, solver.Path{Shift: shift.Sub(s.pathOf(body).Shift).Scale(1 - first)})
	s.holdBackFromWalls(body)
	if !slices.Contains(s.suspects, body) {
		s.suspects = append(s.suspects, body)
	}
}

func (s *Scene) holdBackFromWalls(body int32) {
	s.holdBackFrom(body, Kinematic)
	s.holdBackFrom(body, Static)
}
