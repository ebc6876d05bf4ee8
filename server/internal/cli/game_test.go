package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/internal/cli"
)

// program is the commands of an author's own main.
type program struct{ *game.Game }

func (b program) run(t *testing.T, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := cli.Run(t.Context(), args, cli.Env{Stdout: &stdout, Stderr: &stderr, Bundle: page, Game: b.Game})
	return result{status, stdout.String(), stderr.String()}
}

// heavy halves everyone's speed, by a component that a hook gives them.
func heavy() program {
	type load struct{ Share float32 }
	shared := rules.New()
	loads := rules.Declare[load](shared, "load", rules.Saved|rules.Predicted)
	shared.System("load", func(s *rules.Step) {
		for _, p := range s.Players() {
			s.ScaleSpeed(p, 1-loads.Get(s, p).Share)
		}
	})
	return program{&game.Game{
		Rules:  shared,
		Worlds: []game.World{game.NewWorld("moor").Set("terrain", game.Fields{"size": []int{64, 64}})},
		OnJoin: func(r *game.Room, v game.Visit) { loads.Set(r, v.Entity, load{0.5}) },
		Routes: map[string]game.Route{
			"GET /scores/{name}": func(w http.ResponseWriter, r *http.Request, store *game.Store) {
				if entry, err := store.Get(r.Context(), r.PathValue("name")); err == nil {
					_ = json.NewEncoder(w).Encode(entry.Number)
				}
			},
			"GET /bug": func(http.ResponseWriter, *http.Request, *game.Store) { panic("a bug") },
		},
	}}
}

func ask(t *testing.T, method, url, bearer string) (status int, header http.Header, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	if bearer != "" {
		request.Header.Set("Authorization", "Bearer "+bearer)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, response.Header, string(data)
}

func TestAGamesBinaryServesItsWorldsRoutesBotsAndAgents(t *testing.T) {
	t.Parallel()
	b := heavy()
	b.SignIn = func(_ context.Context, token string) (game.Person, error) {
		if token == "forged" {
			return game.Person{}, errors.New("that token is not ours")
		}
		return game.Person{}, nil
	}
	url, _ := serveGame(t, b.Game, "--data", t.TempDir())
	for _, c := range []struct {
		method, path, bearer string
		status               int
		body                 string
	}{
		{"GET", "/lobby", "", 200, `"id":"moor"`},
		{"GET", "/lobby", "forged", 401, "that token is not ours"},
		{"GET", "/scores/ada", "", 200, "0"},
		{"GET", "/bug", "", 500, "its log says why"},
		{"GET", "/", "", 200, "<title>"},
		{"POST", "/agent", "", 200, "credential"},
	} {
		if status, _, body := ask(t, c.method, url+c.path, c.bearer); status != c.status || !strings.Contains(body, c.body) {
			t.Errorf("%s %s gives %d %q", c.method, c.path, status, body)
		}
	}
	if r := b.run(t, "bots", url, "--count", "2", "--duration", "1s", "--predict"); r.status != 0 || !strings.Contains(r.stdout, "2 of 2") {
		t.Errorf("got %+v", r)
	}
}

func TestAGamesBinarySimulatesAndReplaysItsRules(t *testing.T) {
	t.Parallel()
	b, folder := heavy(), t.TempDir()
	walk := write(t, "walk.json", `{"format": 1, "worlds": [{"format": 1, "id": "w", "terrain": {}}], "travelers": [{"name": "ada"}],
		"steps": [{"ticks": 120, "hold": {"ada": {"forward": 1}}}]}`)
	loaded, free := b.run(t, "sim", walk, "--record", folder), run(t, "sim", walk)
	if loaded.status != 0 || free.status != 0 || loaded.stdout == free.stdout {
		t.Fatalf("with the game %+v, and without %+v", loaded, free)
	}
	recordings, _ := filepath.Glob(filepath.Join(folder, "*"))
	if r := b.run(t, "replay", recordings[0]); r.status != 0 {
		t.Errorf("got %+v", r)
	}
	if r := run(t, "replay", recordings[0]); r.status != 1 {
		t.Errorf("without the game's rules, a replay gives %+v", r)
	}
	b.Systems = []game.System{{Name: "laps", Run: func(*game.Room) { panic("a bug") }}}
	if r := b.run(t, "sim", walk); r.status != 1 || !strings.Contains(r.stderr, "panic in the system laps: a bug") {
		t.Errorf("got %+v", r)
	}
}

func TestAGamesBinaryChecksItsWorlds(t *testing.T) {
	t.Parallel()
	b := heavy()
	region := write(t, "region.json", `{"format": 1, "region": "r", "worlds": [{"id": "a", "builtin": "moor"}]}`)
	if own, named, plain := b.run(t, "check"), b.run(t, "check", region), run(t, "check", region); own.stdout != "moor: a valid world\n" || named.status != 0 || plain.status != 1 {
		t.Errorf("got %+v, %+v and %+v", own, named, plain)
	}
	b.Routes["GET /healthz"] = b.Routes["GET /bug"]
	if r := b.run(t, "serve"); r.status != 1 || !strings.Contains(r.stderr, "clashes with Wayfare's own /healthz") {
		t.Errorf("got %+v", r)
	}
}

func TestAGamesBinaryPublishesItsSkills(t *testing.T) {
	t.Parallel()
	b, data := heavy(), t.TempDir()
	b.Skills = []game.Skill{{ID: "wave", Use: func(*game.Room, ecs.Entity, physics.Vec3) error { return nil }}}
	world := write(t, "w.json", `{"format": 1, "id": "w", "terrain": {}}`)
	if own, plain := b.run(t, "publish", world, "--data", data), run(t, "publish", world, "--data", data); own.status != 0 || plain.status != 0 || own.stdout == plain.stdout {
		t.Errorf("with the game %+v, and without %+v", own, plain)
	}
}
