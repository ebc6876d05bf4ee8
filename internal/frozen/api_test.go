package frozen

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/wayfare/wayfare/"

func TestTheGoAPIIsFrozen(t *testing.T) {
	t.Parallel()
	a := api{aliases: map[string]string{}}
	public := slices.DeleteFunc(strings.Fields(goTool(t, nil, "list", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")), isInternal)
	compiled := map[string]string{}
	for line := range strings.Lines(goTool(t, nil, append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, public...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, path := range public {
		p, err := packages.Import(path)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		a.addPackage(p)
	}
	// Its files are for the wasm alone.
	for line := range strings.Lines(goTool(t, []string{"GOOS=js", "GOARCH=wasm"}, "doc", "-short", "./netcode/browser")) {
		a.lines = append(a.lines, "netcode/browser: "+strings.TrimSpace(line))
	}
	Check(t, "go", a.withAliases())
	if leaks := missing(a.internals, slices.Collect(maps.Keys(a.aliases))); leaks != nil {
		t.Errorf("the API has types that no user can name: %v", leaks)
	}
}

func TestBreakingChangesTakeALineAway(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F(a int) {}", "func F(b int) {}; func G() {}", false},
		{"func F(a int) {}", "func F(a int, more ...int) {}", true},
		{"func F[T any](T) {}", "func F[T comparable](T) {}", true},
		{"type T struct{ A int; b int }", "type T struct{ B, A int }", false},
		{"type T struct{ A int }", "type T struct{ A int64 }", true},
		{"type T struct{ A int }", "type T struct{ A int; b []int }", true},
		{"type T struct{ A int `json:\"a\"` }", "type T struct{ A int `json:\"b\"` }", true},
		{"type T struct{ u }; type u struct{ A int }", "type T struct{ u }; type u struct{}", true},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", true},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
		{"const C = 1", "const C = 2", true},
		{"var V int", "var V int32", true},
	} {
		if gone := missing(describe(t, c.before), describe(t, c.after)); (gone != nil) != c.breaks {
			t.Errorf("from %s to %s, these are gone: %q", c.before, c.after, gone)
		}
	}
}

func describe(t *testing.T, source string) []string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", "package p;"+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	p, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	a := api{aliases: map[string]string{}}
	a.addPackage(p)
	return a.lines
}

func goTool(t *testing.T, env []string, args ...string) string {
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env, command.Stderr = Root(t), slices.Concat(os.Environ(), []string{"CGO_ENABLED=0"}, env), t.Output()
	out, err := command.Output()
	if err != nil {
		t.Fatalf("go %v: %v", args, err)
	}
	return string(out)
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

// api describes packages so that a compatible change only adds lines.
type api struct {
	lines []string
	// internals are the internal types that the lines mention, and aliases the public names of some.
	internals []string
	aliases   map[string]string
	current   *types.Package
}

// withAliases returns the lines with no internal name in them, as those are free to change.
func (a *api) withAliases() (lines []string) {
	qualified := regexp.MustCompile(`\w+\.\w+`)
	for _, line := range a.lines {
		lines = append(lines, qualified.ReplaceAllStringFunc(line, func(name string) string { return cmp.Or(a.aliases[name], name) }))
	}
	return lines
}

func (a *api) add(format string, args ...any) {
	a.lines = append(a.lines, strings.TrimPrefix(a.current.Path(), module)+": "+fmt.Sprintf(format, args...))
}

func (a *api) addPackage(p *types.Package) {
	a.current = p
	for _, name := range slices.DeleteFunc(p.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
		switch o := p.Scope().Lookup(name).(type) {
		case *types.Const:
			a.add("const %s %s = %s", name, a.spell(o.Type()), o.Val())
		case *types.Var:
			a.add("var %s %s", name, a.spell(o.Type()))
		case *types.Func:
			a.add("func %s%s%s", name, a.parameters(o.Signature().TypeParams()), a.signature(o.Signature()))
		case *types.TypeName:
			a.addType(name, o)
		}
	}
}

func (a *api) addType(name string, o *types.TypeName) {
	t := types.Unalias(o.Type())
	named, isNamed := t.(*types.Named)
	switch {
	case o.IsAlias() && isNamed && isInternal(named.Obj().Pkg().Path()):
		a.aliases[types.TypeString(named, (*types.Package).Name)] = name
	case o.IsAlias():
		a.add("type %s = %s", name, a.spell(t))
		return
	}
	declared := name + a.parameters(named.TypeParams())
	if s, isStruct := t.Underlying().(*types.Struct); isStruct {
		a.add("type %s struct", declared)
		a.addFields(name, s)
	} else {
		a.add("type %s %s", declared, a.spell(t.Underlying()))
	}
	if types.Comparable(t) {
		a.add("type %s is comparable", name)
	}
	for receiver, of := range map[string]types.Type{name: t, "*" + name: types.NewPointer(t)} {
		for method := range types.NewMethodSet(of).Methods() {
			m := method.Obj()
			if inherited := of != t && types.NewMethodSet(t).Lookup(m.Pkg(), m.Name()) != nil; m.Exported() && !inherited {
				a.add("method (%s) %s%s", receiver, m.Name(), a.signature(method.Type().(*types.Signature)))
			}
		}
	}
}

func (a *api) addFields(owner string, s *types.Struct) {
	for i := range s.NumFields() {
		field := s.Field(i)
		if inner, isStruct := field.Type().Underlying().(*types.Struct); isStruct && field.Embedded() && !field.Exported() {
			a.addFields(owner, inner)
		} else if field.Exported() {
			a.add("field %s.%s %s", owner, field.Name(), strings.TrimSpace(a.spell(field.Type())+" "+reflect.StructTag(s.Tag(i)).Get("json")))
		}
	}
}

func (a *api) parameters(list *types.TypeParamList) string {
	if list.Len() == 0 {
		return ""
	}
	var spelled []string
	for p := range list.TypeParams() {
		spelled = append(spelled, p.String()+" "+a.spell(p.Constraint()))
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

// signature leaves out the names of parameters, which no caller depends on.
func (a *api) signature(s *types.Signature) string {
	var in, out []string
	for v := range s.Params().Variables() {
		in = append(in, a.spell(v.Type()))
	}
	if s.Variadic() {
		in[len(in)-1] = "..." + in[len(in)-1][len("[]"):]
	}
	for v := range s.Results().Variables() {
		out = append(out, a.spell(v.Type()))
	}
	return strings.TrimSpace("(" + strings.Join(in, ", ") + ") " + strings.Join(out, ", "))
}

func (a *api) spell(t types.Type) string {
	switch t := t.(type) {
	case *types.Signature:
		return "func" + a.signature(t)
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Named:
		if p := t.Obj().Pkg(); p != nil && isInternal(p.Path()) {
			a.internals = append(a.internals, types.TypeString(t, (*types.Package).Name))
		}
	}
	return types.TypeString(t, func(p *types.Package) string {
		if p == a.current {
			return ""
		}
		return p.Name()
	})
}
