package journal_test

import (
	"slices"
	"sync"
	"testing"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func TestEveryRiderNeedsAccessInsideTheCommit(t *testing.T) {
	onBoth(t, func(f *fixture) {
		ctx := f.Context()
		f.refused(f.commit(f.op(Move{Thing: ada("1", 0), To: inA})), `there is no account "ada"`)
		f.createAda("a")
		f.refused(f.commit(f.op(Move{Thing: ada("1", 0), To: inB})), "ada is not invited there")
		f.welcome()
		f.move(Move{Thing: ada("1", 0), To: inA}, Move{Thing: cart(0), To: inA})
		cross := func() Operation {
			return f.op(Move{Thing: cart(1), From: inA, To: inB}, Move{Thing: ann(1), From: inA, To: inB}, Move{Thing: ada("1", 1), From: inA, To: inB})
		}
		f.refused(f.commit(cross()), "ada is not invited there")
		f.is(f.store.Invite(ctx, "ada", "b"), nil)

		closed := cross()
		closed.NoGuests = true
		f.refused(f.commit(closed), "closed to guests")
		for player, reason := range map[Subject]string{"ann": "one of the riders is banned", "account:ada": "ada is banned"} {
			f.is(f.store.Ban(ctx, player, "no"), nil)
			f.refused(f.commit(cross()), reason)
			lifted, err := f.store.Unban(ctx, player)
			f.is(err, nil)
			f.equal(lifted, true)
		}
		f.is(f.store.SetAccountKey(ctx, "ada", nil, ""), nil)
		f.refused(f.commit(cross()), "ada no longer has an account")
		f.is(f.store.SetAccountKey(ctx, "ada", &adasKey, ""), nil)

		f.holds(&f.a, ada("1", 1), ann(1), cart(1), lamp(1))
		f.equal(f.commit(cross()).Committed, true)
		f.sound()
	})
}

func TestAnAccountHasOneTravelerInARoom(t *testing.T) {
	onBoth(t, func(f *fixture) {
		const reason = "ada already has another traveler there"
		f.createAda(Everywhere)
		f.refused(f.commit(f.op(Move{Thing: ada("1", 0), To: inA}, Move{Thing: ada("2", 0), To: inA})), reason)
		f.move(Move{Thing: ada("1", 0), To: inA}, Move{Thing: ada("2", 0), To: inB})
		f.refused(f.commit(f.op(Move{Thing: ada("3", 0), To: inA})), reason)
		f.refused(f.commit(f.op(Move{Thing: ada("1", 1), From: inA, To: inB})), reason)
		f.move(Move{Thing: ada("2", 1), From: inB, To: inB, Dormant: true})
		f.refused(f.commit(f.op(Move{Thing: ada("1", 1), From: inA, To: inB})), reason)
		f.equal(f.account("ada").Travelers, []Stay{{"account:ada:1", "a"}, {"account:ada:2", "b"}})
		f.sound()
	})
}

func TestATravelerWithoutAccessCanStillBePutAway(t *testing.T) {
	onBoth(t, func(f *fixture) {
		since := int64(0)
		f.welcome()
		f.createAda("a", "b")
		f.move(Move{Thing: ada("1", 0), To: inA}, Move{Thing: ada("2", 0), To: inB})
		f.is(f.store.Uninvite(f.Context(), "ada", "go", "a"), nil)
		f.is(f.store.Ban(f.Context(), "ann", "stay away"), nil)
		f.equal(f.dismissed(&since), []string{"account:ada:1 go", "ann stay away"})
		f.move(Move{Thing: ada("1", 1), From: inA, To: inA, Dormant: true}, Move{Thing: ann(1), From: inA, To: inA, Dormant: true})
		present, err := f.store.Present(f.Context())
		f.is(err, nil)
		f.equal(present, []Row{{Thing: ada("2", 1), Owner: inB}})
		for player, want := range map[Subject]error{"lamp": ErrUnknown, "account:bo": ErrUnknown, "account:ada:1": ErrInvalid, "": ErrInvalid} {
			f.is(f.store.Kick(f.Context(), player, ""), want)
		}
	})
}

// Whichever comes first, nobody is left undismissed in a room that they are not invited to.
func TestACrossingAndAnUninviteTakeTurns(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.createAda("a")
		f.move(Move{Thing: ada("1", 0), To: inA})
		version, since := int64(1), int64(0)
		for range 40 {
			f.is(f.store.Invite(f.Context(), "ada", "b"), nil)
			var group sync.WaitGroup
			var err error
			group.Go(func() { err = f.store.Uninvite(f.Context(), "ada", "go", "b") })
			crossed := f.commit(f.op(Move{Thing: ada("1", version), From: inA, To: inB})).Committed
			group.Wait()
			f.is(err, nil)
			f.equal(slices.Contains(f.dismissed(&since), "account:ada:1 go"), crossed)
			if crossed {
				f.move(Move{Thing: ada("1", version+1), From: inB, To: inA})
				version += 2
			}
		}
	})
}

func TestAccessCostsACrossingNoRoundTrip(t *testing.T) {
	f := newFixture(t, Config{Dir: t.TempDir()})
	f.welcome()
	f.createAda(Everywhere)
	f.move(Move{Thing: ada("1", 0), To: inA})
	trips := f.store.CountRoundTrips()
	f.move(Move{Thing: ann(1), From: inA, To: inB})
	f.equal(*trips, 2)
	f.move(Move{Thing: ada("1", 1), From: inA, To: inB})
	f.equal(*trips, 4)
}
