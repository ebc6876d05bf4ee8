package script_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/server/gametest"
)

const yard = `{
	"format": 1, "id": "yard", "script": "yard.lua", "terrain": {},
	"objects": [
		{"id": "bell", "label": "brass bell", "box": [0.4, 1, 0.4], "position": [0, 0.5, 1.2], "use": "Ring"},
		{"id": "plate", "box": [1, 1, 1], "position": [3, 0.5, 0], "sensor": true},
		{"id": "lift", "box": [2, 0.5, 2], "position": [-10, 1, 0], "kinematic": true},
		{"id": "crate", "box": [1, 1, 1], "position": [10, 0.5, 0], "mass": 10},
		{"id": "cart", "box": [1.6, 0.3, 2.4], "position": [0, 0.6, -5], "vehicle": {}},
		{"id": "post", "box": [0.2, 2, 0.2], "position": [0, 1, 0], "template": true},
		{"id": "flag", "box": [0.1, 0.4, 0.6], "position": [0, 1, 0], "parent": "post"},
	],
	"doorways": [{"id": "arch", "position": [0, 0, -10], "walkThrough": true, "reach": 0}],
}`

// prelude lets a script print numbers and vectors, rounded. It shares the script's first line.
const prelude = `local function v(p) return ("%g,%g,%g"):format(math.floor(p[1] * 10 + .5) / 10, ` +
	`math.floor(p[2] * 10 + .5) / 10, math.floor(p[3] * 10 + .5) / 10) end `

func writeFile(t testing.TB, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func writeYard(t testing.TB, source string) string {
	t.Helper()
	folder := t.TempDir()
	writeFile(t, folder, "yard.lua", prelude+source)
	return writeFile(t, folder, "yard.json", yard)
}

// A play is two rooms of the yard, with a script.
type play struct {
	*gametest.Server
	t    *testing.T
	read int
}

func start(t *testing.T, source string) *play {
	t.Helper()
	t.Parallel()
	return &play{Server: gametest.Start(t, gametest.Config{Worlds: []string{writeYard(t, source)}}), t: t}
}

var (
	logged = regexp.MustCompile(`msg="script (\w+)" room=\S*:(\d) .*?\b(?:text|note|error)=(".*")`)
	place  = regexp.MustCompile(`^yard.lua:\d+: `)
)

// said returns what one room's script has printed, and its notes and errors, marked as such.
func said(log string, instance int) (lines []string) {
	for _, m := range logged.FindAllStringSubmatch(log, -1) {
		text, _ := strconv.Unquote(m[3])
		switch {
		case m[2] != strconv.Itoa(instance):
		case m[1] == "prints":
			lines = append(lines, place.ReplaceAllString(text, ""))
		default:
			lines = append(lines, fmt.Sprintf("%s %s", m[1], text))
		}
	}
	return lines
}

// expect checks all that the first room's script has said since the last time. A line may end in "...".
func (p *play) expect(want ...string) {
	p.t.Helper()
	compare(p.t, said(p.Log()[p.read:], 1), want...)
	p.read = len(p.Log())
}

func compare(t *testing.T, got []string, want ...string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if head, ok := strings.CutSuffix(want[i], "..."); ok && strings.HasPrefix(got[i], head) {
			got[i] = want[i]
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the script said (-want +got):\n%s\n%s", diff, strings.Join(got, "\n"))
	}
}
