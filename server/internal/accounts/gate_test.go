package accounts

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/lobby"
	"github.com/wayfare/wayfare/server/internal/room"
)

const court1, court2, isle1 = "route:west:court:1", "route:west:court:2", "route:west:isle:1"

// fixture is a gate whose polls the test makes. Ada is invited to the court, and signed in.
type fixture struct {
	*testing.T
	Operator
	gate  *Gate
	token string
}

func newFixture(t *testing.T) *fixture {
	store, err := journal.OpenMemory(t.Context())
	f := &fixture{T: t, Operator: Operator{store}, token: newSecret(tokenPrefix)}
	f.must(err)
	t.Cleanup(func() { f.must(store.Close()) })
	layout, err := atlas.New(&assets.Region{ID: "west", Worlds: []assets.RegionWorld{
		{ID: "court", Level: &level.Level{}, Instances: 2}, {ID: "isle", Level: &level.Level{}, Instances: 1},
	}})
	f.must(err)
	f.gate = New(Config{Journal: store, Atlas: layout, Log: slog.New(slog.DiscardHandler), EachRoom: func(func(*room.Room)) {}})
	key, err := f.Create(t.Context(), "ada", "court")
	f.must(err)
	f.must(store.SignIn(t.Context(), hashOf(" "+strings.ToUpper(key)+"\n"), hashOf(f.token)))
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) refused(err error, code lobby.Code, reason string) {
	f.Helper()
	if refusal, ok := errors.AsType[*lobby.RefusalError](err); !ok || refusal.Code != code || refusal.Message != reason || refusal.Retry {
		f.Errorf("got %v, want the final refusal %q", err, reason)
	}
}

func (f *fixture) member() *lobby.Member {
	f.Helper()
	member, err := f.gate.Identify(f.Context(), f.token)
	f.must(err)
	return member
}

// pass is what a ticket for a new traveler of Ada's would say.
func (f *fixture) pass(in journal.RoomID) lobby.Pass {
	member := f.member()
	return lobby.Pass{Traveler: member.NewTraveler, Room: in, Generation: member.Generation}
}

func (f *fixture) enrol(pass lobby.Pass) lobby.Pass {
	f.Helper()
	claim, err := f.Journal.Acquire(f.Context(), pass.Room, "node")
	f.must(err)
	op := journal.Operation{ID: journal.OperationID(pass.Traveler), Fences: []journal.Fence{claim.Fence}}
	op.Moves = []journal.Move{{Thing: journal.Thing{Key: pass.Traveler, Kind: journal.Traveler}, To: journal.Owner{Room: pass.Room}}}
	if pass.Traveler.Account() == "" {
		op.Credential = &journal.Credential{Hash: pass.Credential, Traveler: pass.Traveler}
	}
	receipt, err := f.Journal.Commit(f.Context(), op)
	if f.must(err); !receipt.Committed {
		f.Fatal(receipt.Reason)
	}
	return pass
}

// connect returns where the reasons for ending the connection go.
func (f *fixture) connect(pass lobby.Pass) *[]string {
	f.Helper()
	told := new([]string)
	stop, err := f.gate.Watch(f.Context(), pass, func(reason string) { *told = append(*told, reason) })
	f.must(err)
	f.Cleanup(stop)
	return told
}

func (f *fixture) expectTold(told *[]string, want ...string) {
	f.Helper()
	if f.must(f.gate.poll(f.Context())); !slices.Equal(*told, want) {
		f.Errorf("the player was told %q, want %q", *told, want)
	}
}

var endings = map[string]func(context.Context, Operator) error{
	signedOut:           func(ctx context.Context, o Operator) error { return o.Journal.SignOut(ctx, "ada", signedOut) },
	rotated:             func(ctx context.Context, o Operator) error { _, err := o.Rotate(ctx, "ada"); return err },
	revoked:             func(ctx context.Context, o Operator) error { return o.Revoke(ctx, "ada") },
	uninvited:           func(ctx context.Context, o Operator) error { return o.Uninvite(ctx, "ada", "court") },
	kicked + ".":        func(ctx context.Context, o Operator) error { return o.Kick(ctx, Player("ada"), "") },
	banned + ": Enough": func(ctx context.Context, o Operator) error { return o.Ban(ctx, Player("ada"), " Enough ") },
}

