package atlas

import (
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
)

func TestASiteKnowsItsPlaceInTheLists(t *testing.T) {
	world := func(id string, instances int) assets.RegionWorld {
		return assets.RegionWorld{ID: id, Level: &level.Level{}, Instances: instances}
	}
	a, err := New(&assets.Region{ID: "r", Worlds: []assets.RegionWorld{world("a", 3), world("b", 1), world("c", 2)}})
	if err != nil {
		t.Fatal(err)
	}
	for _, site := range a.Sites {
		rooms, room := site.Rooms()
		worlds, world := site.Worlds()
		if len(rooms) != 6 || rooms[room] != site || len(worlds) != 3 || worlds[world].World() != site.World() {
			t.Errorf("%s is room %d of %d, and world %d of %d", site.ID, room, len(rooms), world, len(worlds))
		}
	}
}
