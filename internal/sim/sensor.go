package sim

import (
	"iter"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// sensing is on a sensor. What is in it is saved with it, so that nothing enters again after a restart.
type sensing struct {
	Keys   Names        `field:"inside"`
	inside []ecs.Entity // In the order of Keys. One that has gone is dead, or zero.
}

// Inside yields the travelers, vehicles and loose bodies that were in a sensor at the end of the last step.
func (s *State) Inside(sensor ecs.Entity) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		if state := s.sensings.Get(sensor); state != nil {
			for _, e := range state.inside {
				if s.World.Alive(e) && !yield(e) {
					return
				}
			}
		}
	}
}

func (s *State) embodySensor(e ecs.Entity) {
	var state sensing
	if saved := s.sensings.Get(e); saved != nil {
		state.Keys = saved.Keys
	}
	for key := range state.Keys.All() {
		state.inside = append(state.inside, s.ByKey(key))
	}
	s.sensings.Set(e, state)
}

func (s *State) sense() {
	s.sensors.Each(func(e ecs.Entity, state *sensing, b *body) {
		if b.role != roleSensor {
			return
		}
		if inside := s.occupantsOf(e, b.id); !slices.Equal(inside, state.inside) {
			s.compareOccupants(e, state, inside)
		}
	})
}

// occupantsOf leaves out what the sensor is attached to, which could never leave it.
func (s *State) occupantsOf(sensor ecs.Entity, id physics.BodyID) []ecs.Entity {
	f := &s.found
	// Most sensors stand in the terrain, which would cost far more than all else.
	f.bodies, f.movers = s.physics.Sense(id, physics.DynamicBodies, f.bodies[:0], f.movers[:0])
	f.entities = f.entities[:0]
	for _, b := range f.bodies {
		if e := s.entityOf(b); !s.isFixture(e) {
			f.entities = append(f.entities, e)
		}
	}
	for _, m := range f.movers {
		f.entities = append(f.entities, ecs.FromBits(s.physics.MoverTag(m)))
	}
	shape, pose := s.Objects.Get(sensor).shape, s.Motions.Get(sensor).Pose()
	s.seated.Each(func(e ecs.Entity, _ *Seated, m *Motion, _ *Gaze) {
		if s.overlapsTraveler(shape, pose, e, m.Position) {
			f.entities = append(f.entities, e)
		}
	})
	head, _ := s.headOf(sensor)
	return slices.DeleteFunc(f.entities, func(e ecs.Entity) bool { return e == head })
}

// compareOccupants goes by keys, as an island whose crossing is refused comes back with other handles.
func (s *State) compareOccupants(sensor ecs.Entity, state *sensing, now []ecs.Entity) {
	entered := make(map[ecs.Entity]bool, len(now))
	for _, e := range now {
		entered[e] = true
	}
	for key := range state.Keys.All() {
		if e := s.ByKey(key); entered[e] {
			delete(entered, e)
		} else {
			s.report(Event{Kind: EventLeave, Thing: sensor, Other: e, Key: key})
		}
	}
	var keys strings.Builder
	for _, e := range now {
		key := s.KeyOf(e)
		if entered[e] {
			s.report(Event{Kind: EventEnter, Thing: sensor, Other: e, Key: key})
		}
		keys.WriteString(key)
		keys.WriteByte('\n')
	}
	state.Keys, state.inside = Names(keys.String()), append(state.inside[:0], now...)
	s.tape.touch(sensor)
}
