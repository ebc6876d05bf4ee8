package main

import (
	"encoding/json"
	"log/slog"
	"net/http"

	"example.com/delivery/shared"

	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
)

// bestTimes finds the store's entries for the board. Each has a player's name, and their time in ticks.
var bestTimes = game.Query{Prefix: "best/", Order: game.LowestFirst, Limit: 5}

func seconds(ticks int64) float32 { return float32(ticks) / physics.TickRate }

func scoresOf(entries []game.Entry) []shared.Score {
	scores := make([]shared.Score, len(entries))
	for i, entry := range entries {
		scores[i] = shared.Score{Name: entry.Value, Seconds: seconds(entry.Number)}
	}
	return scores
}

// showScores sends the board to everyone in the room.
func showScores(r *game.Room) {
	r.StoreList(bestTimes, func(entries []game.Entry, err error) {
		if err == nil {
			err = game.Broadcast(r, shared.Boards, shared.Board{Best: scoresOf(entries)})
		}
		if err != nil {
			r.Log().Warn("the scores cannot be shown", "error", err)
		}
	})
}

func serveScores(w http.ResponseWriter, request *http.Request, store *game.Store) {
	entries, err := store.List(request.Context(), bestTimes)
	if err != nil {
		slog.Warn("the scores cannot be read", "error", err)
		http.Error(w, "The scores cannot be read just now.", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(scoresOf(entries)) // It fails only if the visitor has gone.
}
