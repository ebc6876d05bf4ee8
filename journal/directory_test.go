package journal_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

// join lists a node whose lease outlasts the test.
func (f *fixture) join(m Member) Member {
	f.Helper()
	m.Name, m.Region = string(m.ID), cmp.Or(m.Region, "west")
	m, err := f.store.Join(f.Context(), m)
	f.is(err, nil)
	f.exec(`UPDATE nodes SET expires_ms = expires_ms + 600000 WHERE id = $1`, string(m.ID))
	return m
}

func (f *fixture) take(room RoomID, m Member, want error) Fence {
	f.Helper()
	claim, err := f.store.Acquire(f.Context(), room, m.ID)
	f.is(err, want)
	f.exec(`UPDATE nodes SET expires_ms = expires_ms + 600000 WHERE id = $1`, string(m.ID))
	return claim.Fence
}

func (f *fixture) survey(since Mark) Survey {
	f.Helper()
	found, err := f.store.Survey(f.Context(), "west", since)
	f.is(err, nil)
	slices.SortFunc(found.Rooms, func(a, b Holding) int { return cmp.Compare(a.Room, b.Room) })
	return found
}

func TestEachRegionHasOneSecretAndItsOwnNumbers(t *testing.T) {
	onBoth(t, func(f *fixture) {
		secretOf := func(region string) string {
			secret, err := f.store.Secret(f.Context(), region)
			f.is(err, nil)
			return secret
		}
		f.equal(f.join(Member{ID: "one", Fingerprint: "x"}).Number, int64(1))
		if west := secretOf("west"); len(west) < 32 || west != secretOf("west") || west == secretOf("east") {
			f.Error("the secret is short, changes, or is shared with another region")
		}
		f.equal(f.join(Member{ID: "far", Region: "east", Fingerprint: "y"}).Number, int64(1))
		_, err := f.store.Join(f.Context(), Member{ID: "two", Name: "two", Region: "west", Fingerprint: "y"})
		f.is(err, ErrOtherSecret)
		f.equal(strings.Contains(err.Error(), `"one"`), true)
		f.is(f.store.Resign(f.Context(), "one"), nil)
		f.equal(f.join(Member{ID: "two", Fingerprint: "y"}).Number, int64(2))
	})
}

func TestASurveyReadsOnlyItsRegionAndWhatHasChanged(t *testing.T) {
	onBoth(t, func(f *fixture) {
		one := f.join(Member{ID: "one", Address: "one:1", Page: "http://one", Build: "b", MaxRooms: 9})
		f.take("far", f.join(Member{ID: "far", Region: "east"}), nil)
		f.is(f.store.Attend(f.Context(), one, []byte("load")), nil)
		c, d := f.take("c", one, nil), f.take("d", one, nil)
		f.exec(`UPDATE rooms SET changed_ms = changed_ms - 60000`)
		f.exec(`UPDATE nodes SET reported_ms = reported_ms - 60000`)
		all := f.survey(0)
		f.equal(all.Rooms, []Holding{{c, "one"}, {d, "one"}})
		f.equal(all.Nodes, []Presence{{one, all.Nodes[0].Lease, []byte("load")}})

		f.is(f.store.Release(f.Context(), d), nil)
		f.is(f.store.Attend(f.Context(), one, nil), nil)
		news := f.survey(all.Next)
		f.equal(news.Rooms, []Holding{{Fence: d}})
		f.equal(news.Nodes[0].Report, []byte(nil))
		f.is(f.store.Attend(f.Context(), one, make([]byte, MaxReportBytes+1)), ErrInvalid)
	})
}

func TestRacingNodesNeverExceedTheRegionsRooms(t *testing.T) {
	onBoth(t, func(f *fixture) {
		const slots = 3
		var racers sync.WaitGroup
		var won atomic.Int32
		for i := range 12 {
			m := f.join(Member{ID: NodeID(fmt.Sprint("n", i)), MaxRooms: slots})
			racers.Go(func() {
				if _, err := f.store.Acquire(f.Context(), RoomID(fmt.Sprint("r", i)), m.ID); err == nil {
					won.Add(1)
				} else if !errors.Is(err, ErrNoSlot) {
					f.Error(err)
				}
			})
		}
		racers.Wait()
		f.equal(won.Load(), int32(slots))

		late, running := f.join(Member{ID: "late", MaxRooms: slots}), f.survey(0).Rooms
		f.take("far", f.join(Member{ID: "far", Region: "east", MaxRooms: 1}), nil)
		f.is(f.store.Resign(f.Context(), running[0].Node), nil)
		f.take("new", late, ErrNoSlot)
		kept := f.take(running[0].Room, late, nil) // It has its slot already.
		f.is(f.store.Release(f.Context(), kept), nil)
		f.take("new", late, nil)
	})
}

func TestTheFirstToSucceedAFenceWins(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.save(f.a, crate())
		heir, err := f.store.Succeed(f.Context(), f.a, "heir")
		f.is(err, nil)
		f.equal(heir, Claim{Fence: Fence{"a", 2}, Checkpoint: Checkpoint{Things: []Thing{crate()}}, Saved: true})
		_, err = f.store.Succeed(f.Context(), f.a, "node")
		f.is(err, ErrFenced)
		f.is(f.store.Save(f.Context(), f.a, Checkpoint{}), ErrFenced)
		_, err = f.store.Acquire(f.Context(), "a", "node")
		held, _ := errors.AsType[*HeldError](err)
		f.equal(held.Holding, Holding{heir.Fence, "heir"})
		f.is(f.store.Release(f.Context(), f.b), nil)
		_, err = f.store.Succeed(f.Context(), f.b, "heir")
		f.is(err, ErrFenced)
	})
}

func TestPruningNeedsUnbrokenContactAndParksWhatIsLeft(t *testing.T) {
	onBoth(t, func(f *fixture) {
		now := time.Now()
		f.store.SetClock(func() time.Time { return now })
		dead, live := f.join(Member{ID: "dead"}), f.join(Member{ID: "live"})
		c, d := f.take("c", dead, nil), f.take("d", live, nil)
		f.exec(`UPDATE nodes SET expires_ms = 0 WHERE id = 'dead'`)
		for range 7 {
			f.is(f.store.Prune(f.Context(), "west", time.Minute), nil)
			f.equal(len(f.survey(0).Nodes), 2)
			now = now.Add(RenewEvery)
			f.is(f.store.Attend(f.Context(), live, nil), nil)
		}
		f.is(f.store.Prune(f.Context(), "west", time.Minute), nil)
		f.equal(len(f.survey(0).Nodes), 1)
		f.equal(f.survey(0).Rooms, []Holding{{Fence: c}, {d, "live"}})
		f.is(f.store.Save(f.Context(), c, Checkpoint{}), ErrFenced)
		f.is(f.store.Attend(f.Context(), dead, nil), nil)
		f.equal(f.survey(0).Nodes[0].Member, dead)
	})
}
