package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// verbComponents are those that only a game's verbs, and its world's parents and sensors, give to things.
type verbComponents struct {
	Attachments *ecs.Map[Attached]
	Teleports   *ecs.Map[Teleported]

	mounts   *ecs.Map[mount]
	glides   *ecs.Map[glide]
	sensings *ecs.Map[sensing]
}

func (n *Entities) declareVerbComponents() {
	n.Attachments = declare[Attached](n, "attached", saved|public|predicted)
	n.Teleports = declare[Teleported](n, "teleported", public|predicted)
	n.mounts = declare[mount](n, "mount", saved|predicted)
	n.glides = declare[glide](n, "glide", saved|predicted)
	n.sensings = declare[sensing](n, "sensing", saved)
}

// verbState is what a State keeps for a game's verbs.
type verbState struct {
	// predicting is set in a client's simulation, where nothing is made, destroyed or sensed.
	predicting bool
	// A spawned thing's key has the room's epoch, and the count of what it has made in that.
	epoch, made int64

	flights *ecs.Map[flight]
	childOf *ecs.Relation[Attached]

	attached    ecs.Query2[Attached, mount]
	gliding     ecs.Query2[glide, Motion]
	sensors     ecs.Query2[sensing, body]
	projectiles ecs.Query2[flight, Motion]
	spawns      ecs.Query1[spawned]

	// events are those of the last step, and coming those since.
	events, coming []Event
	history        *history // Nil unless it has been asked for.
	found          found
}

// found is the working space of queries.
type found struct {
	bodies   []physics.BodyID
	movers   []physics.MoverID
	entities []ecs.Entity
}

func (s *State) prepareVerbs() {
	w := s.World
	s.verbState = verbState{
		flights: ecs.MapOf[flight](w),
		childOf: ecs.RelationOf[Attached](w),

		attached:    ecs.NewQuery2[Attached, mount](w),
		gliding:     ecs.NewQuery2[glide, Motion](w),
		sensors:     ecs.NewQuery2[sensing, body](w),
		projectiles: ecs.NewQuery2[flight, Motion](w),
		spawns:      ecs.NewQuery1[spawned](w),
	}
}

func (s *State) beginStep() { s.clearProjectiles() }

func (s *State) beforePhysics() {
	s.advanceGlides()
	s.steerChildren()
}

func (s *State) afterPhysics() { s.placeChildren() }

func (s *State) endStep() {
	if !s.predicting {
		s.flyProjectiles()
		s.sense()
		s.remember()
		s.events, s.coming = s.coming, s.events[:0]
	}
}
