package gametest_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"testing"

	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

func TestAnEmptyListingIsAListInJSON(t *testing.T) {
	scores := func(w http.ResponseWriter, r *http.Request, store *game.Store) {
		entries, err := store.List(r.Context(), game.Query{Prefix: "scores/"})
		if err := errors.Join(err, json.NewEncoder(w).Encode(entries)); err != nil {
			t.Error(err)
		}
	}
	g := &game.Game{Worlds: []game.World{game.NewWorld("void")}, Routes: map[string]game.Route{"GET /scores": scores}}
	if got := gametest.Start(t, gametest.Config{Game: g}).Get("/scores"); got != "[]\n" {
		t.Errorf("got %q", got)
	}
}
