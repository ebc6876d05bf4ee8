// Package bundle builds, finds and serves what a browser downloads: the page,
// its scripts and styles, and the Go client as wasm, each also compressed.
package bundle

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Options are those of [Build].
type Options struct {
	// Notices, if set, hears of progress.
	Notices io.Writer
	// Quick leaves the files an eighth larger, as [Cached] does, and saves half a minute after an edit to the wasm.
	Quick bool
}

// Build writes the bundle to dir, for embedding. It refuses a dir that holds
// anything but an earlier bundle and dot files.
//
// It builds in the user's cache, as [Cached] does, so it is quick when no
// source has changed, and writes to no source but a game's client/wayfare.d.ts.
func Build(ctx context.Context, dir string, options Options) error {
	notices := cmp.Or(options.Notices, io.Discard)
	if _, err := installed(dir); err != nil {
		return err
	}
	bundle, err := Cached(ctx, notices)
	if err != nil {
		return err
	}
	all, err := readFiles(bundle, everything)
	if err != nil {
		return err
	}
	if !options.Quick {
		cache, err := userCache()
		if err != nil {
			return err
		}
		if all, err = cache.squeeze(ctx, all, notices); err != nil {
			return err
		}
	}
	return install(all, dir)
}

// Cached returns the bundle for a binary that has none embedded. It builds it
// once into the user's cache, from the checkout or module version that the
// binary was built from, and again after that source changes. Building needs
// Go, Node.js and npm, and is announced on notices. Processes may call it at
// the same time.
//
// If the binary is of another module, that module's wasm folder and
// client/main.ts are built in, where it has them: see docs/go-api.md.
func Cached(ctx context.Context, notices io.Writer) (fs.FS, error) {
	root, err := thisBinary().find(ctx)
	if err != nil {
		return nil, err
	}
	game, err := findGame(mainFile(), mainModule())
	if err != nil {
		return nil, err
	}
	cache, err := userCache()
	if err != nil {
		return nil, err
	}
	dir, err := (&builder{root: root, game: game, cache: cache, notices: notices}).bundle(ctx)
	if err != nil {
		return nil, fmt.Errorf("building the browser client: %w", err)
	}
	return os.DirFS(dir), nil
}
