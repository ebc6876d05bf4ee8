package headless

import (
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestAPickupThatHadToWaitNeedsItsItemStillInReach(t *testing.T) {
	withKey := func(w *assets.RegionWorld) {
		pose := physics.Pose{Position: physics.Vec3{X: -1.5, Y: 0.5, Z: 1.7}, Rotation: physics.IdentityQuat()}
		w.Level.Objects = append(w.Level.Objects, level.Object{ID: "key", Pose: pose, Item: &level.Item{Slot: "key"}})
	}
	for name, c := range map[string]struct {
		meanwhile func(*player)
		items     int
	}{
		"staying":      {func(*player) {}, 2},
		"walking away": {func(p *player) { p.Steer(1, 0) }, 1},
	} {
		g := play(t, Config{Region: court(t, withKey), CommitDelay: 1})
		p := g.join("a", -1.5, 0)
		g.interact(p)
		if g.run(6); p.View(g.Now()).Prompt.Action != sim.ActionTake {
			t.Fatalf("%s: the second item is not offered", name)
		}
		g.interact(p)
		c.meanwhile(p)
		g.run(130)
		if state, e := g.Find("a"); len(state.AppendBelongings(nil, e)) != c.items {
			t.Errorf("%s: got %d items, want %d", name, len(state.AppendBelongings(nil, e)), c.items)
		}
	}
}
