package main

import (
	"fmt"

	"example.com/delivery/shared"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/server/game"
)

// A parcel is a resource rather than an item, so that it cannot be handed to someone whose clock has not run.
const parcel = "parcel"

func runClocks(r *game.Room) {
	for player := range r.Players() {
		var job shared.Job
		if r.Resource(player, parcel) > 0 {
			job.Ticks = shared.Jobs.Get(r, player).Ticks + 1
		}
		shared.Jobs.Set(r, player, job)
	}
}

func sense(r *game.Room, sensor, player ecs.Entity, entered bool) {
	if !entered || !r.IsPlayer(player) {
		return
	}
	switch loaded := r.Resource(player, parcel) > 0; {
	case sensor == r.Find("bay") && !loaded:
		load(r, player)
	case sensor == r.Find("market") && loaded:
		deliver(r, player)
	}
}

func load(r *game.Room, player ecs.Entity) {
	var change game.Change
	change.Earn(player, parcel, 1)
	r.Commit(change, func(err error) {
		if err != nil {
			r.To(player).Tell("The parcel was not loaded. Drive in again.")
			return
		}
		r.To(player).Tell("Loaded. Take it through the gate, to the market!")
		r.To(player).Sound("chime", r.Position(player))
	})
}

// deliver takes the parcel and writes the score in one commit, so that no crash gives one without the other.
func deliver(r *game.Room, player ecs.Entity) {
	name, ticks, at := r.PlayerName(player), int64(shared.Jobs.Get(r, player).Ticks), r.Position(player)
	var change game.Change
	change.Spend(player, parcel, r.Resource(player, parcel))
	change.Store.Lower(bestTimes.Prefix+r.Key(player), name, ticks)
	r.Commit(change, func(err error) {
		if err != nil {
			r.To(player).Tell("The parcel was not taken. Drive in again.")
			return
		}
		r.Everyone().Tell(fmt.Sprintf("%s delivered in %.2f s", name, seconds(ticks)))
		r.Everyone().Sound("fanfare", at)
		r.Everyone().Effect("confetti", at)
		showScores(r)
	})
}
