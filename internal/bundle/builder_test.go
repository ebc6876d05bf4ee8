package bundle

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, dir string, content map[string]string) {
	t.Helper()
	for name, text := range content {
		if err := (files{name: []byte(text)}).writeTo(dir); err != nil {
			t.Fatal(err)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

// smallSource makes a source tree that the real Go, npm and Node build in a moment.
func smallSource(t *testing.T) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "a checkout")
	write(t, root, map[string]string{
		"go.mod":                          "module " + modulePath + "\ngo 1.26\n",
		"cmd/wasm/main.go":                "package main\nfunc main() {}\n",
		"assets/client/package.json":      `{"name": "client"}`,
		"assets/client/package-lock.json": `{"name": "client", "lockfileVersion": 3, "packages": {"": {"name": "client"}}}`,
		"assets/client/src/index.html":    "first",
		"assets/client/node_modules/dev":  "the developer's",
		"assets/client/build.mjs": `import { copyFileSync as copy } from "node:fs";
			copy("src/index.html", process.argv[2] + "/index.html");
			copy(process.env.WASM_EXEC, process.argv[2] + "/wasm_exec.js");`,
	})
	return root
}

func TestBundleIsBuiltOnceAndAgainAfterAnEdit(t *testing.T) {
	root, store := smallSource(t), cache(t.TempDir())
	source := must(readFiles(os.DirFS(root), everything))

	var notices [3]strings.Builder
	var dirs [3]string
	var group sync.WaitGroup
	for i := range dirs {
		group.Go(func() { dirs[i] = must((&builder{root: root, cache: store, notices: &notices[i]}).bundle(t.Context())) })
	}
	group.Wait()
	if said := notices[0].String() + notices[1].String() + notices[2].String(); strings.Count(said, "Building") != 1 ||
		dirs[0] != dirs[1] || dirs[0] != dirs[2] {
		t.Errorf("three at once got %v, and said:\n%s", dirs, said)
	}
	checkBundle(t, must(readFiles(os.DirFS(dirs[0]), everything)))
	if fingerprint(source) != fingerprint(must(readFiles(os.DirFS(root), everything))) {
		t.Error("the build changed the source")
	}

	var said strings.Builder
	b := &builder{root: root, cache: store, notices: &said}
	write(t, root, map[string]string{"assets/client/src/index.html": "second"})
	dir := must(b.bundle(t.Context()))
	if page := must(fs.ReadFile(os.DirFS(dir), "index.html")); string(page) != "second" || strings.Contains(said.String(), "Installing") {
		t.Errorf("after an edit the page is %q, and it said:\n%s", page, &said)
	}

	t.Setenv("PATH", t.TempDir())
	if again := must(b.bundle(t.Context())); again != dir {
		t.Errorf("without tools it found %s, want %s", again, dir)
	}
}

func checkBundle(t *testing.T, bundle files) {
	t.Helper()
	want := []string{"index.html", "wasm_exec.js", "wasm_exec.js.br", "wasm_exec.js.gz", "wayfare.wasm", "wayfare.wasm.br", "wayfare.wasm.gz"}
	if !slices.Equal(bundle.names(), want) {
		t.Fatalf("the bundle holds %v", bundle.names())
	}
	wasm := bundle["wayfare.wasm"]
	if !bytes.HasPrefix(wasm, []byte("\x00asm")) || bytes.Contains(wasm, []byte("a checkout")) {
		t.Error("wayfare.wasm is not wasm, or gives away where it was built")
	}
	fromBrotli := must(io.ReadAll(brotli.NewReader(bytes.NewReader(bundle["wayfare.wasm.br"]))))
	fromGzip := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(bundle["wayfare.wasm.gz"])))))
	if !bytes.Equal(fromBrotli, wasm) || !bytes.Equal(fromGzip, wasm) {
		t.Error("a compressed copy differs from the wasm")
	}
}

func TestAFailedBuildSaysWhyAndLeavesNothing(t *testing.T) {
	b := &builder{root: smallSource(t), cache: cache(t.TempDir()), notices: io.Discard}
	write(t, b.root, map[string]string{"cmd/wasm/main.go": "package main\nfunc main() { oops() }\n"})
	_, err := b.bundle(t.Context())
	wantError(t, err, "undefined: oops")
	if left := must(os.ReadDir(filepath.Join(string(b.cache), "bundles"))); len(left) > 0 {
		t.Errorf("it left %v", left)
	}

	t.Setenv("PATH", t.TempDir())
	_, err = b.bundle(t.Context())
	wantError(t, err, "not found on PATH: go, node, npm", "https://go.dev/dl/", "https://nodejs.org/")
}

func TestWhichEditsRebuild(t *testing.T) {
	root := smallSource(t)
	key := func() string { return fingerprint(must(clientFiles(root)), must(wasmFiles(root))) }
	for name, want := range map[string]bool{
		"go.sum": true, "physics/solver.go": true, "physics/rows_wasm.s": true, "assets/level/level.go": true,
		"assets/client/src/draw/cart.ts": true, "assets/client/package-lock.json": true,
		"physics/solver_test.go": false, "server/room.go": false, "README.md": false, "cmd/wayfare/bundle/main.js": false,
		"assets/client/test/a.ts": false, "assets/client/node_modules/a/a.go": false, "assets/client/src/.main.ts.swp": false,
	} {
		before := key()
		write(t, root, map[string]string{name: "edited"})
		if got := key() != before; got != want {
			t.Errorf("editing %s: rebuilds is %v", name, got)
		}
	}
}

func TestCacheKeepsTheMostRecentlyUsed(t *testing.T) {
	store := cache(t.TempDir())
	add := func(key string) string { return must(store.ensure("shelf", key, func(string) error { return nil })) }
	for i := range keptEntries {
		if err := os.Chtimes(add(strconv.Itoa(i)), time.Time{}, time.Unix(int64(1e9+i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	store.find("shelf", "0")
	add("new")
	for key, want := range map[string]bool{"0": true, "1": false, "2": true, "new": true} {
		if _, got := store.find("shelf", key); got != want {
			t.Errorf("entry %s: kept is %v", key, got)
		}
	}
}
