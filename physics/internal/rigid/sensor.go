package rigid

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// EachOverlap visits, in the order of their numbers, the bodies that a probe is in by more than the skin.
func (s *Scene) EachOverlap(probe *Probe, filter Filter, visit func(Touch)) {
	bodies := s.along(probe.bounds(), geom.Vec3{}, filter)
	slices.Sort(bodies)
	for _, body := range bodies {
		if near, ok := s.nearest(probe, body); ok && near.Gap < -tuning.Skin {
			visit(Touch{near, body})
		}
	}
}

// Inside returns, in the order of their numbers, the bodies of some kinds that overlap one by more than the skin, as far as
// its layers let it meet them and they are not sensors. The result lasts until the next query.
func (s *Scene) Inside(sensor int32, kinds Kind) []int32 {
	t, origin := &s.Traits[sensor], s.Bodies[sensor].Box.Center
	filter := Filter{Kinds: kinds, Layers: t.Layers, Ignores: t.Ignores}
	own, near := s.solidFrom(origin, sensor), s.along(s.Bodies[sensor].Bounds, geom.Vec3{}, filter)
	inside := near[:0]
	for _, body := range near {
		if other := s.solidFrom(origin, body); own.Overlaps(&other) {
			inside = append(inside, body)
		}
	}
	slices.Sort(inside)
	return inside
}

// Senses reports whether a capsule, which is in some layers and ignores others, overlaps a body by more than the skin.
func (s *Scene) Senses(sensor int32, capsule *geom.Capsule, layers, ignores uint32) bool {
	if bounds := capsule.Bounds(); !bounds.Overlaps(&s.Bodies[sensor].Bounds) || !s.Traits[sensor].meets(layers, ignores) {
		return false
	}
	near, ok := s.NearestToCapsule(capsule, sensor)
	return ok && near.Gap < -tuning.Skin
}
