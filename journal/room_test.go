package journal_test

import (
	"testing"
	"time"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func TestACheckpointIsRestoredExactlyAndItsWriterRetired(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		saved := Checkpoint{Release: "r1", Tick: 1<<64 - 1, Things: []Thing{later(lamp(1)), crate(), later(ann(1)), cart(0)}}
		f.is(f.store.Save(f.Context(), f.a, saved), nil)
		f.equal(f.acquire("a"), Claim{Fence: Fence{"a", 2}, Checkpoint: saved, Saved: true})
		f.equal(f.acquire("b"), Claim{Fence: Fence{"b", 2}})
		f.is(f.store.Save(f.Context(), f.a, Checkpoint{}), ErrFenced)
		f.is(f.store.Release(f.Context(), f.a), ErrFenced)
		f.is(f.store.Save(f.Context(), Fence{"a", 2}, Checkpoint{Things: []Thing{crate(), crate()}}), ErrInvalid)
		f.holds(&f.a, saved.Things...)
		f.equal(f.audit(), Report{Rooms: 2, Travelers: 1, Vehicles: 1, Items: 1, Objects: 1, Receipts: 1, Credentials: 1})
	})
}

func TestALateAutosaveUndoesNeitherPickupNorCrossing(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		f.save(f.a, later(lamp(0)), later(ann(1)))
		f.equal(f.holds(&f.a, lamp(1), later(ann(1))).Amended, true)
		f.move(Move{Thing: cart(0), From: inA, To: inB, Home: "a"}, Move{Thing: ann(1), From: inA, To: inB})
		f.save(f.a, cart(0), crate(), ann(1), lamp(1))
		f.save(f.b)
		f.sound()
		f.equal(f.holds(&f.a, crate()).Away, []Key{"cart", "lamp"})
		f.holds(&f.b, ann(2), cart(1), lamp(1))
	})
}

func TestADormantTravelerIsLeftOutAndCanBeFound(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		f.move(Move{Thing: later(ann(1)), From: inA, To: inA, Dormant: true})
		f.equal(f.holds(&f.a).Away, []Key{"lamp"})
		found, err := f.store.Locate(f.Context(), annsHash)
		f.is(err, nil)
		f.equal(found, Whereabouts{Row{later(ann(2)), inA, "", true}, []Row{{lamp(1), withAnn, "a", false}}})
		_, err = f.store.Locate(f.Context(), [32]byte{2})
		f.is(err, ErrUnknown)
		f.move(Move{Thing: ann(2), From: inA, To: inA})
		f.holds(&f.a, ann(3), lamp(1))
	})
}

func TestDamageStopsAcquireAndChangesNothing(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		f.save(f.b, crate())
		f.exec(`UPDATE checkpoints SET data = substr(data, 2)`)
		f.exec(`UPDATE things SET payload = substr(payload, 2)`)
		for _, room := range []RoomID{"a", "b"} {
			_, err := f.store.Acquire(f.Context(), room, "node")
			f.is(err, ErrDamaged)
		}
		_, err := f.store.Locate(f.Context(), annsHash)
		f.is(err, ErrDamaged)
		f.move() // both fences still hold
	})
}

func TestReleaseAndResignFreeRoomsAtOnce(t *testing.T) {
	onBoth(t, func(f *fixture) {
		take := func(room RoomID, want error) {
			f.Helper()
			_, err := f.store.Acquire(f.Context(), room, "other")
			f.is(err, want)
		}
		take("a", ErrHeld)
		f.is(f.store.Release(f.Context(), f.a), nil)
		f.is(f.store.Release(f.Context(), f.a), nil)
		f.is(f.store.Save(f.Context(), f.a, Checkpoint{}), ErrFenced)
		f.refused(f.commit(f.op()), `room "a" is not running`)
		take("a", nil)
		take("b", ErrHeld)
		f.is(f.store.Resign(f.Context(), "node"), nil)
		take("b", nil)
	})
}

func TestATakeoverNeedsExpiryAndUnbrokenContact(t *testing.T) {
	onBoth(t, func(f *fixture) {
		now := time.Now()
		f.store.SetClock(func() time.Time { return now })
		renewThenTake := func(renewals int, want error) {
			f.Helper()
			for range renewals {
				now = now.Add(RenewEvery)
				f.is(f.store.Renew(f.Context(), "other"), nil)
			}
			_, err := f.store.Acquire(f.Context(), "a", "other")
			f.is(err, want)
		}
		f.exec(`UPDATE nodes SET expires_ms = expires_ms + 600000`)
		renewThenTake(7, ErrHeld)
		f.exec(`UPDATE nodes SET expires_ms = expires_ms - 603000 WHERE id = 'node'`)
		now = now.Add(2 * time.Second)
		renewThenTake(0, ErrHeld)
		renewThenTake(6, ErrHeld)
		f.save(f.a) // expiry alone fences nobody
		renewThenTake(1, nil)
		f.is(f.store.Save(f.Context(), f.a, Checkpoint{}), ErrFenced)
	})
}
