package bundle

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/client/api"
)

// smallGame makes a module that has Wayfare from root, and a wasm of its own that embeds a file.
func smallGame(t *testing.T, root string) game {
	t.Helper()
	write(t, root, map[string]string{"netcode/browser/run.go": "package browser\nfunc Run(s string) { println(s) }\n"})
	dir := filepath.Join(t.TempDir(), "a game")
	write(t, dir, map[string]string{
		"go.mod":           "module example.test/own\ngo 1.26\nrequire " + modulePath + " v0.0.0\nreplace " + modulePath + ` => "` + filepath.ToSlash(root) + "\"\n",
		"main.go":          "package main\nfunc main() {}\n",
		"shared/motto.txt": "the game's own motto",
		"shared/shared.go": "package shared\nimport _ \"embed\"\n//go:embed motto.txt\nvar Motto string\n",
		"wasm/main.go":     "package main\nimport (\"example.test/own/shared\"; \"" + modulePath + "/netcode/browser\")\nfunc main() { browser.Run(shared.Motto) }\n",
		"client/main.ts":   "export default () => 1",
	})
	return game(dir)
}

func TestAGameGetsItsOwnWasmAndItsTypes(t *testing.T) {
	t.Parallel()
	root := smallSource(t)
	own, said := smallGame(t, root), new(strings.Builder)
	b := &builder{root: root, game: own, cache: cache(t.TempDir()), notices: said}
	source := fingerprint(must(readFiles(os.DirFS(root), everything)))
	dir := must(b.bundle(t.Context()))
	if wasm := must(fs.ReadFile(os.DirFS(dir), "wayfare.wasm")); !strings.Contains(string(wasm), "the game's own motto") {
		t.Error("the wasm is not the game's")
	}
	if types := must(os.ReadFile(own.path(gameDeclarations))); string(types) != api.Declarations {
		t.Errorf("its types are %.80q", types)
	}
	if source != fingerprint(must(readFiles(os.DirFS(root), everything))) {
		t.Error("the build changed Wayfare's source")
	}

	write(t, string(own), map[string]string{"client/main.ts": "export default () => 2"})
	if again := must(b.bundle(t.Context())); again == dir {
		t.Error("an edit to the module was not noticed")
	}
	if built := must(os.ReadDir(filepath.Join(string(b.cache), "wasm"))); len(built) != 1 {
		t.Errorf("an edit to the module built the wasm again: %v", built)
	}
}

func TestWhichEditsOfAGameRebuild(t *testing.T) {
	t.Parallel()
	root := smallSource(t)
	own := smallGame(t, root)
	key := func() string { return fingerprint(must(own.clientFiles()), must(own.program(t.Context())).source) }
	before := key()
	for name, want := range map[string]bool{
		own.path("shared/motto.txt"): true, own.path("client/art/flag.png"): true, own.path("package-lock.json"): true,
		filepath.Join(root, "netcode/browser/more.go"): true,
		own.path("main.go"):                            false, own.path(gameDeclarations): false, own.path("client/node_modules/a/a.js"): false,
	} {
		write(t, filepath.Dir(name), map[string]string{filepath.Base(name): "package browser"})
		after := key()
		if got := after != before; got != want {
			t.Errorf("editing %s: rebuilds is %v", name, got)
		}
		before = after
	}
}

func TestAGameIsFoundByItsMainFileOrTheWorkingDirectory(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{
		"own/go.mod": "// A game.\nmodule \"example.test/own\" // Mine.\n", "own/cmd/main.go": "", "wayfare/go.mod": "module " + modulePath,
	})
	own, main := game(filepath.Join(dir, "own")), filepath.Join(dir, "own/cmd/main.go")
	const trimmed = "example.test/own/cmd/main.go"
	for _, c := range []struct {
		main, module, in string
		want             game
	}{
		{main, "example.test/own", "wayfare", own},
		{main, "", ".", own},
		{trimmed, "example.test/own", "own/cmd", own},
		{"", modulePath, "own", ""},
		{filepath.Join(dir, "wayfare/main.go"), "", "own", ""},
	} {
		t.Chdir(filepath.Join(dir, c.in))
		if got, err := findGame(c.main, c.module); got != c.want || err != nil {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
	t.Chdir(filepath.Join(dir, "wayfare"))
	_, err := findGame(trimmed, "example.test/own")
	wantError(t, err, "the source of example.test/own is not found", "embed")
}
