package atlas_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

var (
	before = &level.Level{ID: "court", Name: "before"}
	after  = &level.Level{ID: "court", Name: "after", Requires: level.Condition{Keepsake: "key"}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hashOf(l *level.Level) string { return level.Hash(l.Encode()) }

// host is a node, as far as an atlas knows one.
type host struct {
	*atlas.Atlas
	t     *testing.T
	id    journal.NodeID
	store *journal.Store
	stop  func()

	mu  sync.Mutex
	log strings.Builder
}

func (h *host) Write(line []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.log.Write(line)
}

func (h *host) logged(text string) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return strings.Count(h.log.String(), text)
}

func withJournal(t *testing.T, test func(*testing.T, *journal.Store)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		store := must(journal.OpenMemory(t.Context()))
		t.Cleanup(func() { _ = store.Close() })
		test(t, store)
	})
}

// startHost serves two rooms of a level, from a file or as a named release.
func startHost(t *testing.T, store *journal.Store, id journal.NodeID, l *level.Level, named bool) *host {
	world := assets.RegionWorld{ID: "court", Level: l, Instances: 2}
	if named {
		world.Release = hashOf(l)
	}
	h := &host{Atlas: must(atlas.New(&assets.Region{ID: "west", Worlds: []assets.RegionWorld{world}})), t: t, id: id, store: store}
	h.check(store.Renew(t.Context(), id))
	h.check(h.Attach(t.Context(), store, id, slog.New(slog.NewTextHandler(h, nil))))
	ctx, cancel := context.WithCancel(t.Context())
	var following sync.WaitGroup
	following.Go(func() { h.Follow(ctx) })
	h.stop = func() { cancel(); following.Wait() }
	t.Cleanup(h.stop)
	return h
}

func (h *host) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) starts(room int, want *level.Level) journal.Fence {
	h.t.Helper()
	pinned, claim, err := h.Sites[room].Start(h.t.Context(), func(p *atlas.Pinned) (journal.Claim, error) {
		return h.store.Acquire(h.t.Context(), p.ID, h.id)
	})
	h.check(err)
	if got := pinned.Blueprint.Level.Name; got != want.Name || pinned.Release != hashOf(want) || level.Hash(pinned.EncodedLevel()) != pinned.Release {
		h.t.Fatalf("%s started on %q as %s, want %q", pinned.ID, got, pinned.Release, want.Name)
	}
	return claim.Fence
}

func (h *host) parks(fence journal.Fence) {
	h.t.Helper()
	h.check(h.store.Save(h.t.Context(), fence, journal.Checkpoint{Final: true}))
	h.check(h.store.Release(h.t.Context(), fence))
}

// sees checks what a node soon takes for the current release, and for each room's.
func (h *host) sees(current *level.Level, rooms ...*level.Level) {
	h.t.Helper()
	time.Sleep(time.Second)
	synctest.Wait()
	for i, want := range rooms {
		site := h.Sites[i]
		if runs := site.Runs(); site.Current().Hash != hashOf(current) || runs.Hash != hashOf(want) ||
			runs.Requires.Keepsake != want.Requires.Keepsake || site.TakesCurrent() != (want == current) {
			h.t.Fatalf("%s does not see %s on %q, with %q current", h.id, site.ID, want.Name, current.Name)
		}
	}
}

func TestNodesWithDifferentRegionFilesAgree(t *testing.T) {
	withJournal(t, func(t *testing.T, store *journal.Store) {
		old := startHost(t, store, "old", before, false)
		running := old.starts(0, before)
		updated := startHost(t, store, "updated", after, false)
		old.parks(old.starts(1, after)) // Before it has heard.
		old.sees(after, before, after)
		updated.sees(after, before, after)

		old.check(store.Release(t.Context(), running)) // As for a move.
		updated.parks(updated.starts(0, before))
		old.sees(after, after, after)
		old.starts(0, after)
		if served := must(updated.Fetch(t.Context(), hashOf(before))); level.Hash(served) != hashOf(before) {
			t.Error("the other release is not served")
		}
	})
}

func TestARevertedFileWinsOnceTheOtherNodeHasGone(t *testing.T) {
	withJournal(t, func(t *testing.T, store *journal.Store) {
		startHost(t, store, "old", before, false).stop()
		updated := startHost(t, store, "updated", after, false)
		reverted := startHost(t, store, "reverted", before, false)
		if reverted.sees(after, after); reverted.logged("have been replaced") != 1 {
			t.Error("the log does not say that its file is not in force")
		}
		updated.stop()
		updated.check(store.Resign(t.Context(), "updated"))
		for range 2 * journal.LeaseLasts / journal.RenewEvery {
			reverted.check(store.Renew(t.Context(), "reverted"))
			time.Sleep(journal.RenewEvery)
		}
		reverted.sees(before, before)
	})
}

func TestTheLogNamesTheRemedyWhenNoRoomTakesTheCurrentRelease(t *testing.T) {
	withJournal(t, func(t *testing.T, store *journal.Store) {
		old := startHost(t, store, "old", before, true)
		old.parks(old.starts(0, before))
		old.parks(old.starts(1, before))
		updated := startHost(t, store, "updated", after, true)
		updated.sees(after, before, before)
		must(store.Upgrade(t.Context(), journal.Upgrade{Region: "west", World: "court", Release: hashOf(before)}))
		if updated.sees(after, before, before); updated.logged("`wayfare upgrade court`") != 1 {
			t.Error("the log does not name the remedy once")
		}
		must(store.Upgrade(t.Context(), journal.Upgrade{Region: "west", World: "court", Room: "route:west:court:2", Release: hashOf(after)}))
		old.sees(after, before, after)
	})
}

func TestAnUnreadableReleaseCostsOnlyItsOwnRoom(t *testing.T) {
	withJournal(t, func(t *testing.T, store *journal.Store) {
		h := startHost(t, store, "node", before, true)
		h.parks(h.starts(0, before))
		garbage := level.Hash([]byte("no level"))
		h.check(store.Publish(t.Context(), []byte("no level")))
		must(store.Upgrade(t.Context(), journal.Upgrade{Region: "west", World: "court", Release: garbage}))
		_, _, err := h.Sites[0].Start(t.Context(), func(p *atlas.Pinned) (journal.Claim, error) {
			return store.Acquire(t.Context(), p.ID, h.id)
		})
		if !errors.Is(err, journal.ErrDamaged) {
			t.Errorf("got %v", err)
		}
		must(store.Acquire(t.Context(), h.Sites[0].ID, "another node"))
		startHost(t, store, "later", before, true).starts(1, before)
	})
}
