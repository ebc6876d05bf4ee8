package atlas_test

import (
	"fmt"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

func TestRoutes(t *testing.T) {
	a, err := atlas.New(&assets.Region{ID: "west", Worlds: []assets.RegionWorld{
		{ID: "court", Level: &level.Level{ID: "court"}, Instances: 3},
		{ID: "house", Level: &level.Level{ID: "house"}, Instances: 2},
	}})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		from  journal.RoomID
		route level.Route
		want  string
	}{
		{"route:west:court:1", level.Route{World: "court"}, "[route:west:court:2]"},
		{"route:west:court:3", level.Route{World: "court"}, "[route:west:court:1]"},
		{"route:west:court:1", level.Route{World: "court", Instance: 3}, "[route:west:court:3]"},
		{"route:west:court:2", level.Route{World: "house"}, "[route:west:house:1 route:west:house:2]"},
		{"route:west:court:1", level.Route{World: "house", Instance: 3}, "[]"},
		{"route:west:court:1", level.Route{World: "moon"}, "[]"},
	} {
		if got := fmt.Sprint(a.Site(c.from).Destinations(c.route)); got != c.want {
			t.Errorf("%+v from %s: got %s, want %s", c.route, c.from, got, c.want)
		}
	}
	if site := a.Site("route:west:house:2"); level.Hash(a.Release(site.Runs().Hash)) != site.Runs().Hash || atlas.ShortName(site.ID) != "house:2" {
		t.Errorf("the release or name of %s is wrong", site.ID)
	}
}
