package headless

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/physics"
)

func TestAPartyFollowsThoughMessagesAreLostRepeatedAndLate(t *testing.T) {
	for seed := range uint64(20) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			o, ada, _, _ := trio(t, Config{})
			random := rand.New(rand.NewPCG(seed, 0))
			var late, all []letter
			o.post = func(sent []letter) (due []letter) {
				all = append(all, sent...)
				late = slices.DeleteFunc(append(late, sent...), func(l letter) bool {
					if random.IntN(8) > 0 {
						return random.IntN(25) == 0
					}
					due = append(due, l)
					return random.IntN(3) > 0
				})
				return due
			}
			ada.OpenMap()
			o.steps(random.IntN(60))
			ada.ChooseWorld("isle")
			o.await("the party", func() bool { return o.settledIn("isle:1", "ada", "bo", "cy") })

			// All that was ever said is said again, and holds or moves nobody.
			o.post, o.network.letters = nil, append(o.network.letters, all...)
			for range physics.TickRate {
				if o.steps(1); !o.settledIn("isle:1", "ada", "bo", "cy") {
					t.Fatal("an old message has had an effect")
				}
			}
			o.audit()
		})
	}
}

func TestNobodyIsStuckWhicheverRoomCrashesWhen(t *testing.T) {
	o, ada, _, _ := trio(t, Config{})
	ada.ChooseWorld("isle")
	steps := o.await("the party", func() bool { return o.settledIn("isle:1", "ada", "bo", "cy") })
	for step := range steps + 1 {
		for crashed := range 3 {
			t.Run(fmt.Sprintf("room %d at step %d", crashed, step), func(t *testing.T) { crashATrip(t, crashed, step) })
		}
	}
}

func crashATrip(t *testing.T, crashed, step int) {
	names := []string{"ada", "bo", "cy"}
	o, ada, _, _ := trio(t, Config{})
	if err := o.Save(t.Context()); err != nil {
		t.Fatal(err)
	}
	ada.ChooseWorld("isle")
	o.steps(step)
	o.crash(crashed)
	o.steps(3 * physics.TickRate)
	// The leader comes last, as her reload would release the others.
	for _, name := range slices.Backward(names) {
		o.reload(name)
		rooms := o.roomsWith(keyOf(name))
		if len(rooms) != 1 || !o.settledIn(rooms[0], name) || o.menus[name].company() != "ada bo cy" {
			t.Fatalf("%s is in %v with %q, and held with %q", name, rooms, o.menus[name].company(), o.menus[name].hold)
		}
		if rooms[0] == "isle:1" && len(o.keepsakes(name)) != 1 {
			t.Errorf("%s is on the isle with %v", name, o.keepsakes(name))
		}
	}

	world := "isle"
	if o.settledIn("isle:1", "ada") {
		world = "court"
	}
	o.menus["ada"].ChooseWorld(world)
	o.await("the next trip", func() bool { return o.settledIn(world+":1", names...) })
	o.audit()
}
