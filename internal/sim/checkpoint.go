package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/wire"
)

// Saved is a thing as a checkpoint holds it.
type Saved struct {
	Record  []byte
	Version int64
}

// Populate fills a new State: with the things that were saved, exactly, and
// with a fresh copy of each of the level's own that is neither saved nor away.
// Of the fleet it has only what was saved.
//
// If the level has changed since, its things that never left follow it: those
// that were removed go, and those that were edited start again.
func (s *State) Populate(saved []Saved, away []string) error {
	defer s.tape.begin(callPopulate).saved(saved).texts(away).end()
	records := make([][]byte, len(saved))
	for i, thing := range saved {
		records[i] = thing.Record
	}
	things, err := s.readThings(records)
	if err != nil {
		return err
	}
	if err := s.checkRanges(things); err != nil {
		s.forgetAll(things)
		return err
	}
	for _, key := range away {
		s.fates[key] = departed
	}
	founded := map[string]bool{}
	for i, e := range things {
		id := s.Identities.Get(e)
		id.Version = saved[i].Version
		founded[id.Key] = s.hasNeverLeft(id)
	}
	parents := s.parentKeys(things)
	things = slices.DeleteFunc(s.dropOutdated(things), func(e ecs.Entity) bool { return s.kind(e) == KindGrave })
	restored := len(things)
	for _, object := range s.blueprint.objects {
		o := object.Definition
		key := s.keyOf(o)
		if kindOf(o) == KindScenery || !s.ByKey(key).IsZero() || s.fates[key] == departed || s.isBuried(key) || o.Fleet && !founded[key] {
			continue
		}
		e := s.author(object, s.room)
		if things = append(things, e); o.Fleet {
			s.Identities.Get(e).Version = foundedVersion
		}
	}
	s.embody(s.reunite(things, things[restored:], parents))
	return nil
}

// Wake wakes every body. Call it after Populate if the level or the set of things
// is not the one that was saved: a sleeper may have lost what it rested on.
func (s *State) Wake() {
	defer s.tape.begin(callWake).end()
	s.moving.Each(func(e ecs.Entity, m *Motion) {
		if m.Asleep {
			m.Asleep = false
			s.sync(e)
		}
	})
}

func (s *State) dropOutdated(things []ecs.Entity) []ecs.Entity {
	current := make(map[string]string, len(s.blueprint.objects))
	for _, object := range s.blueprint.objects {
		current[s.keyOf(object.Definition)] = object.Encoded
	}
	isOutdated := func(e ecs.Entity) bool {
		id, object := s.Identities.Get(e), s.Objects.Get(e)
		if !s.hasNeverLeft(id) || s.isSpawned(e) {
			return false
		}
		if id.Kind == KindGrave {
			return current[strings.TrimPrefix(id.Key, graveMark)] != object.Encoded
		}
		// What it is joined to would start again somewhere else, and pull.
		_, held := s.anchorOf(e)
		return current[id.Key] != object.Encoded || object.Definition.Joint != nil && !held && !s.isBuried(thingKey(object.Definition.Joint.To, s.room))
	}
	for before := -1; before != len(things); {
		before = len(things)
		things = slices.DeleteFunc(things, func(e ecs.Entity) bool {
			outdated := isOutdated(e)
			if outdated {
				s.Forget(e)
			}
			return outdated
		})
	}
	return things
}

// readThings is readRecords for things that are to be simulated.
func (s *State) readThings(records [][]byte) ([]ecs.Entity, error) {
	things, err := s.readRecords(records)
	if i := slices.IndexFunc(things, s.isMisshapen); i >= 0 {
		err = fmt.Errorf("the record of %s does not have the components of its kind", s.KeyOf(things[i]))
		s.forgetAll(things)
		return nil, err
	}
	return things, err
}

func (s *State) isMisshapen(e ecs.Entity) bool {
	kind := s.Identities.Get(e).Kind
	switch {
	case kind != KindTraveler && (s.Seats.Has(e) || s.Stances.Has(e) || s.Gazes.Has(e)), kind != KindItem && s.Holdings.Has(e),
		kind != KindProp && kind != KindCargo && (s.Attachments.Has(e) || s.glides.Has(e)):
		return true
	case kind == KindTraveler:
		return !s.Motions.Has(e) || !s.Gazes.Has(e) || !s.Stances.Has(e) || !s.footholds.Has(e)
	case kind == KindGrave:
		return s.Motions.Has(e)
	case kind == KindProjectile:
		return !s.predicting || !s.Motions.Has(e)
	case kind == KindScenery || kind != cmp.Or(kindOf(s.definition(e)), KindProp):
		return true
	case kind == KindItem && s.Holdings.Has(e):
		return !s.Travelers.Has(s.Holdings.Get(e).By)
	default:
		return !s.Motions.Has(e)
	}
}

// EachResident visits every thing that belongs in this room's checkpoint.
func (s *State) EachResident(visit func(ecs.Entity, *Identity)) {
	s.things.Each(func(e ecs.Entity, id *Identity) {
		if id.Kind != KindScenery && id.Kind != KindProjectile && id.hold != heldAsGuest {
			visit(e, id)
		}
	})
}

// Hash returns a digest of the tick and of everything that can move.
func (s *State) Hash() uint64 {
	digest := xxhash.New()
	record := wire.AppendUint(nil, s.Tick)
	record = append(append(record, s.story.Flags...), s.story.Open...)
	record = s.AppendRoom(record)
	if s.ground != nil && s.ground.Version() > 0 {
		record = wire.AppendUint(record, uint64(s.ground.Fingerprint()))
	}
	s.things.Each(func(e ecs.Entity, id *Identity) {
		if id.Serial != 0 {
			record = s.AppendRecord(record, e)
			_, _ = digest.Write(record) // A digest never fails.
			record = record[:0]
		}
	})
	_, _ = digest.Write(record)
	return digest.Sum64()
}
