package version

import (
	"runtime/debug"
	"testing"
)

func TestAGameNamesItselfAndItsWayfare(t *testing.T) {
	game := debug.Module{Path: "example.com/pitch", Version: "v0.3.0"}
	for want, info := range map[string]debug.BuildInfo{
		"wayfare (devel)":                 {},
		"wayfare v1.2.0":                  {Main: debug.Module{Path: module, Version: "v1.2.0"}},
		"pitch v0.3.0 on wayfare v1.2.0":  {Main: game, Deps: []*debug.Module{{Path: module, Version: "v1.2.0"}}},
		"pitch v0.3.0 on wayfare (devel)": {Main: game, Deps: []*debug.Module{{Path: module, Version: "v1.2.0", Replace: &debug.Module{Version: "(devel)"}}}},
	} {
		if got := of(&info); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
