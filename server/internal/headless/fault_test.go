package headless

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/scribe"
)

var (
	firstSeed    = flag.Uint64("seed", 0, "the first seed of the fault simulation")
	seedCount    = flag.Uint64("seeds", usualSeeds, "how many seeds it runs at least")
	minCrossings = flag.Int("crossings", 0, "how many crossings it commits at least")
)

const (
	usualSeeds = 2000
	crossings  = "crossings"
)

// tally counts what has happened, by name.
type tally map[string]int

// required is what a full run must have seen, beside every failure.
var required = []string{
	"crossings " + string(byButton), "crossings " + string(byAperture), "crossings " + string(byAnyWay),
	"crossings of a cart with riders and cargo", "ticks with opposite crossings", "crossings of a vehicle by itself",
	moves, "pickups", "drops", "hand-overs", "grants",
	"messages lost", "messages repeated", "messages to zombies", "replies lost", "replies repeated", "writes of retired owners refused",
}

// count notes a committed operation.
func (t tally) count(op journal.Operation) {
	kinds := map[journal.Kind]int{}
	for _, move := range op.Moves {
		kinds[move.Kind]++
	}
	switch first := op.Moves[0]; {
	case len(op.Fences) > 1:
		t[crossings]++
		if kinds[journal.Vehicle] > 0 && kinds[journal.Traveler] > 1 && kinds[journal.Object] > 0 {
			t["crossings of a cart with riders and cargo"]++
		} else if kinds[journal.Traveler] == 0 {
			t["crossings of a vehicle by itself"]++
		}
	case grantee(op) != "":
		t["grants"]++
	case first.From.Holder != "" && first.To.Holder != "":
		t["hand-overs"]++
	case first.From.Holder != "":
		t["drops"]++
	case first.To.Holder != "":
		t["pickups"]++
	}
}

// grantee returns the traveler whom op rewrites as they stay in their room, or "".
func grantee(op journal.Operation) string {
	i := slices.IndexFunc(op.Moves, func(m journal.Move) bool { return m.Kind == journal.Traveler })
	if len(op.Fences) > 1 || i < 0 {
		return ""
	}
	return string(op.Moves[i].Key)
}

func (t tally) String() string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(&lines, "%9d %s\n", t[name], name)
	}
	return lines.String()
}

// corridors returns, for each way of crossing, two rooms whose doorways lead to each other.
func corridors(t *testing.T) map[way]*assets.Region {
	t.Helper()
	regions := map[way]*assets.Region{}
	for _, by := range ways {
		world, err := assets.LoadWorld("testdata/corridor.json")
		if err != nil {
			t.Fatal(err)
		}
		if world.Doorways[0].WalkThrough = by != byButton; by == byAperture {
			world.Doorways[0].Reach = 0
		}
		regions[by] = &assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: world.ID, Level: world, Instances: 2, PlayerCap: 16}}}
	}
	return regions
}

func TestNothingIsLostOrDoubledWhateverFails(t *testing.T) {
	// A storm leaves nothing behind, so with a heap this small the collector would take a third of the time.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	var (
		regions, total = corridors(t), tally{}
		taken          atomic.Uint64
		mu             sync.Mutex
		workers        sync.WaitGroup
	)
	add := func(more tally) (enough bool) {
		mu.Lock()
		defer mu.Unlock()
		for name, n := range more {
			total[name] += n
		}
		return total[crossings] >= *minCrossings
	}
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := taken.Add(1); (n <= *seedCount || !add(nil)) && !t.Failed(); n = taken.Add(1) {
				seed := *firstSeed + n - 1
				seen, err := runStorm(t.Context(), regions, seed, performFaithfully)
				if add(seen); err != nil {
					t.Errorf("%v\nReplay it with: go test ./server/internal/headless -run %s -seed %d -seeds 1", err, t.Name(), seed)
				}
			}
		})
	}
	workers.Wait()
	t.Logf("\n%v", total)
	if *seedCount >= usualSeeds && !t.Failed() {
		total.expectComplete(t)
	}
}

func (t tally) expectComplete(test *testing.T) {
	names := slices.Clone(required)
	for _, f := range failures {
		names = append(names, f.String())
	}
	for _, name := range names {
		if t[name] == 0 {
			test.Errorf("the storms never had %q", name)
		}
	}
}

func TestAStormReplaysFromItsSeed(t *testing.T) {
	regions := corridors(t)
	for seed := range uint64(10) {
		first, err := runStorm(t.Context(), regions, seed, performFaithfully)
		again, errAgain := runStorm(t.Context(), regions, seed, performFaithfully)
		if err != nil || errAgain != nil || !maps.Equal(first, again) {
			t.Errorf("seed %d gave %v\n%v and then %v\n%v", seed, err, first, errAgain, again)
		}
	}
}

// Each of these takes one safeguard away on the way to the journal, which is itself unchanged.
func TestTheCheckerNoticesAMissingSafeguard(t *testing.T) {
	regions := corridors(t)
	for name, perform := range map[string]func(*storm, *hosted, *scribe.Write){
		"the source's fence":      func(s *storm, h *hosted, w *scribe.Write) { s.performUnfenced(h, w, 0) },
		"the destination's fence": func(s *storm, h *hosted, w *scribe.Write) { s.performUnfenced(h, w, 1) },
		"the receipt of an abort": func(s *storm, h *hosted, w *scribe.Write) {
			if nameOf(w) == "abort" {
				w.Perform(s.ctx, inMemory(t), h.fence) // A journal that has not heard of the commit.
			} else {
				performFaithfully(s, h, w)
			}
		},
	} {
		for seed := uint64(0); ; seed++ {
			if _, err := runStorm(t.Context(), regions, seed, perform); errors.Is(err, errDoubled) || errors.Is(err, errLost) {
				t.Logf("without %s, in seed %d %v", name, seed, err)
				break
			} else if seed == usualSeeds {
				t.Fatalf("without %s, no thing was found lost or doubled", name)
			}
		}
	}
}

// performUnfenced lets one of a crossing's two fences pass whatever its epoch.
func (s *storm) performUnfenced(h *hosted, w *scribe.Write, side int) {
	if op, _ := w.Outcome(); len(op.Fences) == 2 {
		op.Fences = slices.Clone(op.Fences)
		op.Fences[side] = s.room(op.Fences[side].Room).fence
		scribe.Queue(func(unfenced scribe.Write) { *w = unfenced }).Commit(op)
	}
	performFaithfully(s, h, w)
}
