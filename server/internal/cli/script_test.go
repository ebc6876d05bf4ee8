package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// scripted writes a world with a script, and a scenario in which a traveler rings its bell.
func scripted(t *testing.T, source string) (world, scenario string) {
	t.Helper()
	world = write(t, "bell.json", `{"format": 1, "id": "bell", "script": "bell.lua", "terrain": {},
		"objects": [{"id": "bell", "box": [0.5, 1, 0.5], "position": [0, 0.5, -1.5], "use": "Ring"}]}`)
	scenario = filepath.Join(filepath.Dir(world), "ring.json")
	for path, text := range map[string]string{
		filepath.Join(filepath.Dir(world), "bell.lua"): source,
		scenario: `{"format": 1, "worlds": ["bell.json"], "travelers": [{"name": "ada"}],
			"steps": [{"ticks": 10}, {"press": {"ada": "interact"}, "ticks": 50}]}`,
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return world, scenario
}

func TestCheckReportsAScriptsSyntaxError(t *testing.T) {
	world, _ := scripted(t, "function on.tick()\nlocal = 1\nend")
	if r := run(t, "check", world); r.status != 1 || !strings.Contains(r.stdout+r.stderr, "bell.lua:2: syntax error") {
		t.Errorf("%+v", r)
	}
}

func TestSimReportsAScriptOnStderr(t *testing.T) {
	_, scenario := scripted(t, "function on.interact()\nprint(world.nmae)\nerror('cracked') end")
	r := run(t, "sim", scenario)
	for _, want := range []string{"bell.lua:2: world has no member", "bell.lua:2: nil", "bell.lua:3: cracked"} {
		if r.status != 0 || !strings.Contains(r.stderr, want) || strings.Contains(r.stdout, want) {
			t.Errorf("want %q on stderr alone: status %d, %s", want, r.status, r.stderr)
		}
	}
}

func TestAScriptedRoomRepeatsAndReplays(t *testing.T) {
	_, scenario := scripted(t, `
		function on.spawn() state.lift = world.spawn{box = {4, 0.2, 4}, position = {6, 1, 0}, kinematic = true} end
		function on.interact(who)
			world.push(who, {math.random(), 3, 0})
			world.move(state.lift, {6, 3, 0}, {seconds = 1})
			world.reshape{type = "crater", position = {-6, 0, 0}, radius = 3, depth = 1}
			traveler.give(who, "key")
			room.set_flag("rung")
			timer.every("drop", 0.1)
		end
		function on.timer()
			if state.last and math.random(3) == 1 then world.destroy(state.last) end
			state.last = world.spawn{id = "ball", sphere = 0.2, mass = 1, position = {5 + math.random(), 4, math.random()}}
			world.spawn{sphere = 0.1, position = {5, 4.5, 0}, parent = state.last}
		end`)
	folder := t.TempDir()
	first := run(t, "sim", scenario, "--record", folder)
	if first.status != 0 || strings.Contains(first.stderr, "script") || !strings.Contains(first.stdout, "ball~") {
		t.Fatalf("%+v", first)
	}
	if again := run(t, "sim", scenario); again.stdout != first.stdout {
		t.Error("a second run has another trace")
	}
	recordings, _ := filepath.Glob(filepath.Join(folder, "*"))
	if len(recordings) != 2 {
		t.Fatalf("the recordings are %q", recordings)
	}
	for _, path := range recordings {
		if r := run(t, "replay", path); r.status != 0 || !strings.HasPrefix(r.stdout, "60 ticks match") {
			t.Errorf("%+v", r)
		}
	}
}
