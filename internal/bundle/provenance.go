package bundle

import (
	"path/filepath"
	"strings"
)

// Provenance says where a new Go module can get the Wayfare that this binary was built from:
// a checkout that is still there, or else a version that can be downloaded. Both may be empty.
func Provenance() (checkout, version string) { return thisBinary().provenance() }

func (o origin) provenance() (checkout, version string) {
	_, version, _ = strings.Cut(o.release, "@")
	inModuleCache := version != "" && strings.HasSuffix(o.dir, "@"+version)
	if filepath.IsAbs(o.dir) && isSource(o.dir) && !inModuleCache {
		return o.dir, ""
	}
	return "", version
}
