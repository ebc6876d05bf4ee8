package journal_test

import (
	"testing"
	"time"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

const follows, stays = true, false

// declare has a node with a lease offer one release of the world "court", in the region "west".
func (f *fixture) declare(node NodeID, release string, follow bool) bool {
	f.Helper()
	f.is(f.store.Renew(f.Context(), node), nil)
	f.exec(`UPDATE nodes SET expires_ms = expires_ms + 600000`)
	inForce, err := f.store.Declare(f.Context(), node, "west", []World{{ID: "court", Release: release, Follows: follow}})
	f.is(err, nil)
	return inForce
}

// starts acquires a room, and checks which release it gets.
func (f *fixture) starts(fence *Fence, want string) {
	f.Helper()
	*fence = f.acquire(fence.Room).Fence
	release, err := f.store.Pin(f.Context(), *fence, "west", "court")
	f.is(err, nil)
	f.equal(release, want)
}

func (f *fixture) stops(fence Fence) {
	f.Helper()
	f.is(f.store.Save(f.Context(), fence, Checkpoint{Final: true}), nil)
	f.is(f.store.Release(f.Context(), fence), nil)
}

func (f *fixture) lineupIs(current string, behind ...RoomID) {
	f.Helper()
	lineup, err := f.store.Lineup(f.Context(), "west", -1)
	f.is(err, nil)
	var rooms []RoomID
	for _, pin := range lineup.Behind {
		rooms = append(rooms, pin.Room)
	}
	f.equal(lineup.Worlds[0].Release, current)
	f.equal(rooms, behind)
}

// agePins makes it as if time had passed.
func (f *fixture) agePins(d time.Duration) {
	f.Helper()
	f.exec(`UPDATE pins SET kept_ms = kept_ms - $1 WHERE kept_ms > 0`, d.Milliseconds())
}

func TestOnlyARoomThatHasStoppedFollowsItsWorld(t *testing.T) {
	onBoth(t, func(f *fixture) {
		_, err := f.store.Pin(f.Context(), f.a, "west", "court")
		f.is(err, ErrUnknown)
		f.declare("first", "old", follows)
		f.starts(&f.a, "old")
		f.starts(&f.b, "old")
		f.declare("second", "new", follows)
		f.lineupIs("new", "a", "b")

		// Neither a takeover, nor a release after a crash, nor a retired writer's last save ends its play.
		retired := f.a
		f.starts(&f.a, "old")
		f.is(f.store.Save(f.Context(), retired, Checkpoint{Final: true}), ErrFenced)
		_, err = f.store.Pin(f.Context(), retired, "west", "court")
		f.is(err, ErrFenced)
		f.is(f.store.Release(f.Context(), f.a), nil)
		f.starts(&f.a, "old")

		f.stops(f.a)
		f.lineupIs("new", "b")
		f.starts(&f.a, "new")
	})
}

func TestARoomIsInPlayWhileItSavesAndThroughAnOutage(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.declare("first", "old", follows)
		f.starts(&f.a, "old")
		f.starts(&f.b, "old")
		f.declare("second", "new", follows)
		for range 3 {
			f.agePins(40 * time.Second)
			f.save(f.a)
		}
		f.lineupIs("new", "a")

		f.agePins(time.Hour)
		f.is(f.store.Prolong(f.Context(), "west", time.Hour), nil)
		f.starts(&f.a, "old")
		f.starts(&f.b, "new")
	})
}

func TestTheRoomsOfAnEmbeddedJournalStopWithItsProcess(t *testing.T) {
	f := newFixture(t, Config{Dir: t.TempDir()})
	f.declare("first", "old", follows)
	f.starts(&f.a, "old")
	f.is(f.store.Close(), nil)
	f.store = f.open(f.config)
	f.declare("second", "new", follows)
	f.starts(&f.a, "new")
}

func TestARoomOfANamedReleaseStaysUntilUpgraded(t *testing.T) {
	onBoth(t, func(f *fixture) {
		old, next := f.publish("old"), f.publish("new")
		f.declare("first", old, stays)
		f.starts(&f.a, old)
		f.starts(&f.b, old)
		f.stops(f.a)
		f.declare("second", next, stays)
		f.starts(&f.a, old)
		f.stops(f.a)
		f.starts(&Fence{Room: "c"}, next)

		upgrade := func(u Upgrade, want error) []Pin {
			u.Region = "west"
			pins, err := f.store.Upgrade(f.Context(), u)
			f.is(err, want)
			return pins
		}
		upgrade(Upgrade{World: "moon", Release: next}, ErrUnknown)
		upgrade(Upgrade{World: "court", Release: "unpublished"}, ErrUnknown)
		all := []Pin{{"a", "court", old, false}, {"b", "court", old, true}, {"c", "court", next, true}}
		f.equal(upgrade(Upgrade{World: "court", Release: next, DryRun: true}, nil), all)
		f.equal(upgrade(Upgrade{World: "court", Room: "b", Release: next}, nil), all[1:2])
		f.lineupIs(next, "a", "b")
		f.equal(upgrade(Upgrade{World: "court", Release: next}, nil), all)
		f.lineupIs(next, "b")
		f.starts(&f.a, next)
	})
}

func TestAnOldRegionFileComesBackOnlyOnceTheNewOnesNodesHaveGone(t *testing.T) {
	onBoth(t, func(f *fixture) {
		now := time.Now()
		f.store.SetClock(func() time.Time { return now })
		f.equal(f.declare("first", "old", follows), true)
		f.equal(f.declare("updated", "new", follows), true)
		f.equal(f.declare("restarted", "old", follows), false)
		f.equal(f.declare("updated too", "new", follows), true)
		f.is(f.store.Resign(f.Context(), "updated"), nil)
		f.equal(f.declare("restarted again", "old", follows), false)

		// Not before this node has been in contact long enough to know that they have.
		f.is(f.store.Resign(f.Context(), "updated too"), nil)
		for range LeaseLasts / RenewEvery {
			f.equal(f.declare("restarted", "old", follows), false)
			f.lineupIs("new")
			now = now.Add(RenewEvery)
		}
		f.equal(f.declare("restarted", "old", follows), true)
		f.lineupIs("old")
	})
}

func TestARoomInPlayFollowsASupersedingReleaseOnlyByItsOwnCommit(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.declare("first", "old", follows)
		f.starts(&f.a, "old")
		f.starts(&f.b, "old")
		f.is(f.store.Supersede(f.Context(), "west", "court", []byte("edited"), nil), nil)
		edited := f.publish("edited")
		f.lineupIs(edited, "a", "b")

		retired := f.a
		f.starts(&f.a, "old")
		f.refused(f.commit(Operation{ID: "two", Fences: []Fence{f.a, f.b}, Release: edited}), "for one room")
		receipt, _ := f.store.Commit(f.Context(), Operation{ID: "late", Fences: []Fence{retired}, Release: edited})
		f.equal(receipt.Committed, false)
		f.lineupIs(edited, "a", "b")

		f.equal(f.commit(Operation{ID: "apply", Fences: []Fence{f.a}, Release: edited}).Committed, true)
		f.starts(&f.a, edited)
		f.starts(&f.b, "old")
	})
}
