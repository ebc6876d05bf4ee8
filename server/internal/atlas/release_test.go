package atlas_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

func TestRoomsShareABlueprintThatLastsNoLongerThanThey(t *testing.T) {
	a := must(atlas.New(&assets.Region{ID: "west", Worlds: []assets.RegionWorld{{ID: "court", Level: before, Instances: 2}}}))
	first := must(a.Sites[0].Pin())
	runtime.GC()
	if must(a.Sites[1].Pin()).Blueprint != first.Blueprint {
		t.Error("two rooms of a release have a blueprint each")
	}
	blueprint := weak.Make(first.Blueprint)
	if runtime.GC(); blueprint.Value() != nil {
		t.Error("the blueprint outlives its rooms")
	}
	if must(a.Sites[0].Pin()).Blueprint.Level != before {
		t.Error("it is not built again")
	}
}

func TestAskingForANeighboursReleaseAllocatesNothing(t *testing.T) {
	site := must(atlas.New(&assets.Region{ID: "west", Worlds: []assets.RegionWorld{{ID: "court", Level: before, Instances: 2}}})).Sites[0]
	if n := testing.AllocsPerRun(10, func() { site.Neighbour("route:west:court:2").TakesCurrent() }); n != 0 {
		t.Errorf("it allocates %v times", n)
	}
}
