package sim

import "github.com/wayfare/wayfare/ecs"

// Preview shows the things of an island that is not here. They have their components,
// but no bodies, and are gone again when it returns. Visit must change nothing.
func (s *State) Preview(records [][]byte, visit func(ecs.Entity, *Identity)) error {
	s.tape.begin(callCanLand).records(records).entry(Entry{Way: Exactly}).end() // Which uses the same handles up.
	island, err := s.readThings(records)
	for _, e := range island {
		visit(e, s.Identities.Get(e))
	}
	s.forgetAll(island)
	return err
}

// InputOf returns what [State.SetInput] has given a traveler for the next step.
func (s *State) InputOf(traveler ecs.Entity) Input { return *s.inputs.Get(traveler) }
