package sim

import (
	"math"
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// TerrainKey is the key of the entity that stands for the terrain.
const TerrainKey = "terrain"

func (s *State) keyOf(o *level.Object) string { return KeyIn(s.room, o) }

func sceneryKey(id, room string) string { return id + "#" + room }
func thingKey(id, home string) string   { return id + "@" + home }

// isSceneryKey goes by the first mark in a key. A traveler's has ":" after its first word, and no id has any.
func isSceneryKey(key string) bool {
	i := strings.IndexAny(key, "#@:")
	return i >= 0 && key[i] == '#'
}

func (s *State) buildScenery() {
	if sea := s.blueprint.Level.Sea; sea != nil {
		s.physics.SetWater(physics.Water{Level: sea.Level})
	}
	if s.ground != nil {
		s.addTerrain()
	}
	for _, object := range s.blueprint.objects {
		if kindOf(object.Definition) == KindScenery {
			s.addScenery(object)
		}
	}
}

func (s *State) addTerrain() {
	e := s.create(Identity{Key: TerrainKey, Home: s.room})
	s.numberFixture(e, terrainFixture)
	s.addBody(e, physics.BodySettings{Kind: physics.Static, Shape: s.ground.Terrain().Shape(), Friction: s.blueprint.Level.Terrain.Friction})
}

func (s *State) addScenery(object Object) {
	s.furnish(s.create(Identity{Key: s.keyOf(object.Definition), Home: s.room}), object)
}

// furnish makes a piece of scenery of an entity that has no body.
func (s *State) furnish(e ecs.Entity, object Object) {
	o := object.Definition
	s.Objects.Set(e, object)
	s.numberFixture(e, object.fixture)
	settings := physics.BodySettings{Kind: physics.Static, Shape: object.shape, Pose: o.Pose, Friction: o.Friction, Restitution: o.Restitution}
	if o.Door != nil {
		s.doorStates.Set(e, door{Open: s.story.Open.Has(o.ID)})
	}
	if o.Door != nil || o.Use != "" {
		ecs.MapOf[usable](s.World).Set(e, usable{uint32(s.blueprint.byID[o.ID])})
	}
	if !IsScenery(o) {
		settings.Kind, settings.Pose = physics.Kinematic, s.poseAt(e, o, s.Tick)
		s.paths.Set(e, path{o})
		s.Motions.Set(e, Motion{Position: settings.Pose.Position, Rotation: settings.Pose.Rotation})
		if !s.predicting { // A prediction is told its serial.
			s.announce(e)
		}
	}
	s.addBody(e, settings)
}

func (s *State) numberFixture(e ecs.Entity, number uint32) {
	s.Identities.Get(e).fixture, s.bySerial[number] = number, e
}

// placeOnPath puts a platform or a door where it is on this tick, moving as it came there.
func (s *State) placeOnPath(e ecs.Entity, o *level.Object) {
	pose := s.poseAt(e, o, s.Tick)
	step := pose.Position.Sub(s.poseAt(e, o, max(s.Tick, 1)-1).Position)
	s.Motions.Set(e, Motion{Position: pose.Position, Rotation: pose.Rotation, Velocity: step.Scale(physics.TickRate)})
	s.sync(e)
}

func (s *State) followPaths() {
	s.platforms.Each(func(e ecs.Entity, p *path, b *body) { s.physics.MoveKinematic(b.id, s.poseAt(e, p.object, s.Tick)) })
}

// poseOnPath depends on the tick alone, so paths need no saving and never drift.
func poseOnPath(o *level.Object, tick uint64) physics.Pose {
	legs := float64(tick) / float64(float64(o.Path.Seconds)*physics.TickRate)
	leg := math.Floor(legs)
	share := legs - leg
	if uint64(leg)%2 == 1 {
		share = 1 - share
	}
	return physics.Pose{Position: o.Pose.Position.Lerp(o.Path.To, float32(share)), Rotation: o.Pose.Rotation}
}
