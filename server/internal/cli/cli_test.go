package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/server/internal/cli"
	"github.com/wayfare/wayfare/server/internal/scenario"
)

const examples = "../../../examples/"

type result struct {
	status         int
	stdout, stderr string
}

func run(t *testing.T, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := cli.Run(t.Context(), args, cli.Env{Stdout: &stdout, Stderr: &stderr, Bundle: page})
	return result{status, stdout.String(), stderr.String()}
}

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestMisuseNamesTheFlagAndWhatIsAllowed(t *testing.T) {
	for line, want := range map[string][]string{
		"":                                   {"serve", "check", "--help"},
		"serv":                               {"serv", `"serve"`},
		"serve --port 1":                     {"--port", "--listen"},
		"serve --commit-delay 11s":           {"--commit-delay", "0 to 10s"},
		"serve --listen 7420":                {"--listen", "HOST:PORT"},
		"serve --listen localhost:99999":     {"--listen", "65535"},
		"serve --config a --world b":         {"--config", "--world"},
		"sim x --every 0":                    {"--every", "1 to"},
		"sim x --profile gpu":                {"--profile", "cpu", "trace"},
		"check":                              {"file"},
		"bots localhost:1":                   {"url", "http://"},
		"bots http://localhost --count 0":    {"--count", "1 to 10000"},
		"bots http://localhost --duration 5": {"--duration"},
	} {
		r := run(t, strings.Fields(line)...)
		for _, text := range want {
			if r.status != 2 || r.stdout != "" || !strings.Contains(r.stderr, text) {
				t.Errorf("%q: want status 2 and %q, got %+v", line, text, r)
			}
		}
	}
}

func TestHelpNamesEachFlagsVariable(t *testing.T) {
	r := run(t, "serve", "--help")
	for _, variable := range []string{"LISTEN", "DATA", "DATABASE", "CONFIG", "WORLD", "PROFILE"} {
		if r.status != 0 || !strings.Contains(r.stdout, "$WAYFARE_"+variable+")") {
			t.Errorf("WAYFARE_%s is missing from %+v", variable, r)
		}
	}
}

func TestCheckReportsEveryFile(t *testing.T) {
	good, err := filepath.Glob(examples + "*.json")
	if r := run(t, append([]string{"check"}, good...)...); err != nil || r.status != 0 || strings.Count(r.stdout, "a valid") != len(good) {
		t.Errorf("got %+v, %v", r, err)
	}
	bad := write(t, "bad.json", `{"format": 1, "id": "x",
		"objects": [{"id": "a", "box": [1, 1, 1], "position": [0, 0, 0], "mass": -1}]}`)
	r := run(t, "check", bad, "missing.json", good[0])
	for _, want := range []string{bad + ":2:", "mass", "missing.json", "a valid"} {
		if r.status != 1 || !strings.Contains(r.stdout, want) {
			t.Errorf("want status 1 and %q, got %+v", want, r)
		}
	}
}

func trace(t *testing.T, r result) (lines []scenario.Line) {
	t.Helper()
	for text := range strings.Lines(r.stdout) {
		var line scenario.Line
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestSimTracesAScenarioTheSameEachTime(t *testing.T) {
	t.Setenv("WAYFARE_EVERY", "200")
	r := run(t, "sim", examples+"crossing.json")
	lines := trace(t, r)
	if r.status != 0 || len(lines) != 3 || lines[0].Tick != 200 || lines[2].Tick != 480 || lines[0].Hash == lines[1].Hash {
		t.Fatalf("got %+v", r)
	}
	first, second := lines[2].Rooms["court:1"], lines[2].Rooms["court:2"]
	if len(first.Travelers) != 0 || len(first.Objects) != 2 || len(second.Objects) != 4 || *second.Travelers["driver"].Support != "cart@court:1" {
		t.Errorf("the rooms are %+v and %+v", first, second)
	}
	if again := run(t, "sim", examples+"crossing.json"); again != r {
		t.Errorf("a second run gave %+v", again)
	}
}

func TestSimListsAGuestOnceOnEveryTick(t *testing.T) {
	for _, line := range trace(t, run(t, "sim", examples+"crossing.json", "--every", "1")) {
		if n := len(line.Rooms["court:1"].Travelers) + len(line.Rooms["court:2"].Travelers); n != 2 {
			t.Fatalf("tick %d has %d travelers", line.Tick, n)
		}
	}
}

func TestSimFailsOnEachExpectationThatIsNotMet(t *testing.T) {
	path := write(t, "scenario.json", `{"format": 1,
		"worlds": [{"format": 1, "id": "flat", "terrain": {"size": [16, 16], "cell": 1},
			"objects": [{"id": "crate", "box": [1, 1, 1], "position": [5, 0.5, 5], "mass": 1}]}],
		"travelers": [{"name": "a", "yaw": 1.5707964}],
		"steps": [
			{"ticks": 60, "hold": {"a": {"forward": 1}}, "expect": {"travelers": {"a": {"position": [-4, 0, 0], "support": "terrain"}}}},
			{"ticks": 60, "hold": {"a": {"forward": 1, "yaw": 0}}, "expect": {"travelers": {"a": {"position": [-4, 0, -4], "seat": null}}}},
			{"press": {"a": "jump"}, "expect": {
				"travelers": {"a": {"room": "flat:2", "seat": "cart/1", "support": "terrain", "items": ["key"], "position": [9, 9, 9]}},
				"objects": {"crate@flat:2": {"room": "flat:1"}}}}]}`)
	r := run(t, "sim", path)
	for _, want := range []string{`room is "flat:1"`, "seat is null", "support is null", "items are []", "position is", "has no crate@flat:2"} {
		if r.status != 1 || !strings.Contains(r.stderr, want) || strings.Count(r.stderr, path+":") != 6 {
			t.Fatalf("want status 1 and %q, got %+v", want, r)
		}
	}
}

func TestProfileWritesAFile(t *testing.T) {
	dir := t.TempDir()
	r := run(t, "sim", examples+"crossing.json", "--profile", "cpu", "--profile-dir", dir)
	if info, err := os.Stat(filepath.Join(dir, "cpu.pprof")); err != nil || info.Size() == 0 || r.status != 0 {
		t.Errorf("got %+v, %v", r.stderr, err)
	}
	if r := run(t, "check", "x", "--profile", "cpu", "--profile-dir", write(t, "file", "")); r.status != 1 || !strings.Contains(r.stderr, "--profile-dir") {
		t.Errorf("got %+v", r)
	}
}
