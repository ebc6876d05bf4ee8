package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/solver"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// A spine runs along the middle of a long box or capsule, whose ends can swing through a wall or a pole while its centre
// stays clear.
type spine struct {
	arm, tip geom.Vec3 // from the body's centre to the spine's, and from there to one end
	radius   float32
}

func spineOf(s *shape.Shape, axes *geom.Axes, arm geom.Vec3) (spine, bool) {
	radius, half, longest := innerRadius(s), geom.Array(s.Half), 0
	for i := range half {
		if half[i] > half[longest] {
			longest = i
		}
	}
	return spine{arm, axes[longest].Scale(half[longest] - radius), radius}, s.Form <= shape.RoundForm && half[longest] > radius+radius
}

// followSpine returns the last fraction of a body's path before its spine enters a static body, or 1. It looks each time
// that the spine has moved by its radius.
func (s *Scene) followSpine(body int32, sp *spine, path *solver.Path, other int32) float32 {
	b := &s.Bodies[body]
	enters := func(fraction float32) bool {
		back := solver.Turned(geom.Identity(), path.Turn.Scale(fraction-1))
		middle, tip := b.Box.Center.AddScaled(path.Shift, fraction-1).Add(back.Rotate(sp.arm)), back.Rotate(sp.tip)
		_, _, ahead := s.CastRayAt(other, middle, tip)
		_, _, behind := s.CastRayAt(other, middle, tip.Neg())
		return ahead || behind
	}
	if enters(0) {
		return 1
	}
	looks := int(geom.Min(b.Travelled/sp.radius+1, tuning.MaxSpineLooks))
	for look := range looks {
		if enters(float32(look+1) / float32(looks)) {
			return float32(max(look-1, 0)) / float32(looks)
		}
	}
	return 1
}
