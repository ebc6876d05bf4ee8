package page_test

import (
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
	"github.com/wayfare/wayfare/physics"
)

// meadow is flat but for a brick road along x = 0, 2 m up. Its second ground has a crater at (40, 40).
func meadow(t *testing.T) (view *netcode.View, cratered *ground.Ground) {
	t.Helper()
	world := &level.Level{Terrain: &level.Terrain{
		SamplesX: 129, SamplesZ: 129, Cell: 1, Look: level.Look{Material: "grass"}, Scatter: level.Scatter{Grass: 50, Trees: 2},
		Roads: []level.Road{{Points: []physics.Vec3{{Y: 2, Z: -60}, {Y: 2, Z: 60}}, Width: 6, Shoulder: 4, Material: "brick"}},
	}}
	authored, err := ground.New(world)
	if err == nil {
		cratered, err = authored.Edit(level.Brush{X: 40, Z: 40, Radius: 3, Amount: 1}).Build(math.MaxInt)
	}
	if err != nil {
		t.Fatal(err)
	}
	return &netcode.View{Scene: netcode.Scene{Room: "r", Release: "h", Level: world, Ground: authored}}, cratered
}

func TestThePageHearsOfAGroundOnlyWhenItChanges(t *testing.T) {
	view, cratered := meadow(t)
	r := newReader()
	r.expect(t, view, "ground 1", "level h", "room 1 h")
	r.expect(t, view)

	view.Ground = cratered
	r.expect(t, view, "ground 1")
	requireCrossable(t, r.events[0])
	changed := r.events[0]["changed"].([]any)
	if len(changed) != 1 || r.events[0]["version"] != 1.0 {
		t.Fatalf("the page heard %v", r.events[0])
	}
	for i, sample := range changed[0].([]any) {
		if reach := (sample.(int) - 104) * (i/2*2 - 1); reach < 2 || reach > 32 {
			t.Errorf("the change %v does not fit the crater", changed[0])
		}
	}

	view.Ground = nil
	r.expect(t, view)
	if got := r.framer.Height(1, 40, 40); got != -1 {
		t.Errorf("while another ground is fetched, the crater's floor is at %v", got)
	}
	r.expect(t, &netcode.View{}, "gone 1", "levelGone h")
	if got := r.framer.Height(1, 40, 40); !math.IsInf(float64(got), -1) || r.framer.Survey(nil, 1, page.Surface, ground.Area{Cells: 32}, 1) != nil {
		t.Errorf("a room that has gone still has ground, at %v", got)
	}
}

func TestASurveyHasThePagesLayout(t *testing.T) {
	view, cratered := meadow(t)
	view.Ground = cratered
	r := newReader()
	r.hear(view)
	const side, length = 32 + 3, 8
	area := ground.Area{X: 64, Z: 64, Cells: 64}
	surface := r.framer.Survey(nil, 1, page.Surface, area, 2)
	if len(surface) != side*side*length {
		t.Fatalf("a survey of %d numbers", len(surface))
	}
	at := func(x, z int) []float32 { return surface[((z/2+1)*side+x/2+1)*length:][:length] }
	if road, brick := at(2, 10), float32(slices.Index(level.Materials(), "brick")); road[0] != 2 || road[1] != -1 || road[6] != brick {
		t.Errorf("on the road: %v", road)
	}
	if floor := at(40, 40); floor[0] != -1 || floor[5] != 1 {
		t.Errorf("in the crater: %v", floor)
	}
	for subject, plants := range map[page.Subject][]ground.Plant{page.Grass: cratered.Grass(area), page.Trees: cratered.Trees(area)} {
		got, first := r.framer.Survey(nil, 1, subject, area, 1), plants[0]
		if len(got) != 4*len(plants) || [4]float32(got) != [4]float32{first.Position.X, first.Position.Y, first.Position.Z, first.Variety} {
			t.Errorf("subject %d: %d numbers for %d plants, from %v", subject, len(got), len(plants), got[:4])
		}
	}
}

func TestNoTreeIsDrawnOnARoute(t *testing.T) {
	view, _ := meadow(t)
	view.Level.Courses = []level.Course{{Width: 20, Points: [][2]float32{{30, -99}, {30, 0}, {30, 99}}}}
	r := newReader()
	r.hear(view)
	area := ground.Area{Cells: 128}
	var want []float32
	for _, tree := range view.Ground.Trees(area) {
		if p := tree.Position; p.X <= 20 || p.X >= 40 {
			want = append(want, p.X, p.Y, p.Z, tree.Variety)
		}
	}
	if got := r.framer.Survey(nil, 1, page.Trees, area, 1); !slices.Equal(got, want) || len(want) == 4*len(view.Ground.Trees(area)) {
		t.Errorf("%d trees are drawn, and %d are off the route", len(got)/4, len(want)/4)
	}
}
