package draft

import (
	"errors"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/wayfare/wayfare/assets"
)

const yard = "{\r\n  \"format\": 1, \"id\": \"yard\", // Mine.\r\n  \"objects\": [{\"id\": \"rock\", \"sphere\": 1, \"position\": [0, 0, 0]}]\r\n}\r\n"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type desk struct {
	*Draft
	t            *testing.T
	path, drafts string
}

func newDesk(t *testing.T, text string) *desk {
	d := &desk{t: t, path: filepath.Join(t.TempDir(), "yard.json"), drafts: t.TempDir()}
	d.save(text)
	return d.reopen()
}

func (d *desk) reopen() *desk {
	var err error
	d.Draft, err = Open(d.path, d.drafts, nil)
	check(d.t, err)
	return d
}

func (d *desk) save(text string) { check(d.t, os.WriteFile(d.path, []byte(text), 0o600)) }

func (d *desk) onDisk() string {
	text, err := os.ReadFile(d.path)
	check(d.t, err)
	return string(text)
}

func (d *desk) grow(radius string) error {
	return d.Change(d.Revision, "Grow", Edit{Set: "/objects/@rock/sphere", Value: []byte(radius)})
}

func TestHistoryRestoresEveryByteAcrossARestart(t *testing.T) {
	d := newDesk(t, yard)
	versions := []map[string][]byte{d.Texts()}
	for _, edits := range [][]Edit{
		{{Set: "/objects/@rock/sphere", Value: []byte("-1")}},
		{{Set: "/script", Value: []byte(`"lua/a.lua"`)}, {File: "lua/a.lua", Text: "x = 1"}, {Remove: "/objects/0"}},
		{{File: "yard.json", Text: "{broken"}},
	} {
		check(t, d.Change(d.Revision, "", edits...))
		versions = append(versions, d.Texts())
	}
	check(t, d.Keep())
	d.reopen()
	for _, want := range slices.Backward(versions[:3]) {
		if check(t, d.Undo(d.Revision)); !reflect.DeepEqual(d.Texts(), want) {
			t.Fatalf("got %q, want %q", d.Texts(), want)
		}
	}
	if err := d.Undo(d.Revision); err == nil || d.Unsaved() || d.onDisk() != yard {
		t.Errorf("at the start: %v, and the file has %q", err, d.onDisk())
	}
	check(t, d.Redo(d.Revision))
	check(t, d.Redo(d.Revision))
	check(t, d.Save(d.Revision))
	if l, err := assets.LoadWorld(d.path); err != nil || l.Script.Source != "x = 1" || !maps.EqualFunc(d.Texts(), versions[2], slices.Equal) {
		t.Errorf("got %+v, %v", l, err)
	}
}

func TestNobodyOverwritesWhatTheyHaveNotSeen(t *testing.T) {
	d := newDesk(t, yard)
	seen := d.Revision
	check(t, d.grow("2"))
	for name, err := range map[string]error{"edit": d.Change(seen, "", Edit{Remove: "/objects"}), "undo": d.Undo(seen), "save": d.Save(seen)} {
		if !errors.Is(err, ErrStale) {
			t.Errorf("a second editor's %s: %v", name, err)
		}
	}

	mine, theirs := d.Texts(), strings.Replace(yard, "Mine", "Hers", 1)
	info, err := os.Stat(d.path)
	check(t, err)
	d.save(theirs)
	check(t, os.Chtimes(d.path, info.ModTime(), info.ModTime()))
	if err := d.Save(d.Revision); !errors.Is(err, ErrStale) || d.onDisk() != theirs || !strings.Contains(d.Notice, "one Undo away") {
		t.Fatalf("a save over a text editor's: %v, %q", err, d.Notice)
	}
	if check(t, d.Undo(d.Revision)); !reflect.DeepEqual(d.Texts(), mine) {
		t.Errorf("the unsaved edit is lost: %q", d.Texts())
	}
}

func TestAFileThatIsReplacedOrDeletedLosesNothing(t *testing.T) {
	d := newDesk(t, yard)
	check(t, d.grow("2"))
	mine := d.Texts()
	check(t, os.Remove(d.path))
	_, err := d.Poll()
	if check(t, err); !reflect.DeepEqual(d.Texts(), mine) || !d.Unsaved() {
		t.Fatalf("got %q", d.Texts())
	}
	// As when a text editor saves by renaming, with no change.
	d.save(yard)
	_, err = d.Poll()
	if check(t, err); !reflect.DeepEqual(d.Texts(), mine) {
		t.Errorf("got %q", d.Texts())
	}
}

