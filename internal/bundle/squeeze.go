package bundle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
)

// squeezeScript compresses the files in its folder with Brotli's best quality, by the C library in Node.js.
const squeezeScript = `
const fs = require("fs"), zlib = require("zlib");
const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 11, [zlib.constants.BROTLI_PARAM_LGWIN]: 24 };
for (const name of process.argv.slice(1)) {
  fs.writeFileSync(name + ".br", zlib.brotliCompressSync(fs.readFileSync(name), { params }));
  fs.rmSync(name);
}`

// squeeze returns a bundle whose Brotli files are an eighth smaller.
func (c cache) squeeze(ctx context.Context, bundle files, notices io.Writer) (_ files, err error) {
	lock, err := c.lock(ctx, notices)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	// The wasm takes nearly all of the time, and changes least often.
	shelves := map[string]files{"squeezed-wasm": {}, "squeezed-page": {}}
	for name, content := range bundle {
		switch {
		case bundle[name+".br"] == nil:
		case name == wasmName:
			shelves["squeezed-wasm"][name] = content
		default:
			shelves["squeezed-page"][name] = content
		}
	}
	squeezed := maps.Clone(bundle)
	for shelf, plain := range shelves {
		dir, err := c.ensure(shelf, fingerprint(plain), func(dir string) error {
			if plain[wasmName] != nil {
				fmt.Fprintln(notices, "Compressing the wasm as far as it goes, which --quick skips.")
			}
			return squeezeInto(ctx, dir, plain)
		})
		if err != nil {
			return nil, err
		}
		smaller, err := readFiles(os.DirFS(dir), everything)
		if err != nil {
			return nil, err
		}
		maps.Copy(squeezed, smaller)
	}
	return squeezed, nil
}

func squeezeInto(ctx context.Context, dir string, plain files) error {
	if err := errors.Join(requireTools("node"), plain.writeTo(dir)); err != nil {
		return err
	}
	arguments := []string{"--input-type=commonjs", "--eval", squeezeScript}
	for _, name := range plain.names() {
		arguments = append(arguments, filepath.Join(dir, name))
	}
	_, err := run(ctx, dir, nil, "node", arguments...)
	return err
}
