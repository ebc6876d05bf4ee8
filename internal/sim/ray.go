package sim

import (
	"cmp"
	"errors"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// The limits on a ray, in metres.
const maxRayLength, maxRayRadius = 10_000, 10

// Ray is a line, or with a radius the path of a ball. It meets objects, the terrain
// and travelers, and passes through sensors, items and projectiles.
type Ray struct {
	From, Direction physics.Vec3
	Length, Radius  float32
	// Ignore may be zero. The ray passes through it, the vehicle that it sits in, and the children of either.
	Ignore ecs.Entity
}

// Hit is where a ray first meets something.
type Hit struct {
	Thing         ecs.Entity // Zero for a miss.
	Point, Normal physics.Vec3
	Distance      float32
}

// probe is a ray that has been checked, and the nearest hit so far.
type probe struct {
	from, motion physics.Vec3
	radius       float32
	ignore       ecs.Entity
	// past, if set, has the things that are to be tried elsewhere than they are now.
	past    *history
	nearest Hit
}

var (
	travelerShape = physics.Capsule(TravelerRadius, TravelerHeight)
	// visible has solids and ghosts.
	visible = physics.Filter{Sensors: true, Ignores: sensorLayer}
)

// Ray returns the first thing that a ray meets. One with no radius does not meet what it starts in.
func (s *State) Ray(r Ray) (Hit, error) {
	p, err := probeOf(&r)
	if err != nil {
		return Hit{}, err
	}
	return s.cast(&p), nil
}

// LineOfSight returns the ray from a traveler's eyes along their gaze, which ignores them. For anything else it has no direction.
func (s *State) LineOfSight(traveler ecs.Entity, length float32) Ray {
	const standingEyeHeight = 1.62
	gaze := s.Gazes.Get(traveler)
	if gaze == nil {
		return Ray{}
	}
	eyes := up.Scale(standingEyeHeight)
	if seat := s.Seats.Get(traveler); seat != nil {
		eyes = s.Motions.Get(seat.Vehicle).Rotation.Rotate(up.Scale(s.definition(seat.Vehicle).Vehicle.EyeHeight))
	}
	direction := physics.QuatFromEuler(physics.Vec3{X: gaze.Pitch, Y: gaze.Yaw}).Rotate(forward)
	return Ray{From: s.Motions.Get(traveler).Position.Add(eyes), Direction: direction, Length: length, Ignore: traveler}
}

func probeOf(r *Ray) (probe, error) {
	err := cmp.Or(
		checkLength("ray's origin", r.From, maxReach, "m"), checkLength("ray's direction", r.Direction, maxReach, "m"),
		checkRange("ray's length", r.Length, 0, maxRayLength), checkRange("ray's radius", r.Radius, 0, maxRayRadius),
	)
	direction := r.Direction.Normalized()
	if err == nil && (direction == physics.Vec3{} || r.Length == 0) {
		err = errors.New("a ray needs a direction and a length")
	}
	return probe{from: r.From, motion: direction.Scale(r.Length), radius: r.Radius, ignore: r.Ignore}, err
}

func (s *State) cast(p *probe) Hit {
	s.found.bodies = s.physics.Along(p.from, p.motion, p.radius, visible, s.found.bodies[:0])
	for _, id := range s.found.bodies {
		if e := s.entityOf(id); !p.past.hasMoved(e, s.Tick) {
			pose, _ := s.PoseOf(e)
			s.try(p, e, pose)
		}
	}
	for table := range s.people.Tables() {
		motions, _ := s.people.Columns(table)
		for i, e := range table.Entities() {
			if p.passesNear(motions[i].Position, s.Radius(e)) && !p.past.hasMoved(e, s.Tick) {
				s.try(p, e, motions[i].Pose())
			}
		}
	}
	return p.nearest
}

func (p *probe) passesNear(point physics.Vec3, distance float32) bool {
	arm := point.Sub(p.from)
	along := min(1, max(0, arm.Dot(p.motion)/max(p.motion.LengthSquared(), 1e-12)))
	return arm.AddScaled(p.motion, -along).Length() <= distance+p.radius
}

// try casts a probe at one thing, as if that had a pose.
func (s *State) try(p *probe, e ecs.Entity, pose physics.Pose) {
	shape, pose := s.shapeAt(e, pose)
	hit, ok := shape.Cast(pose, p.from, p.motion, p.radius)
	if ok && (p.nearest.Thing.IsZero() || hit.Distance < p.nearest.Distance) && !s.isIgnored(e, p.ignore) {
		p.nearest = Hit{Thing: e, Point: hit.Point, Normal: hit.Normal, Distance: hit.Distance}
	}
}

func (s *State) isIgnored(e, ignore ecs.Entity) bool {
	seat := s.Seats.Get(ignore)
	return s.descends(e, ignore) || seat != nil && s.descends(e, seat.Vehicle)
}

// shapeAt returns the shape of a traveler or of anything with a body, and where its centre is when the thing has a pose.
func (s *State) shapeAt(e ecs.Entity, pose physics.Pose) (physics.Shape, physics.Pose) {
	if o := s.Objects.Get(e); o != nil {
		return o.shape, pose
	}
	if !s.Travelers.Has(e) {
		return s.ground.Terrain().Shape(), pose
	}
	if seat := s.Seats.Get(e); seat != nil {
		height, deck := max(seatedHeight(s.definition(seat.Vehicle)), 2*TravelerRadius), s.Motions.Get(seat.Vehicle).Rotation
		return physics.Capsule(TravelerRadius, height), physics.Pose{Position: pose.Position.AddScaled(deck.Rotate(up), height/2), Rotation: deck}
	}
	return travelerShape, physics.Pose{Position: pose.Position.AddScaled(up, TravelerHeight/2), Rotation: physics.IdentityQuat()}
}
