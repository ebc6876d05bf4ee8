package assets

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/wayfare/wayfare/assets/internal/schema"
)

// loader reads a file and those that it names, and gathers their problems.
type loader struct {
	report  schema.Report
	worlds  map[string]*world // by file, so that a world used many times is compiled once
	linked  []*world          // those whose routes have been checked
	library Library
	own     map[string]func() *world // the program's own worlds, by id; they hide built-in ones
	doubts  Problems                 // what could not be checked
}

// load reads a file of the given kind, and returns what compile makes of it.
func load[T any](path, kind string, compile func(*loader, schema.Node) *T) (*T, error) {
	var l loader
	var result *T
	if root, ok := l.open(path, schema.Node{}); ok && isKind(root, kind) {
		result = compile(&l, root)
	}
	return finish(&l, result)
}

func finish[T any](l *loader, result *T) (*T, error) {
	if err := l.report.Err(); err != nil {
		return nil, err
	}
	return result, nil
}

// otherFiles are those that lie beside a world, and get mistaken for it.
var otherFiles = map[string]string{".lua": "a script", ".glb": "a model", ".gltf": "a model"}

// open parses a file. If it cannot be read, the problem is put at namedBy, the
// field of another file that names it, if there is one.
func (l *loader) open(path string, namedBy schema.Node) (schema.Node, bool) {
	data, err := schema.ReadFile(path)
	switch other := otherFiles[strings.ToLower(filepath.Ext(path))]; {
	case err == nil && other != "":
		l.report.Addf(Place{File: path}, "this is %s; give the world file that names it", other)
	case err == nil:
		return schema.Parse(path, data, &l.report)
	case namedBy.Exists():
		namedBy.Reportf("cannot read %q: %v; allowed: the path of a world file, relative to this file", path, err)
	default:
		l.report.Addf(Place{File: path}, "cannot read it: %v", err)
	}
	return schema.Node{}, false
}

// isKind gives the wrong kind of file one problem, rather than one for each field.
func isKind(root schema.Node, want string) bool {
	kind := kindOf(root, want)
	if kind != want {
		root.Reportf("this is a %s file; allowed here: a %s file", kind, want)
	}
	return kind == want
}

// worldAt compiles a world file. It returns nil if the file holds no world at all.
func (l *loader) worldAt(path string, namedBy schema.Node) *world {
	return l.once(path, folderOf(path), func() (schema.Node, bool) { return l.open(path, namedBy) })
}

func (l *loader) once(key string, folder fs.FS, open func() (schema.Node, bool)) *world {
	if w, ok := l.worlds[key]; ok {
		return w
	}
	root, ok := open()
	if !ok || !isKind(root, kindWorld) {
		return nil
	}
	return l.keep(key, compileWorld(folder, root))
}

func (l *loader) keep(key string, w *world) *world {
	if l.worlds == nil {
		l.worlds = map[string]*world{}
	}
	l.worlds[key] = w
	return w
}

// worldNamedBy compiles the world file that a field of another file names.
func (l *loader) worldNamedBy(field schema.Node, name fileName) *world {
	// Either slash works everywhere, so that files move between systems.
	path := filepath.FromSlash(strings.ReplaceAll(string(name), `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(field.Place().File), path)
	}
	return l.worldAt(path, field)
}
