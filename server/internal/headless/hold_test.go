package headless

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

func (o *outing) cutscene(name, text string) {
	o.t.Helper()
	if err := o.Hold(name, "story", text); err != nil {
		o.t.Fatal(err)
	}
}

func TestAHoldIsPredicted(t *testing.T) {
	region := court(t)
	o := goOut(t, Config{Region: region, Link: Link{Delay: 75 * time.Millisecond}})
	ada := &menu{player: &player{Client: netcode.NewClient(netcode.Config{Predict: true})}}
	if o.menus["ada"] = ada; o.Add(t.Context(), Traveler{Name: "ada", Client: ada.Client}) != nil {
		t.Fatal("Ada could not join")
	}
	o.steps(20)
	if err := ada.LoadLevel(region.Worlds[0].Level.Encode()); err != nil {
		t.Fatal(err)
	}
	o.steps(3 * physics.TickRate)
	ada.Steer(-1, 0)
	o.steps(30)
	before := ada.Stats().Corrections
	o.cutscene("ada", "The bell tolls.")
	o.steps(1)
	stopped := o.motion(keyOf("ada")).Position

	// The steps that were predicted before the news came are taken back, once.
	for range 12 {
		o.steps(10)
		ada.Press(sim.Jump)
		ada.Steer(-1, 1)
		ada.Look(0.1, 0)
	}
	o.steps(20)
	state, e := o.Find("ada")
	at, shown := state.Motions.Get(e).Position, ada.View(o.Now()).Self.Pose.Position
	if at.Sub(stopped).Length() > 0.3 || shown.Sub(at).Length() > 0.01 || state.Gazes.Get(e).Yaw < 1.1 || ada.hold != "The bell tolls." {
		t.Errorf("held at %v, Ada is at %v with gaze %v, and sees %v and %q", stopped, at, state.Gazes.Get(e), shown, ada.hold)
	}

	o.Release("ada", "story")
	o.steps(60)
	if moved := o.motion(keyOf("ada")).Position.Sub(at).Length(); moved < 2 || ada.hold != "" {
		t.Errorf("with the keys still down, Ada has moved %v m", moved)
	}
	if stats := ada.Stats(); stats.Corrections-before != 1 || stats.Predicted == 0 {
		t.Errorf("there were %d corrections, with %d things predicted", stats.Corrections-before, stats.Predicted)
	}
}

func TestAHoldStopsADriverAndKeepsAPassengersCartInTheRoom(t *testing.T) {
	o := goOut(t, Config{Region: court(t, walkThrough)}, "ada", "bo")
	ada, bo := o.menus["ada"], o.menus["bo"]
	for _, m := range []*menu{ada, bo} {
		m.Press(sim.Interact)
		o.await("a seat", func() bool { return m.View(o.Now()).Self.Vehicle != 0 })
	}
	ada.Steer(1, 0)
	o.steps(60)
	o.cutscene("ada", "Wait.")
	o.await("the cart to coast to a stop", func() bool { return o.motion(homeCart).Velocity.Length() < 0.05 })

	o.cutscene("bo", "Wait.")
	o.Release("ada", "story")
	o.await("the refusal", func() bool { return ada.wasTold("bo has to wait here") })
	bo.Visit("route:test:court:2")
	if o.steps(30); !slices.Equal(o.roomsWith(keyOf("bo")), []string{"court:1"}) || !bo.wasTold("while you wait") {
		t.Fatalf("Bo is in %v, and was told %q", o.roomsWith(keyOf("bo")), bo.notices)
	}

	o.Release("bo", "story")
	ada.Visit("route:test:court:2")
	o.await("the crossing", func() bool { return o.settledIn("court:2", "ada", "bo") })
}

func TestHoldsAreRestatedStackAndEndWithTheirRoomsEpoch(t *testing.T) {
	o, ada, _, _ := trio(t, Config{})
	ada.OpenMap()
	o.steps(3)
	o.cutscene("cy", "The bell tolls.")
	cy := o.reload("cy")
	if cy.hold != "The bell tolls." {
		t.Errorf("after a reload the hold reads %q", cy.hold)
	}
	o.Release("cy", "someone else")
	o.Release("cy", "")
	o.Release("cy", "story")
	if o.steps(1); !cy.waits() {
		t.Errorf("the party's hold reads %q", cy.hold)
	}

	o.cutscene("cy", "The bell tolls.")
	ada.ChooseWorld("isle")
	o.await("the refusal", func() bool { return cy.wasTold("You cannot follow: cy has to wait here.") })
	if err := o.Save(t.Context()); err != nil {
		t.Fatal(err)
	}
	o.crash(1)
	if cy = o.reload("cy"); cy.hold != "" {
		t.Errorf("under a new epoch the hold reads %q", cy.hold)
	}
}

func TestAHoldHasLimits(t *testing.T) {
	o := goOut(t, Config{Region: court(t)}, "ada")
	for i := range 16 {
		if err := o.Hold("ada", fmt.Sprint(i), strings.Repeat("a", 1000)); err != nil {
			t.Fatal(err)
		}
	}
	for want, hold := range map[string][3]string{
		"nobody is in no room": {"nobody", "0", "Wait."},
		"needs an owner":       {"ada", "", "Wait."},
		"1 to 1000":            {"ada", "0", ""},
		"1000 bytes":           {"ada", "0", strings.Repeat("a", 1001)},
		"UTF-8":                {"ada", "0", "\xff"},
		"16 holds":             {"ada", "16", "Wait."},
	} {
		if err := o.Hold(hold[0], hold[1], hold[2]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
