package bundle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const wasmName = "wayfare.wasm"

// wasmFlags leave inlining on only where a tick spends its time. Elsewhere it adds a tenth to the download.
var wasmFlags = []string{
	"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l",
	"-gcflags=math/...=", "-gcflags=github.com/wayfare/wayfare/physics/...=", "-gcflags=github.com/wayfare/wayfare/assets/level/internal/...=",
}

// builder makes bundles from the source at root, which may be read-only, and from a game's.
type builder struct {
	root    string
	game    game
	cache   cache
	notices io.Writer
}

// bundle returns the folder in the cache that holds the bundle of the source as it is now.
func (b *builder) bundle(ctx context.Context) (dir string, err error) {
	client, clientErr := clientFiles(b.root)
	own, ownErr := b.game.clientFiles()
	wasm, wasmErr := b.wasmProgram(ctx)
	if err := errors.Join(clientErr, ownErr, wasmErr); err != nil {
		return "", err
	}
	b.game.declare(b.notices)
	key := fingerprint(client, own, wasm.source)
	if dir, ok := b.cache.find("bundles", key); ok {
		return dir, nil
	}
	if err := requireTools("go", "node", "npm"); err != nil {
		return "", err
	}
	lock, err := b.cache.lock(ctx, b.notices)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	return b.cache.ensure("bundles", key, func(dir string) error {
		fmt.Fprintf(b.notices, "Building the browser client from %s, once, into %s.\n", cmp.Or(string(b.game), b.root), b.cache)
		if err := b.buildPage(ctx, wasm, client, own, dir); err != nil {
			return err
		}
		if err := compressAll(dir); err != nil {
			return err
		}
		return b.addWasm(ctx, wasm, dir)
	})
}

func (b *builder) wasmProgram(ctx context.Context) (program, error) {
	if b.game.has(gameWasm) {
		return b.game.program(ctx)
	}
	source, err := wasmFiles(b.root)
	return program{module: b.root, main: "./cmd/wasm", environment: append(slices.Clip(goEnvironment), "GOWORK=off"), source: source}, err
}

// addWasm has a shelf of its own, so that an edit to the page does not wait for the wasm to be compressed again.
func (b *builder) addWasm(ctx context.Context, wasm program, dir string) error {
	built, err := b.cache.ensure("wasm", fingerprint(wasm.source), func(dir string) error {
		file := filepath.Join(dir, wasmName)
		if _, err := wasm.runGo(ctx, slices.Concat([]string{"build", "-o", file}, wasmFlags, []string{wasm.main})...); err != nil {
			return err
		}
		if err := shrink(file); err != nil {
			return err
		}
		return compressAll(dir)
	})
	if err != nil {
		return err
	}
	return os.CopyFS(dir, os.DirFS(built))
}

// buildPage works on a copy of the client, below its installed packages, as `npm ci` in a checkout would
// remove the developer's own. A game's files are copied too, so it can import none that the cache does not watch.
func (b *builder) buildPage(ctx context.Context, wasm program, client, own files, dir string) error {
	goRoot, err := wasm.runGo(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	packages, err := b.installPackages(ctx, client)
	if err != nil {
		return err
	}
	work, gameWork := filepath.Join(packages, "client"), filepath.Join(packages, "game")
	if err := errors.Join(os.RemoveAll(work), os.RemoveAll(gameWork), client.writeTo(work), own.writeTo(gameWork)); err != nil {
		return err
	}
	arguments := []string{"build.mjs", dir}
	if len(own) > 0 {
		arguments = append(arguments, gameWork, string(b.game))
	}
	wasmExec := filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")
	_, err = run(ctx, work, []string{"WASM_EXEC=" + wasmExec}, "node", arguments...)
	return err
}

func (b *builder) installPackages(ctx context.Context, client files) (string, error) {
	manifests := files{"package.json": client["package.json"], "package-lock.json": client["package-lock.json"]}
	return b.cache.ensure("packages", fingerprint(manifests), func(dir string) error {
		fmt.Fprintln(b.notices, "Installing its npm packages.")
		if err := manifests.writeTo(dir); err != nil {
			return err
		}
		_, err := run(ctx, dir, nil, "npm", "ci", "--omit=dev", "--no-audit", "--no-fund")
		return err
	})
}
