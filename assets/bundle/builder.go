package bundle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// builder makes bundles from the source at root, which may be read-only.
type builder struct {
	root    string
	cache   cache
	notices io.Writer
}

// bundle returns the folder in the cache that holds the bundle of the source as it is now.
func (b *builder) bundle(ctx context.Context) (dir string, err error) {
	client, clientErr := clientFiles(b.root)
	wasm, wasmErr := wasmFiles(b.root)
	if err := errors.Join(clientErr, wasmErr); err != nil {
		return "", err
	}
	key := fingerprint(client, wasm)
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
		fmt.Fprintf(b.notices, "Building the browser client from %s, once, into %s.\n", b.root, b.cache)
		if err := b.buildWasm(ctx, dir); err != nil {
			return err
		}
		if err := b.buildPage(ctx, client, dir); err != nil {
			return err
		}
		return compressAll(dir)
	})
}

// goEnvironment keeps flags and workspaces that were meant for another build out of this one.
var goEnvironment = []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-mod=readonly"}

func (b *builder) buildWasm(ctx context.Context, dir string) error {
	_, err := run(ctx, b.root, goEnvironment, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		"-o", filepath.Join(dir, "wayfare.wasm"), "./cmd/wasm")
	return err
}

// buildPage works on a copy of the client, below its installed packages, as
// `npm ci` in a checkout would remove the developer's own.
func (b *builder) buildPage(ctx context.Context, client files, dir string) error {
	goRoot, err := run(ctx, b.root, goEnvironment, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	packages, err := b.installPackages(ctx, client)
	if err != nil {
		return err
	}
	work := filepath.Join(packages, "client")
	if err := errors.Join(os.RemoveAll(work), client.writeTo(work)); err != nil {
		return err
	}
	wasmExec := filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")
	_, err = run(ctx, work, []string{"WASM_EXEC=" + wasmExec}, "node", "build.mjs", dir)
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
