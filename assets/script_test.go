package assets

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/wayfare/wayfare/assets/level"
)

func scripted(name string) string { return worldWith(`"script": ` + strconv.Quote(name)) }

func TestAScriptIsTheSameHoweverItWasSaved(t *testing.T) {
	const source = "-- Grüße\nlocal sign = [[two\nlines]]\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	wantProblems(t, err)
	for _, saved := range []string{source, "\ufeff" + source, wide, strings.ReplaceAll(source, "\n", "\r\n"), strings.ReplaceAll(source, "\n", "\r")} {
		for _, name := range []string{"lua/a b.lua", `.\lua\a b.lua`} {
			world, err := LoadWorld(folder{"w.json": scripted(name), "lua/a b.lua": saved}.write(t, "w.json"))
			wantProblems(t, err)
			wantEqual(t, world.Script, level.Script{Name: "lua/a b.lua", Source: source})
		}
	}
}

func TestAScriptLiesBesideWhateverHoldsItsWorld(t *testing.T) {
	scenario, err := LoadScenario(folder{
		"s.json": `{"format": 1, "worlds": ["far/w.json", {"format": 1, "id": "near", "script": "a.lua"}]}`,
		"a.lua":  "-- near", "far/w.json": scripted("a.lua"), "far/a.lua": "-- far",
	}.write(t, "s.json"))
	wantProblems(t, err)
	wantEqual(t, scenario.Worlds[0].Script.Source+scenario.Worlds[1].Script.Source, "-- far-- near")
}

func TestScriptRefusals(t *testing.T) {
	for name, want := range map[string]string{
		"broken.lua":     "script: broken.lua:2:",
		"absent.lua":     `script: cannot read "absent.lua"`,
		"../outside.lua": `script: cannot read "../outside.lua": it leaves the world's folder`,
		"link.lua":       `script: cannot read "link.lua": it is a link`,
		`C:\games\a.lua`: `script: cannot read "C:\\games\\a.lua": it is an absolute path`,
	} {
		path := folder{"in/w.json": scripted(name), "in/broken.lua": "local a\nlocal = 1\n", "outside.lua": ""}.write(t, "in/w.json")
		wantProblems(t, os.Symlink("../outside.lua", filepath.Join(filepath.Dir(path), "link.lua")))
		_, err := Check(path)
		wantProblems(t, err, want)
	}
}
