package assets

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
)

// Source is a world that a program brings: a file or a built-in world, as its edits leave it.
// With neither, the edits start from an empty world. It is checked as any world file is.
type Source struct {
	// Files holds the world's File, and beside it whatever that names.
	Files fs.FS
	File  string
	// Builtin is the id of a built-in world. It loses its doorways to those that the catalog lacks.
	Builtin string
	// ID is that of the empty world.
	ID string
	// Edits change the file's fields, as encoding/json decodes them. Numbers are json.Number.
	Edits []func(fields map[string]any)
}

// name is what problems call the source.
func (s Source) name() string {
	name := s.File
	switch {
	case s.Builtin != "":
		name = "builtin:" + s.Builtin
	case s.File == "":
		return s.ID + " as made in code"
	}
	if len(s.Edits) > 0 {
		return name + " as changed in code"
	}
	return name
}

func (s Source) read() (data []byte, folder fs.FS, err error) {
	switch {
	case s.Builtin != "" && !slices.Contains(Builtins(), s.Builtin):
		return nil, nil, fmt.Errorf("there is no such built-in world%s", schema.Alternatives(s.Builtin, Builtins()))
	case s.Builtin != "":
		s.Files, s.File = builtinFiles, "worlds/"+s.Builtin+".json"
	case s.File == "":
		data, err = json.Marshal(map[string]any{"format": 1, "id": s.ID})
		return data, s.Files, err
	case s.Files == nil:
		return nil, nil, errors.New("it is in no file system")
	}
	if data, err = fs.ReadFile(s.Files, s.File); err != nil {
		return nil, nil, err
	}
	folder, err = fs.Sub(s.Files, path.Dir(s.File))
	return data, folder, err
}

// compile returns nil if the source holds no world at all.
func (c Catalog) compile(l *loader, s Source) *world {
	data, folder, err := s.read()
	if err != nil {
		l.report.Addf(Place{File: s.name()}, "cannot read it: %v", err)
		return nil
	}
	root, ok := schema.Parse(s.name(), data, &l.report)
	if ok && (s.Builtin != "" || len(s.Edits) > 0) {
		if data, err = c.edited(s, root.JSON()); err != nil {
			l.report.Addf(Place{File: s.name()}, "cannot change it: %v", err)
			return nil
		}
		root, ok = schema.Parse(s.name(), data, &l.report)
	}
	if !ok || !isKind(root, kindWorld) {
		return nil
	}
	return compileWorld(folder, root)
}

func (c Catalog) edited(s Source, data []byte) ([]byte, error) {
	fields := map[string]any{}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil || fields == nil {
		return nil, errors.New("it is not an object")
	}
	if doorways, ok := fields["doorways"].([]any); ok && s.Builtin != "" {
		fields["doorways"] = slices.DeleteFunc(doorways, c.lacksDestination)
	}
	for _, edit := range s.Edits {
		edit(fields)
	}
	return json.MarshalIndent(fields, "", "  ")
}

// lacksDestination is for a doorway of a built-in world.
func (c Catalog) lacksDestination(doorway any) bool {
	fields, _ := doorway.(map[string]any)
	to, _ := fields["to"].(map[string]any)
	id, _ := to["world"].(string)
	return id != "" && !slices.ContainsFunc(c.Worlds, func(s Source) bool { return s.Builtin == id })
}
