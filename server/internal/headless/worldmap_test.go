package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/netcode"
)

func TestTheMapShowsWhatIsLockedAndWhy(t *testing.T) {
	o, ada, bo, _ := trio(t, Config{})
	ada.ListWorlds(0)
	bo.ListWorlds(0)
	bo.ChooseWorld("isle")
	o.steps(20)
	want := []netcode.Destination{{ID: "court", Here: true}, {ID: "isle", Title: "The Isle"}}
	if !slices.Equal(ada.listing.Destinations, want) {
		t.Errorf("Ada sees %+v", ada.listing)
	}
	want[1].Lock = "needs the keepsake “chart”"
	if !slices.Equal(bo.listing.Destinations, want) || !bo.wasTold(want[1].Lock) || !o.settledIn("court:1", "ada", "bo") {
		t.Errorf("Bo sees %+v, and was told %q", bo.listing, bo.notices)
	}

	ada.ChooseWorld("court")
	ada.ChooseWorld("nowhere")
	if o.steps(3); !ada.wasTold("in that world already") || !ada.wasTold("no such world") || bo.hold != "" {
		t.Errorf("Ada was told %q", ada.notices)
	}
}

func TestAWorldCanTurnTheMapOff(t *testing.T) {
	o := goOut(t, Config{Region: withIsle(t, court(t, func(w *assets.RegionWorld) { w.Level.NoMenuTravel = true }), 8)}, "ada", "bo")
	o.endow("ada", "chart")
	o.form("ada", "bo")
	ada := o.menus["ada"]
	ada.OpenMap()
	ada.ListRooms(0)
	ada.ChooseWorld("isle")
	if o.steps(20); ada.listing.Refusal == "" || !ada.wasTold("You cannot cross") || !o.settledIn("court:1", "ada", "bo") {
		t.Errorf("Ada sees %+v, and was told %q", ada.listing, ada.notices)
	}
}

func TestOnlyTheLastOfManyRequestsIsAnswered(t *testing.T) {
	o := goOut(t, Config{Region: court(t, func(w *assets.RegionWorld) { w.Instances = 25 })}, "ada")
	ada, before := o.menus["ada"], o.menus["ada"].Stats().BytesReceived
	for _, page := range []int{1, 2, 1, 2, 1, 99} {
		ada.ListRooms(page)
	}
	o.steps(12)
	if l := ada.listing; l.Page != 3 || l.Pages != 3 || len(l.Destinations) != 5 || l.Destinations[4].ID != "route:test:court:25" {
		t.Errorf("got %+v", l)
	}
	if bytes := ada.Stats().BytesReceived - before; bytes > 1200 {
		t.Errorf("%d bytes is more than two pages", bytes)
	}
}
