package level_test

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

func drawLevel(t *rapid.T) *level.Level {
	l := &level.Level{ID: "a", Name: rapid.SampledFrom([]string{"", "A"}).Draw(t, "name")}
	for _, n := range rapid.SliceOfDistinct(rapid.IntRange(0, 12), rapid.ID).Draw(t, "ids") {
		l.Objects = append(l.Objects, level.Object{ID: fmt.Sprint(n), Mass: float32(rapid.IntRange(0, 1).Draw(t, "mass"))})
	}
	if cell := rapid.IntRange(0, 2).Draw(t, "cell"); cell > 0 {
		l.Terrain = &level.Terrain{SamplesX: 2, SamplesZ: 2, Cell: float32(cell)}
	}
	return l
}

func TestAPatchLeadsToTheNextLevel(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		before, after := drawLevel(t), drawLevel(t)
		patched, err := before.Patched(level.Diff(before, after, level.Origins(before, after)))
		if err != nil || !bytes.Equal(patched.Encode(), after.Encode()) {
			t.Fatalf("got %+v, %v", patched, err)
		}
	})
}

func TestAPatchIsAsSmallAsItsEditAndHoldsNoLua(t *testing.T) {
	before := &level.Level{ID: "a", Terrain: &level.Terrain{SamplesX: 100, SamplesZ: 100, Cell: 1, Heights: make([]float32, 10_000)}}
	for i := range 5000 {
		before.Objects = append(before.Objects, level.Object{ID: fmt.Sprint("post", i), Box: physics.Vec3{X: 1, Y: 1, Z: 1}})
	}
	after := *before
	after.Objects, after.Script = slices.Delete(slices.Clone(before.Objects), 7, 8), level.Script{Name: "a.lua", Source: "answer = 42"}
	after.Objects[4000].Mass = 3
	patch := level.Diff(before, &after, level.Origins(before, &after))
	if len(patch) > 100 || bytes.Contains(patch, []byte("answer")) {
		t.Errorf("the patch is %q", patch)
	}
	if _, err := (&level.Level{}).Patched(patch); err == nil {
		t.Error("it fitted another level")
	}
}
