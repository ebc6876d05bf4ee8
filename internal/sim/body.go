package sim

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// embody gives entities that have only their saved components a place in the
// physics, and announces them to clients.
func (s *State) embody(entities []ecs.Entity) {
	for _, e := range entities {
		s.adopt(e)
	}
	// Objects first, for the travelers to sit and stand on.
	for _, e := range entities {
		s.announce(e)
		if s.Objects.Has(e) {
			s.embodyObject(e)
		}
	}
	for _, e := range entities {
		if s.Travelers.Has(e) {
			s.embodyTraveler(e)
		} else {
			s.embodyJoint(e)
		}
	}
	// Last, since joining and loading a body wakes it.
	for _, e := range entities {
		if s.bodies.Has(e) {
			s.sync(e)
		}
	}
	for _, e := range entities {
		if a := s.Attachments.Get(e); a != nil {
			s.place(e)
			s.drawWithParent(e, a)
		}
	}
}

func (s *State) announce(e ecs.Entity) {
	s.lastSerial++
	s.number(e, s.lastSerial)
	s.noteChange(e)
}

func (s *State) embodyObject(e ecs.Entity) {
	o := s.Objects.Get(e).Definition
	if o.Item != nil {
		s.embodyItem(e, o.Item.Slot)
		return
	}
	if s.kind(e) == KindProjectile {
		return
	}
	m, id := *s.Motions.Get(e), s.addObjectBody(e)
	if s.isSpawned(e) {
		ecs.MapOf[spawned](s.World).Set(e, spawned{})
	}
	if o.Use != "" {
		ecs.MapOf[usable](s.World).Set(e, usable{})
	}
	if o.Sensor {
		s.embodySensor(e)
	}
	if o.Vehicle != nil {
		s.World.Add(e, s.vehicles, s.Wheels, s.brakes, s.trails)
		s.vehicles.Set(e, vehicle{id: s.physics.AddVehicle(id, s.suspension(o, o.Mass))})
		s.Wheels.Set(e, Wheels{})
		s.steer(e, Input{}, 0, true) // A first input on the next step would wake it.
		s.trails.Set(e, trail{from: m.Position})
	} else if !s.Carriers.Has(e) && o.Mass > 0 {
		s.Carriers.Set(e, Carried{})
	}
}

// rollingResistanceOf lets round things come to rest, and sleep.
func rollingResistanceOf(o *level.Object) float32 {
	if slices.ContainsFunc(o.Parts, func(p level.Part) bool { return p.Form == level.Sphere || p.Form == level.Capsule }) {
		return 0.03
	}
	return 0
}

func (s *State) addBody(e ecs.Entity, settings physics.BodySettings) {
	settings.Tag = e.Bits()
	s.bodies.Set(e, body{id: s.physics.AddBody(settings)})
}

// entityOf returns the entity of a body, and the zero Entity for the null one.
func (s *State) entityOf(id physics.BodyID) ecs.Entity {
	if id.IsNull() {
		return ecs.Entity{}
	}
	return ecs.FromBits(s.physics.Tag(id))
}

// bodyOf is the inverse of entityOf.
func (s *State) bodyOf(e ecs.Entity) physics.BodyID {
	if b := s.bodies.Get(e); b != nil {
		return b.id
	}
	return physics.BodyID{}
}

// sync gives the physics a Motion that was changed between steps.
func (s *State) sync(e ecs.Entity) {
	s.noteChange(e)
	m := s.Motions.Get(e)
	if s.bodies.Has(e) {
		s.syncBody(e, m)
	}
	if w := s.walkers.Get(e); w != nil {
		stance := s.Stances.Get(e)
		s.physics.SetMover(w.id, physics.MoverState{
			Position: m.Position, Velocity: m.Velocity, Swimming: stance.Swimming,
			Support: s.bodyOf(stance.Support), Foothold: s.footholds.Get(e).Offset,
		})
	}
	if t := s.trails.Get(e); t != nil {
		t.from = m.Position
	}
}

func (s *State) publishBodies() {
	for id := range s.physics.Awake() {
		e, state := s.entityOf(id), s.physics.Body(id)
		s.noteChange(e)
		m := s.Motions.Get(e)
		// A record that holds NaN cannot be read, and would cost the whole room.
		if !state.Pose.IsFinite() || !state.Velocity.IsFinite() || !state.Spin.IsFinite() {
			s.lost = append(s.lost, e)
			continue
		}
		*m = Motion{Position: state.Pose.Position, Rotation: state.Pose.Rotation, Velocity: state.Velocity, Spin: state.Spin, Asleep: state.Asleep}
		if s.hasFallen(m) {
			s.lost = append(s.lost, e)
		}
	}
}

// Remove takes things out of the room, and with a traveler all that it carries.
// Whoever else sat in them is left on foot.
func (s *State) Remove(entities []ecs.Entity) {
	defer s.tape.begin(callRemove).things(entities).end()
	// Travelers first, so that those who leave with their vehicle do not get off it.
	for _, e := range entities {
		if s.Travelers.Has(e) {
			s.removeTraveler(e)
		}
	}
	for _, e := range entities {
		if s.World.Alive(e) {
			s.removeObject(e)
		}
	}
}

func (s *State) removeObject(e ecs.Entity) {
	if !s.predicting {
		s.releaseChildren(e)
	}
	if v := s.vehicles.Get(e); v != nil {
		for _, rider := range v.riders {
			if !rider.IsZero() {
				s.unseat(rider, s.Motions.Get(rider).Position, physics.Vec3{})
			}
		}
	}
	if b := s.bodies.Get(e); b != nil {
		s.physics.RemoveBody(b.id)
	}
	if id := s.Identities.Get(e); !s.predicting && id.Kind != KindScenery && id.Kind != KindProjectile && s.isAuthoredHere(e) {
		s.fates[id.Key] = departed
	}
	s.noteChange(e)
	s.Forget(e)
}

// velocityAt returns the velocity of a point that moves with m.
func (m *Motion) velocityAt(point physics.Vec3) physics.Vec3 {
	return m.Velocity.Add(m.Spin.Cross(point.Sub(m.Position)))
}
