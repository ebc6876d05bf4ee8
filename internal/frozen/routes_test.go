package frozen

import (
	"path"
	"regexp"
	"strings"
	"testing"
)

// The routes are on several muxes, none of which lists its patterns, so they are read from the
// source. So are the names in the JSON of requests, answers and commands' output.
func TestRoutesAndTheirJSONAreFrozen(t *testing.T) {
	t.Parallel()
	route := regexp.MustCompile(`"((?:GET|POST|PUT|PATCH|DELETE|CONNECT) /[^" ]*)"[,:]`)
	field := regexp.MustCompile("json:\"(\\w+)")
	var lines []string
	for _, pattern := range []string{"server/internal/*/*.go", "internal/transport/*.go"} {
		for file, source := range read(t, pattern) {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			for _, m := range route.FindAllStringSubmatch(source, -1) {
				lines = append(lines, "route "+m[1])
			}
			for _, m := range field.FindAllStringSubmatch(source, -1) {
				lines = append(lines, "json "+path.Base(path.Dir(file))+" "+m[1])
			}
		}
	}
	Check(t, "routes", lines)
}
