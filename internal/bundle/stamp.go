package bundle

import (
	"bytes"
	"maps"
	"path"
	"slices"
)

const (
	pageName = "index.html"
	// buildMark stands in the page wherever the build's name belongs: in the tag that
	// the script reads, and in the address of every other file, so that no cache can
	// give a new page an old script.
	buildMark = "{{build}}"
	// buildLength is in hex digits. A person reads it, and nothing trusts it.
	buildLength = 12
)

// stamp names a bundle by its content, and writes the name into its page. The page
// carries it because that is fetched first: if the server is replaced while a
// browser loads, the mixture goes by the old name, and is told to reload.
func stamp(bundle files) (build string, err error) {
	plain := maps.Clone(bundle)
	maps.DeleteFunc(plain, func(name string, _ []byte) bool { return isCompressed(name) })
	build = digest("", plain)[:buildLength]

	page := files{pageName: bytes.ReplaceAll(bundle[pageName], []byte(buildMark), []byte(build))}
	compressed, err := page.compressed()
	for _, e := range encodings {
		delete(bundle, pageName+e.suffix)
	}
	maps.Copy(bundle, page)
	maps.Copy(bundle, compressed)
	return build, err
}

func isCompressed(name string) bool {
	return slices.ContainsFunc(encodings, func(e encoding) bool { return e.suffix == path.Ext(name) })
}
