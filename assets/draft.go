package assets

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// Drafter compiles one world file again and again, as an editor has it. It is not safe for concurrent use.
type Drafter struct {
	// Path is the world file's, which need not exist.
	Path string
	// Beside are the worlds that its doorways may lead to.
	Beside []*level.Level

	folder *draftFolder
	models *modelShelf
	last   *lastDraft
}

// Draft is what a [Drafter] makes of a world file.
type Draft struct {
	// Level is nil if there are Problems. Warnings are what only [Check] would refuse.
	Level              *level.Level
	Problems, Warnings Problems
	// JSON returns the file without its comments. It is nil if the file is not JSON.
	JSON func() []byte
	// Named are the paths, in the world's folder, of the files that it has named since [Drafter.Forget].
	Named []string
	// Spans are those of the file's objects, in its order. They may be nil.
	Spans []Span
}

// Forget has the next draft read its models again.
func (d *Drafter) Forget() { d.models, d.last = nil, nil }

// Compile takes texts in place of the files that they are for, by their paths in the world's folder. One must be the world's own. It keeps them.
func (d *Drafter) Compile(texts map[string][]byte) Draft {
	warm := d.models != nil
	if !warm {
		d.folder = &draftFolder{FS: folderOf(d.Path), named: map[string]bool{}}
		d.models = newModelShelf(d.folder)
	}
	d.folder.texts = texts
	draft := d.compile(filepath.Base(d.Path), texts)
	if warm && draft.Level == nil && len(d.models.sources)+len(d.models.images) > 0 {
		d.Forget() // Earlier drafts' models count towards the limits.
		return d.Compile(texts)
	}
	draft.Named = slices.Sorted(maps.Keys(d.folder.named))
	return draft
}

func (d *Drafter) compile(name string, texts map[string][]byte) (draft Draft) {
	plain := func() []byte {
		root, _ := schema.Parse(name, texts[name], new(schema.Report))
		return root.JSON()
	}
	if d.last = d.shortcut(name, texts); d.last != nil {
		return Draft{Level: d.last.world.level, JSON: plain, Spans: d.last.spans}
	}
	var l loader
	var f *worldFile
	var w *world
	if root, isJSON := schema.Parse(name, texts[name], &l.report); isJSON {
		if draft.JSON = plain; isKind(root, kindWorld) {
			f = schema.Decode[worldFile](root)
			w = f.compile(&workshop{folder: d.folder, models: d.models})
		}
	}
	worlds := atlas{}
	for _, other := range d.Beside {
		worlds[other.ID] = hosted{world: &world{level: other}, instances: localInstances}
	}
	l.link(hosted{world: w, instances: localInstances}, worlds)
	if draft.Problems, _ = errors.AsType[Problems](l.report.Err()); draft.Problems == nil {
		l.checkClearance(w)
		draft.Level, draft.Spans = w.level, spansOf(texts[name], f, w.level)
		if draft.Warnings, _ = errors.AsType[Problems](l.report.Err()); draft.Warnings == nil {
			d.last = &lastDraft{texts, w, draft.Spans}
		}
	}
	return draft
}

// draftFolder is a world's folder, with texts that have not been saved.
type draftFolder struct {
	fs.FS
	texts map[string][]byte
	named map[string]bool
}

func (f *draftFolder) Open(name string) (fs.File, error) {
	f.named[name] = true
	if text, held := f.texts[name]; held {
		return unsaved{bytes.NewReader(text), path.Base(name)}, nil
	}
	return f.FS.Open(name)
}

func (f *draftFolder) Stat(name string) (fs.FileInfo, error) {
	f.named[name] = true
	if text, held := f.texts[name]; held {
		return unsaved{bytes.NewReader(text), path.Base(name)}, nil
	}
	return fs.Stat(f.FS, name)
}

// unsaved is a text as a file, and as its description.
type unsaved struct {
	*bytes.Reader
	name string
}

func (u unsaved) Stat() (fs.FileInfo, error) { return u, nil }
func (u unsaved) Name() string               { return u.name }
func (unsaved) Close() error                 { return nil }
func (unsaved) Mode() fs.FileMode            { return 0 }
func (unsaved) ModTime() time.Time           { return time.Time{} }
func (unsaved) IsDir() bool                  { return false }
func (unsaved) Sys() any                     { return nil }
