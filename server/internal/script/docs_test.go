package script_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/internal/frozen"
	"github.com/wayfare/wayfare/server/gametest"
)

func manual(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/scripting.md")
	check(t, err)
	return string(page)
}

func TestTheManualHasEveryMemberAndNoOther(t *testing.T) {
	t.Parallel()
	lines := newShelf(t).run(0, `
		for module, members in pairs(_G) do
			if type(members) == "table" and not ("_G math string table"):find(module) then
				for name in pairs(members) do print(module .. "." .. name) end
			end
		end
		function on.unknown() end`)
	_, hooks, _ := strings.Cut(lines[len(lines)-1], "The hooks are ")
	members := strings.Split("on."+strings.ReplaceAll(hooks, ", ", " on."), " ")
	members = append(members, lines[:len(lines)-1]...)

	frozen.Check(t, "lua", members)

	var documented []string
	for _, m := range regexp.MustCompile("`(\\w+\\.\\w+)\\(").FindAllStringSubmatch(manual(t), -1) {
		documented = append(documented, m[1])
	}
	slices.Sort(members)
	slices.Sort(documented)
	if diff := cmp.Diff(members, slices.Compact(documented)); diff != "" {
		t.Errorf("-real +documented:\n%s", diff)
	}
}

// serveExample writes out the manual's files, and serves one of its worlds.
func serveExample(t *testing.T, world string) *gametest.Server {
	t.Helper()
	folder, paths := t.TempDir(), map[string]string{}
	for _, m := range regexp.MustCompile("(?s)`(\\w+\\.\\w+)`:\\s+```\\w+(.*?)```").FindAllStringSubmatch(manual(t), -1) {
		paths[m[1]] = writeFile(t, folder, m[1], m[2])
	}
	return gametest.Start(t, gametest.Config{Worlds: []string{paths[world]}})
}

func TestTheManualsGeneratorBuildsItsStairs(t *testing.T) {
	t.Parallel()
	r := serveExample(t, "tower.json").Room("tower:1")
	bounds, err := r.Bounds(r.Find("up"), false)
	check(t, err)
	if top := bounds.Max.Y; top < 2.39 || top > 2.41 {
		t.Errorf("12 steps of 0.2 m reach %v m", top)
	}
}

func TestTheManualsExampleRuns(t *testing.T) {
	t.Parallel()
	server := serveExample(t, "bell.json")
	ada := server.Join("ada")
	ada.Interact()
	server.Restart()
	ada.Interact()
	if got := ada.Label("rings"); got != "ada made it 2" {
		t.Errorf("ada reads %q", got)
	}
	compare(t, said(server.Log(), 1))
}
