package game_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

func TestAGameMovesThingsAndFindsThemThere(t *testing.T) {
	t.Parallel()
	s := gametest.Start(t, gametest.Config{Game: &game.Game{Worlds: yardAndHall(cart,
		fields{"id": "zone", "box": []int{2, 4, 6}, "position": []int{20, 1, 0}, "sensor": true},
		fields{"id": "ball", "sphere": 0.5, "position": []float32{10, 0.5, 10}, "mass": 1})}})
	r, ada := s.Join("ada").Where()
	zone, ball := r.Find("zone"), r.Find("ball")

	must(t, r.Move(zone, poseAt(10, 1, 10), 1))
	s.Tick(gametest.Second / 2)
	if pose, here := r.Pose(zone); !here || pose.Position.Sub(physics.Vec3{X: 15, Y: 1, Z: 5}).Length() > 0.01 || r.Inside(zone) != nil {
		t.Errorf("half way, the zone is at %v and holds %v", pose, r.Inside(zone))
	}
	s.Tick(gametest.Second)
	want := game.Bounds{Min: physics.Vec3{X: 9, Y: -1, Z: 7}, Max: physics.Vec3{X: 11, Y: 3, Z: 13}}
	if bounds, err := r.Bounds(zone, false); err != nil || bounds != want || !slices.Equal(r.Inside(zone), []ecs.Entity{ball}) {
		t.Errorf("the zone spans %v (error %v) and holds %v, want %v and the ball", bounds, err, r.Inside(zone), want)
	}

	must(t, r.SetVelocity(ball, physics.Vec3{Y: 5}), r.Seat(ada, r.Find("cart"), game.AnySeat), r.Unseat(ada))
	if vehicle, _ := r.SeatOf(ada); !vehicle.IsZero() || r.Velocity(ball) != (physics.Vec3{Y: 5}) {
		t.Errorf("Ada sits in %v, and the ball moves at %v", vehicle, r.Velocity(ball))
	}
}

func TestAChangeGivesTakesAndMarksAllAtOnce(t *testing.T) {
	t.Parallel()
	b := openBazaar(t)
	ada, bo := b.Join("ada"), b.Join("bo")
	_, giver := ada.Where()
	_, taker := bo.Where()
	var gift, greed, hoard game.Change
	gift.Create(giver, "potion", 9)
	gift.Transfer(giver, taker, "potion", 3)
	gift.Consume(giver, "potion", 2)
	gift.Award(taker, "friend")
	gift.SetFlag("opened", true)
	gift.Place("potion", 1, physics.Vec3{X: 10, Y: 0.5})
	greed.SetFlag("opened", false)
	greed.Consume(giver, "potion", 5)
	hoard.Create(taker, "potion", 8)
	if got := b.commit(gift, greed, hoard); got[0] != nil || !errors.Is(got[1], game.ErrLacking) || !errors.Is(got[2], game.ErrNoRoom) {
		t.Fatalf("the changes ended with %v", got)
	}
	b.Crash()
	r, giver := ada.Where()
	_, taker = bo.Where()
	laid, err := r.Overlap(game.Volume{Pose: poseAt(10, 0.7, 0), Radius: 0.5})
	got := fmt.Sprint(r.Carries(giver, "potion"), r.Carries(taker, "potion"), r.HasKeepsake(taker, "friend"), r.Flag("opened"), len(laid), err)
	if want := "4 3 true true 1 <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	b.Audit()
}

func TestTheStoreKeepsBestScoresAndRanksThem(t *testing.T) {
	t.Parallel()
	b := openBazaar(t)
	var scores, overdraft game.Change
	for _, n := range []int64{5, 9, 7} {
		scores.Store.Raise("best/high", "", n)
		scores.Store.Lower("best/low", "", n)
	}
	scores.Store.Set("best/purse", "", 10)
	scores.Store.Spend("best/purse", 4)
	overdraft.Store.Spend("best/purse", 7)
	if got := b.commit(scores, overdraft); got[0] != nil || !errors.Is(got[1], game.ErrConflict) {
		t.Fatalf("the changes ended with %v", got)
	}
	var ranked []string
	b.Room("bazaar:1").StoreList(game.Query{Prefix: "best/", Order: game.HighestFirst}, func(entries []game.Entry, _ error) {
		for _, e := range entries {
			ranked = append(ranked, fmt.Sprint(e.Key, " ", e.Number))
		}
	})
	b.Until("the list is read", func() bool { return ranked != nil })
	if want := []string{"best/high 9", "best/purse 6", "best/low 5"}; !slices.Equal(ranked, want) {
		t.Errorf("got %q, want %q", ranked, want)
	}
}
