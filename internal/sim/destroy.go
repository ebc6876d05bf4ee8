package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/ecs"
)

// graveMark comes before the key of a thing that was destroyed, in that of its grave. No authored id has it.
const graveMark = "!"

// ErrHasRow means that the journal has a thing too, since it has crossed or been carried.
var ErrHasRow = errors.New("has a row in the journal, so only a commit can destroy it")

// Destroy removes a thing and its children for good, and leaves whoever sat in it on foot.
// It refuses what the engine owns, with the reason.
func (s *State) Destroy(e ecs.Entity) error {
	if err := s.CanDemolish(e); err != nil {
		return err
	}
	for _, member := range s.Family(e) {
		if s.Identities.Get(member).Version > 0 {
			return fmt.Errorf("%s %w", s.KeyOf(member), ErrHasRow)
		}
	}
	s.Demolish(e)
	return nil
}

// CanDemolish returns why not even a commit can destroy e now, if it cannot.
func (s *State) CanDemolish(e ecs.Entity) error {
	if s.Travelers.Has(e) {
		return fmt.Errorf("%s is a traveler, who belongs to the engine: respawn or teleport them", s.KeyOf(e))
	}
	err := s.checkChangeable(e)
	for _, member := range s.Family(e) {
		err = cmp.Or(err, s.checkSettled(member))
	}
	return err
}

// Demolish is Destroy with no checks, for a family whose rows a commit has deleted.
func (s *State) Demolish(e ecs.Entity) {
	defer s.tape.begin(callDemolish).thing(e).end()
	if s.Identities.Get(e).Kind == KindScenery || s.Travelers.Has(e) {
		panic("sim: scenery and travelers cannot be demolished")
	}
	for _, member := range slices.Backward(s.Family(e)) {
		if id := s.Identities.Get(member); id.Home == s.room && !s.isSpawned(member) {
			s.bury(member)
		}
		s.removeObject(member)
	}
}

// bury keeps the next Populate from authoring a thing again, for as long as its object is not edited.
func (s *State) bury(e ecs.Entity) {
	if key, object := graveMark+s.KeyOf(e), *s.Objects.Get(e); s.ByKey(key).IsZero() {
		s.Objects.Set(s.create(Identity{Key: key, Home: s.room, Kind: KindGrave}), object)
	}
}

func (s *State) isBuried(key string) bool { return !s.ByKey(graveMark + key).IsZero() }

// releaseChildren deals with those that a thing leaves behind. Only what nothing else knows of can just vanish with it.
func (s *State) releaseChildren(parent ecs.Entity) {
	for child := range s.childOf.Sources(parent) {
		if s.isDisposable(child) {
			s.removeObject(child)
		} else {
			s.detach(child)
		}
	}
}