func TestWhatEndsAccessEndsSessionsAndSpoilsTickets(t *testing.T) {
	for reason, end := range endings {
		f := newFixture(t)
		playing, unborn := f.enrol(f.pass(court1)), f.pass(court2)
		told, guest := f.connect(playing), f.connect(f.enrol(lobby.Pass{Traveler: "traveler:ada", Room: isle1}))
		f.expectTold(told)
		f.must(end(t.Context(), f.Operator))
		for _, pass := range []lobby.Pass{playing, unborn} {
			_, err := f.gate.Watch(t.Context(), pass, nil)
			f.refused(err, lobby.Forbidden, reason)
		}
		f.expectTold(told, reason)
		f.expectTold(told, reason) // Once only.
		f.expectTold(guest)
	}
}

func TestAnUninviteLeavesOtherRoomsAlone(t *testing.T) {
	f := newFixture(t)
	f.must(f.Journal.Invite(t.Context(), "ada", "isle"))
	inCourt, onIsle := f.connect(f.enrol(f.pass(court2))), f.connect(f.enrol(f.pass(isle1)))
	if got := f.member().Rooms; !slices.Equal(got, []journal.RoomID{court2, isle1, court1}) {
		t.Errorf("the rooms are %v", got)
	}
	f.must(f.Uninvite(t.Context(), "ada", "isle"))
	f.expectTold(onIsle, uninvited)
	f.expectTold(inCourt)
	if member := f.member(); !slices.Equal(member.Rooms, []journal.RoomID{court2, court1}) || len(member.Travelers) != 2 {
		t.Errorf("got %+v", member)
	}
}

func TestAKickSparesTheConnectionThatFollowsIt(t *testing.T) {
	f := newFixture(t)
	pass := f.enrol(f.pass(court1))
	first := f.connect(pass)
	f.must(f.Kick(t.Context(), Player(string(pass.Traveler)), ""))
	pass.Generation = f.member().Generation
	second := f.connect(pass)
	f.expectTold(first, kicked+".")
	f.expectTold(second)
}

func TestAPollBetweenTheCheckAndTheWatchMissesNothing(t *testing.T) {
	f := newFixture(t)
	pass, told := f.pass(court1), new([]string)
	f.must(f.Revoke(t.Context(), "ada"))
	f.expectTold(told)
	remove := f.gate.watches.add(&watch{pass.Traveler, pass.Generation, func(reason string) { *told = append(*told, reason) }})

	away, cancel := context.WithCancel(t.Context())
	if cancel(); f.gate.poll(away) == nil {
		t.Fatal("a poll worked without the journal")
	}
	f.expectTold(told, revoked)
	if remove(); len(f.gate.watches.byPlayer) > 0 {
		t.Error("the watch has left something behind")
	}
}

func TestAGuestsBanCoversAllTheirJourneys(t *testing.T) {
	f := newFixture(t)
	journey := func(key journal.Key, credential byte) lobby.Pass {
		return lobby.Pass{Traveler: key, Room: court1, Credential: [32]byte{credential}}
	}
	f.enrol(journey("traveler:a", 1))
	other, stranger := f.connect(f.enrol(journey("traveler:b", 1))), f.connect(f.enrol(journey("traveler:c", 2)))
	f.must(f.Ban(t.Context(), Player("traveler:a"), ""))
	f.expectTold(other, banned+".")
	f.expectTold(stranger)
	f.refused(f.gate.CheckGuest(t.Context(), "traveler:b", "traveler:a"), lobby.Forbidden, banned+".")
	_, err := f.gate.Watch(t.Context(), journey("traveler:unborn", 1), nil)
	f.refused(err, lobby.Forbidden, banned+".")

	f.must(f.Unban(t.Context(), Player("traveler:a")))
	f.must(f.gate.CheckGuest(t.Context(), "traveler:b", "traveler:a"))
	f.expectTold(f.connect(journey("traveler:a", 1)))
}

func TestOnlyALiveTokenIdentifies(t *testing.T) {
	f := newFixture(t)
	if member, err := f.gate.Identify(t.Context(), lobby.NewCredential()); member != nil || err != nil {
		t.Errorf("a guest is taken for %+v, error %v", member, err)
	}
	key, err := f.Rotate(t.Context(), "ada")
	f.must(err)
	for bearer, reason := range map[string]string{key: notAToken, f.token: staleToken} {
		_, err := f.gate.Identify(t.Context(), bearer)
		f.refused(err, lobby.BadCredential, reason)
	}
}

func TestRoomsAreRemindedOfADismissalForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := leavers{}
		l.update([]journal.Dismissal{{Subject: "ann"}})
		if time.Sleep(remindFor - pollEvery); !l.update(nil)["ann"] {
			t.Error("it is forgotten too soon")
		}
		if time.Sleep(pollEvery); len(l.update(nil))+len(l) > 0 {
			t.Error("it is not forgotten")
		}
	})
}
