package assets

import (
	"errors"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

func TestCheckTellsKindsApart(t *testing.T) {
	for text, want := range map[string]string{
		`{}`: "world",
		`{"objects": [], "worlds": [], "id": "a"}`:        "world",
		`{"worlds": ["a.json"]}`:                          "scenario",
		`{"worlds": [{"format": 1, "id": "a"}]}`:          "scenario",
		`{"name": "a test", "worlds": [], "steps": []}`:   "scenario",
		`{"region": "a"}`:                                 "region",
		`{"regoin": "a", "worlds": [{"file": "a.json"}]}`: "region",
		`{`: "",
	} {
		if got, _ := Check(save(t, text)); got != want {
			t.Errorf("%s is taken for a %q, want %q", text, got, want)
		}
	}
}

func TestTheWrongKindOfFileIsOneProblem(t *testing.T) {
	_, err := LoadWorld("testdata/drive.json")
	wantProblems(t, err, ": this is a scenario file; allowed here: a world file")
	_, err = LoadScenario("testdata/west.json")
	wantProblems(t, err, ": this is a region file; allowed here: a scenario file")
	_, err = LoadRegion("testdata/court.json")
	wantProblems(t, err, ": this is a world file; allowed here: a region file")
	_, err = Check("../examples/puzzle/puzzle.lua")
	wantProblems(t, err, ": this is a script; give the world file that names it")
}

func TestEveryProblemIsReportedInOneGo(t *testing.T) {
	path := save(t, strings.NewReplacer(
		`"mass": 10`, `"mas": 10`, `"speed": 4`, `"speed": 50`, `[0, 0.6]]`, `[0, 0]]`, `"doorway": "arch"`, `"doorway": "arc"`,
	).Replace(read(t, "testdata/court.json")))
	compiled, err := LoadWorld(path)
	if compiled != nil || err == nil {
		t.Fatalf("got %v, %v", compiled, err)
	}
	wantEqual(t, strings.Split(strings.ReplaceAll(err.Error(), path, "court.json"), "\n"), []string{
		`court.json:10:71: objects[3].mas: unknown field (did you mean "mass"?); allowed: id, label, position, rotation, ` +
			`box, sphere, capsule, hull, parts, model, generator, parameters, mass, velocity, friction, restitution, joint, path, vehicle, item, door, use, requires, grants, scope, kinematic, sensor, parent, template, prop, material, color, texture, sprite, sign, light, roof`,
		`court.json:13:46: objects[5].vehicle.speed: 50 is out of range; allowed: a number from 0.5 to 40`,
		`court.json:14:39: objects[5].vehicle.seats[1]: is 0.6 from seats[0]; allowed: at least 0.7 between seats`,
		`court.json:18:62: doorways[0].to.doorway: the doorway "arch" leads nowhere: world "court" has no doorway "arc" (did you mean "arch"?); allowed: arch`,
	})
}

// checkText is Check for a file that is not on disk, and names no other that is.
func checkText(t *testing.T, text string) {
	t.Helper()
	var l loader
	root, ok := schema.Parse("nowhere/file.json", []byte(text), &l.report)
	if !ok {
		return
	}
	switch kindOf(root, kindWorld) {
	case kindScenario:
		l.scenario(root)
	case kindRegion:
		l.region(root)
	default:
		if compiled := l.linkAlone(compileWorld(nil, root)); l.report.Err() == nil {
			decoded, err := level.Decode(compiled.Encode())
			if err != nil {
				t.Fatalf("%s passes, but its level does not decode: %v", text, err)
			}
			wantEqual(t, decoded, compiled)
		}
	}
	problems, _ := errors.AsType[Problems](l.report.Err())
	for _, problem := range problems {
		if strings.Contains(problem.Message, "\n") || problem.Line < 1 {
			t.Fatalf("%s gives a malformed problem: %q", text, problem)
		}
	}
}

func samples(tb testing.TB) []string {
	tb.Helper()
	return []string{
		read(tb, "testdata/court.json"), read(tb, "testdata/drive.json"), read(tb, "testdata/west.json"),
		terrainWith(`"size": [1, 1], "cell": 1, "heights": [0, 1, 2, 3], "color": "#102030"`),
		regionOf(`{"id": "a", "builtin": "alder-court"}`),
		stepsOf(`{"press": {"zoe": "jump"}, "hold": {"zoe": {"yaw": 1}}, "expect": {"objects": {"cart": {"room": "w:1"}},
			"travelers": {"zoe": {"seat": null, "items": ["a"], "position": [0, 0, 0], "within": 1}}}}`),
	}
}

// The compilers run on half-decoded files, to find all problems at once.
func TestAnyValueMayBeAnythingElse(t *testing.T) {
	for _, text := range samples(t) {
		root, err := hujson.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		for value := range root.All() {
			for _, other := range []string{`null`, `-1`, `1e999`, `""`, `"x"`, `[]`, `[[]]`, `{}`} {
				checkText(t, text[:value.StartOffset]+other+text[value.EndOffset:])
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// Paths stay inside the folder "nowhere", away from this machine's files.
		checkText(t, strings.NewReplacer(`"/`, `"`, `..`, `.`, `"\`, `"`).Replace(text))
	})
}
