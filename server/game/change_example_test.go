package game_test

import (
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

// serveMarket serves a world that has potions, and gives everyone who joins 3 of them and 17 coins.
func serveMarket() *gametest.Server {
	bazaar := game.NewWorld("bazaar").Set("terrain", game.Fields{}).Add("objects",
		game.Fields{"id": "potion", "template": true, "position": []int{0, 0, 0}, "item": game.Fields{"stack": 10}})
	return gametest.Start(t, gametest.Config{Game: &game.Game{
		Worlds: []game.World{bazaar},
		OnJoin: func(r *game.Room, v game.Visit) {
			var c game.Change
			c.Create(v.Entity, "potion", 3)
			c.Earn(v.Entity, "coin", 17)
			r.Commit(c, nil)
		},
	}})
}

// A trade happens wholly or not at all. The second finds that the seller has nothing left.
func ExampleChange() {
	trade := func(r *game.Room, seller, buyer ecs.Entity) {
		var c game.Change
		c.Transfer(seller, buyer, "potion", 3)
		c.Spend(buyer, "coin", 10)
		c.Earn(seller, "coin", 10)
		c.Store.Add("stats/trades", 1)
		r.Commit(c, func(err error) {
			if errors.Is(err, game.ErrLacking) {
				r.To(buyer).Tell("No deal: " + err.Error()) // Nothing has changed.
			}
		})
	}

	s := serveMarket()
	ada, bo := s.Join("ada"), s.Join("bo")
	r, seller := ada.Where()
	_, buyer := bo.Where()
	trade(r, seller, buyer)
	trade(r, seller, buyer)
	s.Tick(gametest.Second)
	fmt.Println(r.Carries(buyer, "potion"), r.Resource(buyer, "coin"), bo.WasTold("No deal"))
	// Output: 6 7 true
}

// Two buyers read one listing, and only the first gets it.
func ExampleRoom_StoreGet() {
	buy := func(r *game.Room, buyer ecs.Entity, id string) {
		r.StoreGet("market/"+id, func(listing game.Entry, err error) {
			if err != nil || listing.Version == 0 {
				return
			}
			var c game.Change
			c.Store.Expect(listing)
			c.Store.Delete(listing.Key)
			c.Store.Add("owed/"+listing.Value, listing.Number)
			c.Spend(buyer, "coin", int(listing.Number))
			c.Create(buyer, "potion", 1)
			r.Commit(c, nil)
		})
	}

	s := serveMarket()
	ada, bo := s.Join("ada"), s.Join("bo")
	r, first := ada.Where()
	_, second := bo.Where()
	var offer game.Change
	offer.Store.Set("market/7", "cy", 5)
	r.Commit(offer, nil)
	buy(r, first, "7")
	buy(r, second, "7")
	s.Tick(gametest.Second)
	fmt.Println(r.Resource(first, "coin"), r.Resource(second, "coin"))
	// Output: 12 17
}
