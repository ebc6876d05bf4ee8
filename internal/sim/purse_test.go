package sim_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
)

func TestKeepsakesKeepTheirOrder(t *testing.T) {
	r := newRoom(t, floor())
	a := r.add("a", vec(0, 0, 0))
	r.Endow(a, sim.Gift{Keepsakes: []string{"sun", "moon", "sun"}})
	if got := r.Keepsakes(a); !slices.Equal(slices.Collect(got.All()), []string{"sun", "moon"}) || got.Len() != 2 {
		t.Errorf("got %q", got)
	}
}

func TestAPurseHasLimits(t *testing.T) {
	r := newRoom(t, floor())
	a := r.add("a", vec(0, 0, 0))
	var full sim.Gift
	for i := range level.MaxKeepsakes {
		full.Keepsakes = append(full.Keepsakes, fmt.Sprint("k ", i))
		full.Resources = append(full.Resources, level.Resource{Name: fmt.Sprint("r ", i%level.MaxResources), Count: level.MaxCount})
	}
	r.Endow(a, full)
	if counts := maps.Collect(r.Resources(a).All()); len(counts) != level.MaxResources || counts["r 7"] != level.MaxCount {
		t.Errorf("got %v", counts)
	}
	for want, gift := range map[string]sim.Gift{
		"at most 256 keepsakes": {Keepsakes: []string{"more"}},
		"at most 64 kinds":      {Resources: []level.Resource{{Name: "more", Count: 1}}},
		"no proper name":        {Keepsakes: []string{"k 1\nk 2"}},
	} {
		if _, err := r.AppendEndowedRecord(nil, a, gift); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLacksNamesWhatIsMissingAndAllocatesNothingOtherwise(t *testing.T) {
	r := newRoom(t, floor(), lantern("lamp", vec(1, 0.3, 0)))
	a, b, all := r.add("a", vec(0, 0, 0)), r.add("b", vec(2, 0, 0)), &level.Condition{Flag: "lit", Item: "lamp", Keepsake: "Seal"}
	r.Give(r.object("lamp"), b)
	for _, step := range []struct {
		want string
		mend func()
	}{
		{"needs the lamp", func() { r.Give(r.object("lamp"), a) }},
		{"needs the keepsake “Seal”", func() { r.Endow(a, sim.Gift{Keepsakes: []string{"Seal"}}) }},
		{"has something left to do here", func() { r.SetStory(sim.Story{Flags: "lit\n"}) }},
		{"", func() {}},
	} {
		if got := r.Lacks(a, all); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
		step.mend()
	}
	if n := testing.AllocsPerRun(10, func() { r.Lacks(a, all) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
