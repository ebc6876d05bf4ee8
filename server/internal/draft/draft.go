// Package draft is a world as its editors have it: the text of its file and of its Lua, their history,
// and what they compile to. Every change names the revision that it was made on, so none overwrites another unseen.
package draft

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/bounded"
	"github.com/wayfare/wayfare/internal/sandbox"
)

const (
	// maxEdits is how many one change may have.
	maxEdits = 256
	// maxFiles is how many a draft holds the texts of: twice what a world can name.
	maxFiles = 512
)

// ErrStale means that someone else has changed the draft since the revision that a change was made on.
var ErrStale = errors.New("the world has been changed meanwhile, by another editor or in its file")

// Draft is not safe for concurrent use.
type Draft struct {
	// Name is the world file's, in its folder.
	Name string
	// Compiled is of the present texts.
	Compiled assets.Draft
	// Notice says what has happened to the files behind the editors' backs. The next change clears it.
	Notice string

	kept
	dir     string
	drafter assets.Drafter
	stamps  map[string]stamp // Of every file that the world names, as last seen.
	shelf   shelf
}

// kept is what outlasts the process.
type kept struct {
	Revision int
	Files    map[string]*file
	History  history
}

// file is the world's, or a Lua file that it names.
type file struct {
	Text []byte
	// Saved is the text that the disk last had, and Exists says that it still has the file.
	Saved  []byte
	Exists bool
}

func (f *file) unsaved() bool { return !bytes.Equal(f.Text, f.Saved) || !f.Exists && len(f.Text) > 0 }

// Open returns the draft of a world file, which need not exist. Unsaved work and history are kept in a folder.
func Open(path, keptIn string, beside []*level.Level) (*Draft, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	d := &Draft{Name: filepath.Base(path), dir: filepath.Dir(path), drafter: assets.Drafter{Path: path, Beside: beside}, stamps: map[string]stamp{}, shelf: shelfFor(path, keptIn)}
	if d.kept, err = d.shelf.load(); err != nil {
		d.Notice = fmt.Sprintf("The earlier history cannot be read, and starts afresh: %v.", err)
	}
	if err := d.track(d.Name); err != nil {
		return nil, err
	}
	if _, err := d.Poll(); err != nil {
		return nil, err
	}
	d.compile()
	return d, nil
}

// Edit is one part of a change. It has one of Set, Remove and File.
type Edit struct {
	// Set and Remove are paths into the world file.
	Set    string          `json:"set"`
	Value  json.RawMessage `json:"value"`
	Remove string          `json:"remove"`
	// File is the world file's name, or the path of a Lua file, which is given a whole new Text.
	File string `json:"file"`
	Text string `json:"text"`
}

// Change makes some edits, all or none, as one step of the history. A draft may have problems.
func (d *Draft) Change(revision int, label string, edits ...Edit) error {
	if err := d.Expect(revision); err != nil {
		return err
	}
	if len(edits) > maxEdits {
		return fmt.Errorf("a change has %d edits; allowed: up to %d", len(edits), maxEdits)
	}
	texts := map[string][]byte{}
	for i, e := range edits {
		if err := d.edit(texts, e); err != nil {
			return fmt.Errorf("edits[%d]: %w", i, err)
		}
	}
	if err := d.checkSizes(texts); err != nil {
		return err
	}
	if d.record(cmp.Or(label, "Edit"), texts) {
		d.Notice = ""
		d.compile()
	}
	return nil
}

// Expect returns [ErrStale] unless the draft is at a revision.
func (d *Draft) Expect(revision int) error {
	if revision != d.Revision {
		return fmt.Errorf("%w: it is at revision %d, not %d", ErrStale, d.Revision, revision)
	}
	return nil
}

