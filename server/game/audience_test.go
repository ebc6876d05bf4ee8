package game_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

const showTicks = gametest.Second / 4

func audienceOf(p *gametest.Player) game.Audience {
	r, traveler := p.Where()
	return r.To(traveler)
}

func wantLabel(t *testing.T, when string, p *gametest.Player, want string) {
	t.Helper()
	if got := p.Label("goal"); got != want {
		t.Errorf("%s, the label reads %q, want %q", when, got, want)
	}
}

func TestLabelsLastUntilTheirPlayerLeaves(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Config{Game: &game.Game{}})
	ada := g.Join("ada")
	home := ada.Room()
	g.Room(home).Everyone().Label("goal", "everyone's")
	audienceOf(ada).Label("goal", "Ada's")
	bo := g.Join("bo")
	for _, step := range []struct {
		when string
		do   func()
	}{
		{"at first", func() {}},
		{"after a reload", func() {
			if err := ada.Reload(); err != nil {
				t.Fatal(err)
			}
		}},
		{"after a move", func() { g.Move(home) }},
		{"after a restart", g.Restart},
	} {
		step.do()
		g.Tick(showTicks)
		wantLabel(t, step.when, ada, "Ada's")
		wantLabel(t, step.when, bo, "everyone's")
	}

	court := ada.Sees().Room
	ada.Visit(strings.TrimSuffix(court, "1") + "2")
	g.Until("Ada has left", func() bool { return ada.Room() != home })
	g.Tick(gametest.Second)
	wantLabel(t, "elsewhere", ada, "")
	ada.Visit(court)
	g.Until("Ada has only everyone's label", func() bool { return ada.Label("goal") == "everyone's" })

	g.Room(home).Everyone().Label("goal", "")
	g.Tick(showTicks)
	wantLabel(t, "once removed", bo, "")
}

func TestOnlyAShownButtonCanBePressed(t *testing.T) {
	t.Parallel()
	var presses []string
	g := gametest.Start(t, gametest.Config{Game: &game.Game{OnPress: func(r *game.Room, p ecs.Entity, button string) {
		presses = append(presses, r.PlayerName(p)+" "+button)
		r.To(p).Button(button, "")
	}}})
	ada, bo := g.Join("ada"), g.Join("bo")
	audienceOf(ada).Button("claim", "Claim it")
	audienceOf(bo).Label("claim", "Not a button")
	g.Room(ada.Room()).Everyone().Button("wave", "Wave")
	for _, button := range []string{"claim", "claim", "made-up", ""} {
		ada.Choose(button)
		bo.Choose(button)
	}
	bo.Choose("wave")
	g.Tick(showTicks)
	if want := []string{"ada claim", "bo wave"}; !slices.Equal(presses, want) || ada.Button("claim") != "" || bo.Button("wave") != "Wave" {
		t.Errorf("the game heard %q, want %q; the buttons read %q and %q", presses, want, ada.Button("claim"), bo.Button("wave"))
	}
}

func TestPassingThingsAreBoundedAndNeverRepeated(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Config{Game: &game.Game{}})
	ada, bo := g.Join("ada"), g.Join("bo")
	for range 1000 {
		audienceOf(ada).Tell("Hello")
		audienceOf(ada).Sound("coin", physics.Vec3{})
	}
	g.Tick(gametest.Second)
	g.Room(ada.Room()).Everyone().Effect("ring", physics.Vec3{})
	g.Tick(showTicks)
	late := g.Join("cy")
	if told, played := len(ada.Told()), len(ada.Played()); told != 16 || played != 64+1 {
		t.Errorf("Ada got %d lines and %d cues", told, played)
	}
	if !slices.Equal(bo.Played(), []string{"ring"}) || len(bo.Told())+len(late.Played()) > 0 {
		t.Errorf("Bo got %q and %q, and Cy %q", bo.Played(), bo.Told(), late.Played())
	}
}

func TestTheFullestBoardArrivesAndMistakesAreLoggedOnce(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Config{Game: &game.Game{}})
	ada := g.Join("ada")
	r, longest := g.Room(ada.Room()), strings.Repeat("é", 500)
	id := func(audience, i int) string { return fmt.Sprintf("%032d%032d", audience, i) }
	for a, audience := range []game.Audience{r.Everyone(), audienceOf(ada)} {
		for i := range 16 {
			audience.Label(id(a, i), longest)
			audience.Button(id(a, i%8), longest)
		}
	}
	for range 2 {
		r.Everyone().Label("extra", "text")
		r.Everyone().Button("", "text")
		r.Everyone().Tell(longest + "!")
		r.Everyone().Sound("chim", physics.Vec3{})
		r.Everyone().Effect("ring", physics.Vec3{X: float32(math.NaN())})
		r.To(r.ByKey("nobody")).Tell("a secret")
	}
	g.Tick(showTicks)
	if ada.Label(id(0, 15)) != longest || ada.Button(id(1, 7)) != longest || len(ada.Told())+len(ada.Played()) > 0 {
		t.Errorf("the board is not whole, or Ada got %q and %q", ada.Told(), ada.Played())
	}
	for _, want := range []string{"more than the 16", "id must be 1 to 64", "at most 1000 bytes", "there are click, chime", "not finite", "not a traveler"} {
		if n := strings.Count(g.Log(), want); n != 1 {
			t.Errorf("the log has %q %d times", want, n)
		}
	}
}

func TestAHandleStopsItsOwnSound(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Config{Game: &game.Game{}})
	ada := g.Join("ada")
	bell := audienceOf(ada).Sound("bell", physics.Vec3{})
	audienceOf(ada).RestartSound("coin", physics.Vec3{})
	g.Tick(showTicks)
	bell.Stop()
	game.Playing{}.Stop()
	g.Tick(showTicks)
	if want := []string{"bell", "restart coin", "stop bell"}; !slices.Equal(ada.Played(), want) {
		t.Errorf("Ada was played %q, want %q", ada.Played(), want)
	}
}
