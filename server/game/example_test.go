package game_test

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

// Shaking a tree gives an apple, and a route says how many have been picked in the whole region.
func Example() {
	orchard := game.NewWorld("orchard").Set("terrain", game.Fields{}).Add("objects",
		game.Fields{"id": "tree", "box": []int{1, 4, 1}, "position": []int{0, 2, -2}, "prop": "tree", "use": "Shake the tree"},
		game.Fields{"id": "apple", "template": true, "position": []int{0, 0, 0}, "item": game.Fields{"stack": 10}})

	g := &game.Game{
		Worlds: []game.World{orchard},
		OnInteract: func(r *game.Room, player ecs.Entity, _ game.Action, target ecs.Entity) error {
			if target == r.Find("tree") {
				var c game.Change
				c.Create(player, "apple", 1)
				c.Store.Add("picked", 1)
				r.Commit(c, nil)
			}
			return nil
		},
		Routes: map[string]game.Route{
			"GET /picked": func(w http.ResponseWriter, r *http.Request, store *game.Store) {
				picked, err := store.Get(r.Context(), "picked")
				if err != nil {
					http.Error(w, "Try again.", http.StatusServiceUnavailable)
					return
				}
				fmt.Fprint(w, picked.Number)
			},
		},
	}

	s := gametest.Start(t, gametest.Config{Game: g, RoundTrip: 150 * time.Millisecond})
	ada := s.Join("ada")
	ada.Interact()
	s.Crash()
	r, player := ada.Where()
	fmt.Println(r.Carries(player, "apple"), s.Get("/picked"))
	// Output: 1 1
}

// A hatch leads from a built-in world to a new one.
func ExampleWorld_Add() {
	court := game.Builtin("alder-court").Add("doorways",
		game.Fields{"id": "hatch", "position": []int{0, 0, 8}, "to": game.Fields{"world": "cellar", "doorway": "stairs"}})
	cellar := game.NewWorld("cellar").Set("terrain", game.Fields{}).Add("doorways",
		game.Fields{"id": "stairs", "to": game.Fields{"world": "alder-court", "doorway": "hatch"}})

	s := gametest.Start(t, gametest.Config{Game: &game.Game{Worlds: []game.World{court, cellar}}})
	ada, _ := s.TryJoin("ada", "cellar:1")
	ada.Interact()
	s.Until("the crossing", func() bool { return ada.Room() != "cellar:1" && ada.Room() != "" })
	fmt.Println(ada.Room(), ada.Position().Sub(physics.Vec3{Z: 8}).Length() < 3)
	// Output: alder-court:1 true
}

// The hall lets in only those who have a ticket.
func ExampleVisit() {
	g := &game.Game{
		Worlds: yardAndHall(),
		MayEnter: func(r *game.Room, v game.Visit) error {
			if r.World() == "hall" && !r.HasKeepsake(v.Entity, "Ticket") {
				return errors.New(v.Name + " has no ticket")
			}
			return nil
		},
	}

	s := gametest.Start(t, gametest.Config{Game: g})
	ada := s.Join("ada")
	ada.Steer(1, 0)
	s.Until("the refusal", func() bool { return len(ada.Told()) > 0 })
	fmt.Println(ada.Told()[0])
	// Output: You cannot cross: ada has no ticket.
}

// A saved component counts down, so the clock goes on from where it was after a restart.
func ExampleSystem() {
	type round struct{ TicksLeft int32 }
	shared := rules.New()
	rounds := rules.DeclareRoom[round](shared, "round", rules.Saved)

	g := &game.Game{
		Rules:    shared,
		Worlds:   yardAndHall(),
		OnCreate: func(r *game.Room) { rounds.Set(r, round{TicksLeft: 2 * physics.TickRate}) },
		Systems: []game.System{{Name: "clock", Run: func(r *game.Room) {
			left := rounds.Get(r).TicksLeft
			if left == 1 {
				r.Everyone().Label("clock", "Time is up")
			}
			rounds.Set(r, round{TicksLeft: max(0, left-1)})
		}}},
	}

	s := gametest.Start(t, gametest.Config{Game: g})
	ada := s.Join("ada")
	s.Tick(gametest.Second)
	s.Restart()
	s.Tick(gametest.Second)
	fmt.Println(ada.Label("clock"))
	// Output: Time is up
}

// A skill leaves a crater, with a rock in it.
func ExampleSkill() {
	meteor := game.Skill{ID: "meteor", Range: 40, Cooldown: 5 * time.Second, Use: func(r *game.Room, _ ecs.Entity, at physics.Vec3) error {
		if err := r.Reshape(game.Fields{"type": "crater", "position": at, "radius": 3, "depth": 1}); err != nil {
			return err
		}
		_, err := r.Spawn(game.Fields{"id": "rock", "sphere": 0.5, "mass": 900, "position": at.Add(physics.Vec3{Y: 1})})
		return err
	}}

	moor := game.NewWorld("moor").Set("terrain", game.Fields{})
	s := gametest.Start(t, gametest.Config{Game: &game.Game{Worlds: []game.World{moor}, Skills: []game.Skill{meteor}}})
	s.Join("ada").Use("meteor", 10, 0)
	s.Tick(2 * gametest.Second)
	r := s.Room("moor:1")
	hit, _ := r.Ray(game.Ray{From: physics.Vec3{X: 10, Y: 5}, Direction: physics.Vec3{Y: -1}, Length: 10})
	fmt.Printf("%s lies at a height of %.1f m\n", r.ObjectID(hit.Thing), r.Position(hit.Thing).Y)
	// Output: rock lies at a height of -0.5 m
}

// A message asks for a cart, and its sender is put at the wheel.
func ExampleHandle() {
	type order struct {
		Color string `max:"7"`
	}
	shared := rules.New()
	orders := rules.NewMessage[order](shared, "order")

	deliver := game.Handle(orders, func(r *game.Room, from ecs.Entity, o order) {
		if seat, _ := r.SeatOf(from); !seat.IsZero() {
			return
		}
		cart, err := r.Spawn(game.Fields{
			"box": []float32{1.6, 0.3, 2.4}, "position": r.Position(from).Add(physics.Vec3{X: 3, Y: 0.6}), "vehicle": game.Fields{}, "color": o.Color,
		})
		if err == nil {
			err = r.Seat(from, cart, 0)
		}
		if err != nil {
			r.To(from).Tell(err.Error())
		}
	})

	s := gametest.Start(t, gametest.Config{Game: &game.Game{Rules: shared, Worlds: yardAndHall(), Messages: []game.Handler{deliver}}})
	ada := s.Join("ada")
	_ = orders.Send(ada, order{"red"})
	_ = orders.Send(ada, order{"#d06050"})
	s.Tick(gametest.Second)
	fmt.Println(ada.Told()[0])
	fmt.Println("seated:", ada.Sees().Self.Vehicle != 0)
	// Output:
	// object.color: "red" is not valid; allowed: a color like "#c08040"
	// seated: true
}
