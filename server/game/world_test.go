package game_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
	"github.com/wayfare/wayfare/server/internal/plug"
)

var files = fstest.MapFS{
	"worlds/depot.json": {Data: []byte(`{"format": 1, "id": "depot", "objects": [{"id": "floor", "box": [9, 1, 9], "position": [0, -0.5, 0]}]}`)},
	"worlds/bad.json":   {Data: []byte("{\"format\": 1,\n\"id\": \"bad\", \"objcts\": []}")},
}

func TestADoorwayAddedToABuiltInWorld(t *testing.T) {
	t.Parallel()
	court := game.Builtin("lantern-house").Add("doorways", fields{"id": "hatch", "position": []int{0, 0, 0}, "reach": 20, "to": fields{"world": "depot", "doorway": "gate"}})
	opened, err := plug.Open(&game.Game{Worlds: []game.World{court, game.File(files, "worlds/depot.json").Add("doorways", fields{"id": "gate", "position": []int{0, 0, -3}})}})
	if err != nil {
		t.Fatal(err)
	}
	region, err := opened.Catalog(nil).DefaultRegion()
	if err != nil {
		t.Fatal(err)
	}
	for _, doorway := range region.Worlds[0].Level.Doorways {
		if doorway.To.World == "alder-court" {
			t.Errorf("the doorway %s leads to a world that the game lacks", doorway.ID)
		}
	}
	if hatch := region.Worlds[0].Level.Doorway("hatch"); len(region.Worlds) != 2 || hatch == nil || hatch.To.World != "depot" {
		t.Errorf("got %+v", region.Worlds)
	}
}

func TestARegionFileNamesTheGamesWorlds(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "region.json")
	if err := os.WriteFile(path, []byte(`{"format": 1, "region": "r", "worlds": [{"id": "north", "builtin": "depot", "instances": 1}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	s := gametest.Start(t, gametest.Config{Game: &game.Game{Worlds: []game.World{game.File(files, "worlds/depot.json")}}, Region: path})
	if ada := s.Join("ada"); ada.Room() != "north:1" {
		t.Errorf("ada is in %s", ada.Room())
	}
}

func TestWhatIsWrongWithAGameIsNamed(t *testing.T) {
	t.Parallel()
	worlds := func(w ...game.World) game.Game { return game.Game{Worlds: w} }
	route := func(patterns ...string) game.Game {
		g := game.Game{Routes: map[string]game.Route{}}
		for _, pattern := range patterns {
			g.Routes[pattern] = func(http.ResponseWriter, *http.Request, *game.Store) {}
		}
		return g
	}
	run, use := func(*game.Room) {}, func(*game.Room, ecs.Entity, physics.Vec3) error { return nil }
	shared := rules.New()
	ping := game.Handle(rules.NewMessage[struct{ N int32 }](shared, "ping"), func(*game.Room, ecs.Entity, struct{ N int32 }) {})
	moor := game.NewWorld("moor").Set("terrain", fields{}).Add("skills", fields{"id": "dig", "brush": fields{"type": "crater", "radius": 2, "depth": 1}})

	for want, g := range map[string]game.Game{
		`worlds/bad.json:2:`:                       worlds(game.File(files, "worlds/bad.json")),
		`gone.json: cannot read it`:                worlds(game.File(files, "gone.json")),
		`did you mean "alder-court"`:               worlds(game.Builtin("alder")),
		`objects[0].mass`:                          worlds(game.NewWorld("w").Add("objects", fields{"id": "a", "box": []int{1, 1, 1}, "mass": -1})),
		`there is no world "hall"`:                 worlds(flat("yard", "hall")),
		`the world id "w" is already used`:         worlds(game.NewWorld("w"), game.NewWorld("w")),
		`cannot change it: json: unsupported`:      worlds(game.NewWorld("w").Set("name", run)),
		`clashes with Wayfare's own /lobby`:        route("GET /lobby/top"),
		`"GET /" would hide Wayfare's page`:        route("GET /"),
		`"/{name}" would hide`:                     route("/{name}"),
		`could hide a file`:                        route("GET /index.html"),
		`"scores" cannot be served`:                route("scores"),
		`conflicts with`:                           route("GET /a/{x}", "GET /a/{y}"),
		`more than one system "laps"`:              {Systems: []game.System{{"laps", run}, {"laps", run}}},
		`the system "laps" has no function`:        {Systems: []game.System{{Name: "laps"}}},
		`a skill is named "a b"`:                   {Skills: []game.Skill{{ID: "a b", Use: use}}},
		`a range of -1 m`:                          {Skills: []game.Skill{{ID: "a", Range: -1, Use: use}}},
		`a cooldown of 2h`:                         {Skills: []game.Skill{{ID: "a", Cooldown: 2 * time.Hour, Use: use}}},
		`the world "moor" both have a skill "dig"`: {Skills: []game.Skill{{ID: "dig", Use: use}}, Worlds: []game.World{moor}},
		`not the Rules that declare them`:          {Messages: []game.Handler{ping}},
		`"ping" has more than one handler`:         {Rules: shared, Messages: []game.Handler{ping, ping}},
	} {
		if err := serve(&g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// serve goes as far as the command does before it opens a journal.
func serve(g *game.Game) error {
	opened, err := plug.Open(g)
	if err != nil {
		return err
	}
	region, err := opened.Catalog(nil).DefaultRegion()
	if err == nil {
		_, err = opened.LayOut(region)
	}
	return err
}
