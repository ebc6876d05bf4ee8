package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Filter chooses the bodies that a query sees.
type Filter struct {
	Ignore  int32
	Kinds   Kind
	Only    uint32 // a body must be in one of these layers, if there are any
	Layers  uint32 // the asker's own, which a body may ignore
	Ignores uint32
	Sensors bool
}

func (f *Filter) sees(t *Traits) bool {
	return t.Kind&f.Kinds != 0 && (f.Sensors || !t.Sensor) && t.meets(f.Layers, f.Ignores) && (f.Only == 0 || t.Layers&f.Only != 0)
}

// Hit is where a ray or a sweep meets a body. Body is 0 for a miss.
type Hit struct {
	collide.Impact
	Body int32
}

// Touch is where a shape is deepest in a body. Body is 0 if it is in none.
type Touch struct {
	collide.Nearest
	Body int32
}

// Overlapping appends the bodies that may be within some bounds.
func (s *Scene) Overlapping(bounds *geom.Bounds, bodies []int32) []int32 {
	return s.mobileWithin(bounds, s.static.Overlapping(bounds, bodies))
}

// along returns the bodies that some bounds may meet during a motion. The result lasts until the next query.
func (s *Scene) along(bounds geom.Bounds, motion geom.Vec3, filter Filter) []int32 {
	found := s.found[:0]
	if filter.Kinds&Static != 0 {
		found = s.static.Along(bounds, motion, found)
	}
	if filter.Kinds != Static {
		found = s.mobile.Along(bounds, motion, s.shelf.Along(bounds, motion, found))
	}
	kept := found[:0]
	for _, body := range found {
		if body != filter.Ignore && filter.sees(&s.Traits[body]) {
			kept = append(kept, body)
		}
	}
	return kept
}

// CastRay returns the first body that a point enters during a motion.
func (s *Scene) CastRay(origin, motion geom.Vec3, filter Filter) Hit {
	rays := [1]Ray{{Origin: origin, Motion: motion}}
	s.CastRays(s.along(geom.Bounds{Low: origin, High: origin}, motion, filter), rays[:])
	r := &rays[0]
	return Hit{collide.Impact{Point: origin.AddScaled(motion, r.Fraction), Normal: r.Normal, Fraction: r.Fraction}, r.Body}
}

// Ray is a point's motion, and the first body that it is known to enter.
type Ray = terrain.Ray

// CastRays has rays meet the given bodies.
func (s *Scene) CastRays(bodies []int32, rays []Ray) {
	for _, body := range bodies {
		if field := s.Traits[body].Field; field != nil {
			field.CastRays(body, rays)
			continue
		}
		if s.Traits[body].Form != shape.BoxForm {
			s.castRaysAtAny(body, rays)
			continue
		}
		for i := range rays {
			if fraction, normal, ok := collide.RayBox(rays[i].Origin, rays[i].Motion, &s.Bodies[body].Box); ok {
				rays[i].Meet(body, fraction, normal)
			}
		}
	}
}

func (s *Scene) castRaysAtAny(body int32, rays []Ray) {
	for i := range rays {
		if fraction, normal, ok := s.CastRayAt(body, rays[i].Origin, rays[i].Motion); ok {
			rays[i].Meet(body, fraction, normal)
		}
	}
}

// Overlap returns the body that a probe is deepest in, by more than the skin.
func (s *Scene) Overlap(probe *Probe, filter Filter) Touch {
	deepest := Touch{Nearest: collide.Nearest{Gap: -tuning.Skin}}
	for _, body := range s.along(probe.bounds(), geom.Vec3{}, filter) {
		if near, ok := s.nearest(probe, body); ok && near.Gap < deepest.Gap {
			deepest = Touch{near, body}
		}
	}
	return deepest
}

// Sweep returns the first body that a probe meets during a motion.
//
// The probe goes without its skin, so that it is not stopped by what it merely rests on or slides along, and is then
// drawn back by as much.
func (s *Scene) Sweep(probe *Probe, motion geom.Vec3, filter Filter) Hit {
	if touch := s.Overlap(probe, filter); touch.Body != 0 {
		return Hit{collide.Impact{Point: touch.Point, Normal: touch.Normal}, touch.Body}
	}
	if motion == (geom.Vec3{}) {
		return Hit{}
	}
	var first Hit
	thin := probe.skinned()
	for _, body := range s.along(thin.bounds(), motion, filter) {
		if impact, ok := s.sweep(&thin, motion, body); ok && (first.Body == 0 || impact.Fraction < first.Fraction) {
			first = Hit{impact, body}
		}
	}
	if first.Body != 0 {
		const grazing = 0.05 // the least cosine allowed for, so that the probe goes back by centimetres at most
		approach := geom.Max(-motion.Dot(first.Normal), geom.Mul(motion.Length(), grazing))
		first.Fraction = geom.Max(first.Fraction-(probe.radius(first.Normal)-thin.radius(first.Normal))/approach, 0)
	}
	return first
}

// CastRayAt returns the fraction of a motion at which a point enters one body, and the normal there.
func (s *Scene) CastRayAt(body int32, origin, motion geom.Vec3) (fraction float32, normal geom.Vec3, ok bool) {
	switch t := &s.Traits[body]; t.Form {
	case shape.BoxForm:
		return collide.RayBox(origin, motion, &s.Bodies[body].Box)
	case shape.TerrainForm:
		return t.Field.CastRay(origin, motion)
	default:
		other := s.solidFrom(origin, body)
		return other.CastRay(motion)
	}
}

// DropBall lets a ball down by at most a distance onto a body that is not a terrain. It does not rest on what it starts in.
func (s *Scene) DropBall(body int32, center geom.Vec3, radius, distance float32) (collide.Rest, bool) {
	if s.Traits[body].Form == shape.BoxForm {
		return collide.DropOnBox(center, radius, distance, &s.Bodies[body].Box)
	}
	other := s.solidFrom(center, body)
	rest, ok := other.Drop(radius, distance)
	rest.Point, rest.Height = rest.Point.Add(center), rest.Height+center.Y
	return rest, ok
}
