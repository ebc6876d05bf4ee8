package earthworks

import (
	"errors"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

var dig = &level.Skill{ID: "dig", Brush: level.Brush{Radius: 3, Amount: 1}}

func restore(t testing.TB, samples int, records ...journal.Thing) (*Works, error) {
	t.Helper()
	terrain := &level.Terrain{SamplesX: samples, SamplesZ: samples, Cell: 1}
	authored, err := ground.New(&level.Level{Terrain: terrain})
	if err != nil {
		t.Fatal(err)
	}
	return Restore("a", terrain, authored, records)
}

// digging returns works, and a round that is built and would dig at x.
func digging(t testing.TB, x float32) (*Works, *Round) {
	t.Helper()
	w, err := restore(t, 129)
	if err != nil {
		t.Fatal(err)
	}
	w.Decree(Cast{At: physics.Vec3{X: x}, Skill: dig})
	round := w.Begin(len(w.Due()), []Cast{{Caster: "ada", From: physics.Vec3{Y: 2}, At: physics.Vec3{X: x, Z: 1}, Skill: dig}})
	if whole, err := round.Build(math.MaxInt); !whole || err != nil {
		t.Fatal(whole, err)
	}
	return w, round
}

func TestACandidateThatIsNotWhatWasCommittedInstallsNothing(t *testing.T) {
	_, other := digging(t, 9)
	for name, spoil := range map[string]func(*Round){
		"other tiles":    func(r *Round) { r.built = other.built },
		"unfinished":     func(r *Round) { r.built = nil },
		"another parent": func(r *Round) { r.parent = other.built },
	} {
		w, round := digging(t, 5)
		spoil(round)
		if err := w.Activate(round); !errors.Is(err, ErrChanged) || w.Ground().Version() != 0 || w.Waiting() != 1 {
			t.Errorf("%s: got %v, at version %d", name, err, w.Ground().Version())
		}
	}
}

func TestARoundIsActivatedOnce(t *testing.T) {
	w, round := digging(t, 5)
	if first, second := w.Activate(round), w.Activate(round); first != nil || second == nil || w.Ground().Version() != 1 {
		t.Errorf("got %v and %v, at version %d", first, second, w.Ground().Version())
	}
}

func TestTheLogKeepsWhatWasAcceptedUnlessItsGroundHasGone(t *testing.T) {
	_, round := digging(t, 50)
	w, err := restore(t, 129, round.Moves[0].Thing)
	if err != nil || w.Ground().Fingerprint() != round.built.Fingerprint() {
		t.Fatal(err)
	}
	if diff := cmp.Diff(round.Accepted, w.Due()); diff != "" {
		t.Error(diff)
	}
	if w, err = restore(t, 33, round.Moves[0].Thing); err != nil || w.Ground().Version() != 0 || !w.Idle() {
		t.Errorf("on a smaller terrain: %v", err)
	}
}

func FuzzLog(f *testing.F) {
	_, round := digging(f, 5)
	row := round.Moves[0].Thing
	f.Add(row.Payload)
	f.Fuzz(func(t *testing.T, payload []byte) {
		w, err := restore(t, 65, journal.Thing{Key: row.Key, Payload: payload})
		if err != nil {
			return
		}
		if round := w.Begin(len(w.Due()), nil); round != nil {
			if _, err := round.Build(math.MaxInt); err != nil || w.Activate(round) != nil {
				t.Errorf("what was restored cannot be applied: %v", err)
			}
		}
	})
}

func TestABaseGetsAnotherNameOnAnotherRecipe(t *testing.T) {
	w, err := restore(t, 129)
	rows := map[journal.Key]journal.Thing{}
	for i := 0; err == nil && w.Statement().Baked == 0; i++ {
		w.Compact(func(work, done func()) { work(); done() })
		w.Decree(Cast{At: physics.Vec3{X: float32(i % 20)}, Skill: dig})
		round := w.Begin(1, nil)
		_, err = round.Build(math.MaxInt)
		err = errors.Join(err, w.Activate(round))
		for _, move := range round.Moves {
			rows[move.Key] = move.Thing
		}
	}
	same, errSame := restore(t, 129, slices.Collect(maps.Values(rows))...)
	wider, errWider := restore(t, 193, slices.Collect(maps.Values(rows))...)
	if err := errors.Join(err, errSame, errWider); err != nil {
		t.Fatal(err)
	}
	if name := host.GroundName(w.Statement().Seed); same.Baked(name) == nil || wider.Baked(name) != nil || wider.Ground().Version() != w.Ground().Version() {
		t.Errorf("the bases are %x, %x and %x", w.Statement().Seed, same.Statement().Seed, wider.Statement().Seed)
	}
}