func (d *Draft) edit(texts map[string][]byte, e Edit) error {
	if e.File != "" && e.Set+e.Remove == "" {
		if e.File != d.Name && !isLua(e.File) {
			return fmt.Errorf("the file is %.80q; allowed: %s, or a path in its folder that ends in .lua", e.File, d.Name)
		}
		texts[e.File] = []byte(e.Text)
		return d.track(e.File)
	}
	if (e.Set == "") == (e.Remove == "") || e.File != "" {
		return errors.New("it needs one of set, remove and file")
	}
	steps, err := stepsOf(e.Set + e.Remove)
	if err != nil {
		return err
	}
	var spans []assets.Span
	text, edited := texts[d.Name]
	if !edited {
		if text, spans = d.Files[d.Name].Text, d.Compiled.Spans; d.Compiled.JSON == nil {
			return fmt.Errorf("%s is not JSON at the moment: mend its text, or undo", d.Name)
		}
	} else if _, fault := bounded.Authored.Check(text); fault != "" {
		return fmt.Errorf("%s cannot be read after the earlier edits: %s", d.Name, fault)
	}
	if e.Set != "" {
		texts[d.Name], err = set(text, steps, e.Value, spans...)
	} else {
		texts[d.Name], err = remove(text, steps, spans...)
	}
	return err
}

func (d *Draft) checkSizes(changed map[string][]byte) error {
	held := d.Texts()
	before := len(held)
	for name, text := range changed {
		most := sandbox.MaxSource
		if name == d.Name {
			most = MaxTextBytes
		}
		if held[name] = text; len(text) > most {
			return fmt.Errorf("%.80s would have %d bytes; allowed: up to %d", name, len(text), most)
		}
	}
	if len(held) > max(before, maxFiles) {
		return fmt.Errorf("the draft would have %d files; allowed: up to %d", len(held), maxFiles)
	}
	return nil
}

func isLua(name string) bool {
	return strings.HasSuffix(name, ".lua") && filepath.IsLocal(name) && utf8.ValidString(name) && filepath.ToSlash(filepath.Clean(name)) == name
}

// record gives files new texts as one step, and reports whether any differs.
func (d *Draft) record(label string, texts map[string][]byte) bool {
	s := step{Label: label}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if f := d.Files[name]; !bytes.Equal(f.Text, texts[name]) {
			s.Splices, f.Text = append(s.Splices, spliceOf(name, f.Text, texts[name])), texts[name]
		}
	}
	if s.Splices != nil {
		d.History.push(s)
		d.advance()
	}
	return s.Splices != nil
}

func (d *Draft) advance() { d.Revision, d.shelf.behind = d.Revision+1, true }

// Undo takes the last step back, to the byte.
func (d *Draft) Undo(revision int) error {
	return d.travel(revision, d.History.Done-1, -1, "undo", splice.inverse)
}

// Redo takes again the last step that was undone.
func (d *Draft) Redo(revision int) error {
	return d.travel(revision, d.History.Done, 1, "redo", func(s splice) splice { return s })
}

func (d *Draft) travel(revision, index, way int, verb string, turn func(splice) splice) error {
	if err := d.Expect(revision); err != nil {
		return err
	}
	if index < 0 || index >= len(d.History.Steps) {
		return errors.New("there is nothing to " + verb)
	}
	for _, s := range d.History.Steps[index].Splices {
		d.Files[s.File].Text = turn(s).apply(d.Files[s.File].Text)
	}
	d.History.Done, d.Notice = d.History.Done+way, ""
	d.advance()
	d.compile()
	return nil
}

// Steps returns the labels of what Undo and Redo would do, or "".
func (d *Draft) Steps() (undo, redo string) { return d.History.labels() }

// Unsaved reports whether any text differs from its file.
func (d *Draft) Unsaved() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(d.Files)), (*file).unsaved)
}

// Texts returns the world file's, and those of the Lua files that it has named.
func (d *Draft) Texts() map[string][]byte {
	texts := map[string][]byte{}
	for name, f := range d.Files {
		if f.Exists || len(f.Text) > 0 || name == d.Name {
			texts[name] = f.Text
		}
	}
	return texts
}

func (d *Draft) compile() {
	d.Compiled = d.drafter.Compile(d.Texts())
	for _, name := range d.Compiled.Named {
		if _, watched := d.stamps[name]; watched {
			continue
		}
		// One that cannot be read is among the problems.
		if !isLua(name) || d.track(name) != nil {
			d.stamps[name] = d.stampOf(name)
		}
	}
}

// AsSaved compiles the files as the disk has them.
func (d *Draft) AsSaved() assets.Draft {
	if !d.Unsaved() {
		return d.Compiled
	}
	return (&assets.Drafter{Path: d.drafter.Path, Beside: d.drafter.Beside}).Compile(map[string][]byte{d.Name: d.Files[d.Name].Saved})
}
