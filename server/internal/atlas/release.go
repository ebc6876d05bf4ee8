package atlas

import (
	"context"
	"fmt"
	"sync"
	"weak"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// maxFetches is how many releases are sought in the journal for clients at once. Anyone
// can ask for any name, and those that rooms run are in memory.
const maxFetches = 2

// Release is one immutable version of a world.
type Release struct {
	Hash string
	// Requires is what a traveler needs to come in by any way but a first join.
	Requires level.Condition

	level   *level.Level // Nil if it could not be read.
	encoded func() []byte
	public  func() ([]byte, error) // What clients get of it.

	kept *sim.Blueprint // An edit's, which its rooms are about to need.

	mu    sync.Mutex
	built weak.Pointer[sim.Blueprint] // The rooms that run it keep it alive.
}

// blueprint returns the one that the release's running rooms share, building it if there are none.
func (r *Release) blueprint(shared *rules.Rules) (*sim.Blueprint, error) {
	if r.level == nil {
		return nil, fmt.Errorf("release %s could not be read", r.Hash)
	}
	if r.kept != nil {
		return r.kept, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if b := r.built.Value(); b != nil {
		return b, nil
	}
	b, err := sim.NewBlueprint(r.level)
	if err != nil {
		return nil, err
	}
	b = b.With(shared)
	r.built = weak.Make(b)
	return b, nil
}

// revised returns the blueprint of an edit of the release.
func (r *Release) revised(l *level.Level, shared *rules.Rules) (*sim.Blueprint, error) {
	b, err := r.blueprint(shared)
	if err != nil {
		return nil, err
	}
	return b.Revised(l)
}

// Level returns the world, or nil if it could not be read.
func (r *Release) Level() *level.Level { return r.level }

// shelf holds the releases that this process has declared, or that a room of its region has needed.
type shelf struct {
	byHash sync.Map
}

func (s *shelf) find(hash string) *Release {
	value, _ := s.byHash.Load(hash)
	release, _ := value.(*Release)
	return release
}

func (s *shelf) add(hash string, l *level.Level) *Release {
	return s.put(&Release{Hash: hash, Requires: l.Requires, level: l, encoded: sync.OnceValue(l.Encode)})
}

func (s *shelf) put(r *Release) *Release {
	shelved, _ := s.byHash.LoadOrStore(r.Hash, r.redacting())
	return shelved.(*Release)
}

func (s *shelf) replace(r *Release) { s.byHash.Store(r.Hash, r.redacting()) }

func (r *Release) redacting() *Release {
	r.public = sync.OnceValues(func() ([]byte, error) { return level.Redact(r.encoded()) })
	return r
}

// load returns a release from the shelf, putting it there from the journal if need be.
func (a *Atlas) load(ctx context.Context, hash string) (*Release, error) {
	if r := a.shelf.find(hash); r != nil {
		return r, nil
	}
	encoded, err := a.store.Level(ctx, hash)
	if err != nil {
		return nil, err
	}
	l, err := level.Decode(encoded)
	if err != nil {
		return nil, fmt.Errorf("release %s is %w, or from a newer wayfare: %w", hash, journal.ErrDamaged, err)
	}
	// Another build may have encoded it otherwise, so its own bytes are kept.
	return a.shelf.put(&Release{Hash: hash, Requires: l.Requires, level: l, encoded: func() []byte { return encoded }}), nil
}

// Release returns the encoded level of a release that is in memory, or nil. The bytes are shared.
func (a *Atlas) Release(hash string) []byte {
	if r := a.shelf.find(hash); r != nil {
		return r.encoded()
	}
	return nil
}

// Fetch returns any stored release as clients get it, without its Lua, or [journal.ErrUnknown]. The bytes are shared.
func (a *Atlas) Fetch(ctx context.Context, hash string) ([]byte, error) {
	if r := a.shelf.find(hash); r != nil && r.level != nil {
		return r.public()
	}
	if a.store == nil {
		return nil, journal.ErrUnknown
	}
	ctx, cancel := context.WithTimeout(ctx, journalTimeout)
	defer cancel()
	if err := a.fetches.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer a.fetches.Release(1)
	encoded, err := a.store.Level(ctx, hash)
	if err != nil {
		return nil, err
	}
	return level.Redact(encoded)
}
