package game_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

type mastery struct{ Level int32 }

// bazaar is a game with a potion to sell, whose route hands out its store.
type bazaar struct {
	*gametest.Server
	t             *testing.T
	store         *game.Store
	skill, fading rules.Component[mastery]
}

func openBazaar(t *testing.T) *bazaar {
	shared := rules.New()
	b := &bazaar{t: t, skill: rules.Declare[mastery](shared, "skill", rules.Saved|rules.Private), fading: rules.Declare[mastery](shared, "fading", 0)}
	world := game.NewWorld("bazaar").Add("objects",
		game.Fields{"id": "floor", "box": []int{40, 1, 40}, "position": []float32{0, -0.5, 0}},
		game.Fields{"id": "potion", "template": true, "position": []int{0, 0, 0}, "item": game.Fields{"slot": "belt", "stack": 10}})
	b.Server = gametest.Start(t, gametest.Config{CommitDelay: 50 * time.Millisecond, Game: &game.Game{
		Rules: shared, Worlds: []game.World{world},
		Routes: map[string]game.Route{"GET /store": func(_ http.ResponseWriter, _ *http.Request, store *game.Store) { b.store = store }},
	}})
	b.Get("/store")
	return b
}

func (b *bazaar) commit(changes ...game.Change) (outcomes []error) {
	for _, c := range changes {
		b.Room("bazaar:1").Commit(c, func(err error) { outcomes = append(outcomes, err) })
	}
	b.Until("the changes are answered", func() bool { return len(outcomes) == len(changes) })
	return outcomes
}

func TestUpdatesSeeEachOtherAndOutlastACrash(t *testing.T) {
	t.Parallel()
	b, errMaster := openBazaar(t), errors.New("a master already")
	ada := b.Join("ada")
	_, e := ada.Where()
	train := func(m *mastery) error {
		if m.Level++; m.Level > 5 {
			return errMaster
		}
		return nil
	}
	var twice, unsaved game.Change
	game.Update(&twice, b.skill, e, train)
	game.Update(&twice, b.skill, e, train)
	game.Update(&unsaved, b.fading, e, train)
	got := fmt.Sprint(b.commit(twice, twice, twice, unsaved))
	if want := "[<nil> <nil> a master already the component fading is not declared Saved, so it cannot be committed]"; got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
	for range 2 {
		if level := b.skill.Get(ada.Where()).Level; level != 4 {
			t.Fatalf("Ada is at level %d, want 4", level)
		}
		b.Crash()
	}
	b.Audit()
}

func TestOnlyOneBuyerGetsAListing(t *testing.T) {
	t.Parallel()
	b := openBazaar(t)
	var offer game.Writes
	offer.Set("market/1", "cy", 7)
	if err := b.store.Commit(t.Context(), offer); err != nil {
		t.Fatal(err)
	}
	buyers := []*gametest.Player{b.Join("ada"), b.Join("bo")}
	var listing game.Entry
	b.Room("bazaar:1").StoreGet("market/1", func(e game.Entry, _ error) { listing = e })
	b.Until("the listing is read", func() bool { return listing.Version != 0 })
	purchases := make([]game.Change, len(buyers))
	for i, buyer := range buyers {
		_, e := buyer.Where()
		c := &purchases[i]
		c.Store.Expect(listing)
		c.Store.Delete(listing.Key)
		c.Store.Add("owed/"+listing.Value, listing.Number)
		c.Earn(e, "coin", 10)
		c.Spend(e, "coin", int(listing.Number))
		c.Create(e, "potion", 2)
	}
	if outcomes := b.commit(purchases...); outcomes[0] != nil || !errors.Is(outcomes[1], game.ErrConflict) {
		t.Fatalf("the purchases ended with %v", outcomes)
	}
	b.Crash()
	for i, want := range [][2]int{{2, 3}, {0, 0}} {
		if r, e := buyers[i].Where(); [2]int{r.Carries(e, "potion"), r.Resource(e, "coin")} != want {
			t.Errorf("buyer %d has %d potions and %d coins, want %v", i, r.Carries(e, "potion"), r.Resource(e, "coin"), want)
		}
	}
	if all, err := b.store.List(t.Context(), game.Query{}); err != nil || len(all) != 1 || all[0].Key != "owed/cy" || all[0].Number != 7 {
		t.Errorf("the store has %v (error %v)", all, err)
	}
	b.Audit()
}

func TestARouteLearnsThatItsCancelledWritesWereNotMade(t *testing.T) {
	t.Parallel()
	b := openBazaar(t)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	var w game.Writes
	w.Add("visits", 1)
	err := b.store.Commit(ended, w)
	if entry, _ := b.store.Get(t.Context(), "visits"); !errors.Is(err, context.Canceled) || errors.Is(err, game.ErrUnknown) || entry.Version != 0 {
		t.Fatalf("got %v, and the store has %+v", err, entry)
	}
}