func TestAChangeIsWholeAndStaysInItsFolder(t *testing.T) {
	d := newDesk(t, yard)
	for _, bad := range []Edit{{}, {Set: "/a"}, {Set: "/a", Remove: "/b"}, {File: "../out.lua"}, {File: "notes.txt"}, {Remove: "/objects/7"}} {
		if err := d.Change(d.Revision, "", Edit{Remove: "/id"}, bad); err == nil || d.Unsaved() {
			t.Errorf("%+v: got %v", bad, err)
		}
	}
	if err := d.Change(d.Revision, "", Edit{File: d.Name, Text: strings.Repeat("[", 1<<20)}, Edit{Remove: "/0"}); err == nil {
		t.Error("a deep text was parsed")
	}
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(yard)
	check(t, err)
	for _, text := range []string{wide, "\uFEFF" + yard, strings.ReplaceAll(yard, "\r\n", "\r")} {
		d := newDesk(t, text)
		if check(t, d.grow("3")); d.Compiled.Level == nil || d.Compiled.Level.Objects[0].Box.X != 6 {
			t.Errorf("%q: got %v", text, d.Compiled.Problems)
		}
	}
}

func TestADamagedHistoryIsToldOfAndTheFileStillOpens(t *testing.T) {
	d := newDesk(t, yard)
	check(t, errors.Join(d.grow("2"), d.Keep()))
	check(t, os.Truncate(filepath.Join(d.drafts, d.shelf.name), 99))
	if d.reopen(); !strings.Contains(d.Notice, "damaged") || d.Compiled.Level == nil {
		t.Errorf("got %q", d.Notice)
	}
}

func TestEveryTemplateStandsAlone(t *testing.T) {
	for _, name := range Templates() {
		d := newDesk(t, "")
		check(t, d.StartFrom(d.Revision, name))
		check(t, d.Save(d.Revision))
		if _, err := assets.RegionOfWorlds([]string{d.path}); err != nil || d.ID() != "yard" || d.Compiled.Warnings != nil {
			t.Errorf("%s: %v, %v", name, err, d.Compiled.Warnings)
		}
	}
}

func TestHistoryForgetsItsOldestSteps(t *testing.T) {
	var h history
	for range maxSteps + 5 {
		h.push(step{})
	}
	large := step{Splices: []splice{{New: make([]byte, maxHistoryBytes/2+1)}}}
	if h.push(large); len(h.Steps) != maxSteps {
		t.Errorf("it has %d steps", len(h.Steps))
	}
	if h.push(large); len(h.Steps) != 1 || h.Done != 1 {
		t.Errorf("it has %d steps", len(h.Steps))
	}
}

func TestShortcutsGiveWhatAWholeCompileDoes(t *testing.T) {
	check(t, flag.Set("rapid.seed", "1"))
	const town = `{"format": 1, "id": "town", "terrain": {}, "doorways": [{"position": [0, 0, -9], "walkThrough": true}], "objects": [
		{"id": "kit", "sphere": 1, "position": [9, 1, 9], "template": true}, // Café.
		{"id": "a", "box": [2, 0.4, 3],
		 "position": [5, 1, 0]},
		{"id": "b", "box": [2, 0.4, 3], "position": [9, 1, 0]},
		{"id": "c", "box": [2, 0.4, 3], "position": [0, 1, 0], "parent": "b"}]}`
	fields := [][2]string{
		{"position", "[0, 1, -9.5]"}, {"position", "[12.125, 1, 3]"}, {"mass", "3"}, {"mass", "-3"}, {"id", `"a"`}, {"id", `"z"`}, {"parent", `"a"`},
		{"vehicle/speed", "9"}, {"vehicle/drive", `"towed"`}, {"joint/to", `"a"`}, {"template", "true"}, {"scope", `"fleet"`}, {"label", `"}, {"`},
	}
	rapid.Check(t, func(rt *rapid.T) {
		d := newDesk(t, strings.ReplaceAll(town, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(rt, "line end")))
		for range 6 {
			field := rapid.SampledFrom(fields).Draw(rt, "field")
			pointer := "/objects/" + rapid.SampledFrom([]string{"0", "1", "2", "3"}).Draw(rt, "object") + "/" + field[0]
			text, err := rewrite(string(d.Texts()[d.Name]), pointer, field[1])
			check(t, errors.Join(err, d.Change(d.Revision, "", Edit{Set: pointer, Value: []byte(field[1])})))
			got, want := d.Compiled, (&assets.Drafter{Path: d.path}).Compile(map[string][]byte{d.Name: []byte(text)})
			if got.JSON, want.JSON = nil, nil; string(d.Texts()[d.Name]) != text || !reflect.DeepEqual(got, want) {
				rt.Fatalf("%s\ngives %+v,\nnot %+v", d.Texts()[d.Name], got, want)
			}
			if got.Level == nil {
				check(t, d.Undo(d.Revision))
			}
		}
	})
}
