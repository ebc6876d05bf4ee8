// Package version names the running program.
package version

import (
	"cmp"
	"path"
	"runtime/debug"
	"time"
)

const module = "github.com/wayfare/wayfare"

// stamp is set by the linker for a release.
var stamp string

// String returns words like "wayfare v1.2.0" or, for a game, "pitch v0.3.0 on wayfare v1.2.0".
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = new(debug.BuildInfo)
	}
	return of(info)
}

func of(info *debug.BuildInfo) string {
	own := cmp.Or(stamp, info.Main.Version, "(devel)")
	for _, dependency := range info.Deps {
		if dependency.Path == module {
			return path.Base(info.Main.Path) + " " + own + " on wayfare " + cmp.Or(dependency.Replace, dependency).Version
		}
	}
	return "wayfare " + own
}

// Committed returns when the source was committed, or the zero time if the build does not say.
func Committed() (at time.Time) {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.time" {
				at, _ = time.Parse(time.RFC3339, setting.Value)
			}
		}
	}
	return at
}
