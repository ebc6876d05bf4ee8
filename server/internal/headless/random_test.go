package headless

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestRecklessPlayKeepsEverythingInsideTheWalls(t *testing.T) {
	region, err := assets.RegionOfWorlds([]string{"testdata/playground.json"})
	if err != nil {
		t.Fatal(err)
	}
	starts := []physics.Vec3{{X: 1.5}, {X: -1.5}, {X: 5.3, Z: 3}, {X: 9, Z: 3}, {X: -4, Z: 6}, {X: 3, Z: 12}}
	for seed := range uint64(20) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g, random := play(t, Config{Region: region, CommitDelay: 0.1, KeepAbsent: true}), rand.New(rand.NewPCG(seed, 0))
			inputs := make([]sim.Input, len(starts))
			for i, at := range starts {
				if err := g.Add(t.Context(), Traveler{Name: fmt.Sprint(i), At: &level.Spawn{Position: at}}); err != nil {
					t.Fatal(err)
				}
				inputs[i].Buttons = sim.Interact
			}
			for tick := range 3000 {
				for i := range inputs {
					if state, e := g.Find(fmt.Sprint(i)); state != nil {
						state.SetInput(e, inputs[i])
					}
					inputs[i] = nextInput(inputs[i], random)
				}
				g.run(1)
				if g.expectInsideTheWalls(); tick%1000 == 999 {
					g.crash(random.IntN(2))
				}
			}
			g.run(60)
			// Each room authors ten things that are saved.
			if report := g.audit(); report.Travelers != len(starts) || report.Vehicles+report.Items+report.Objects != 2*10 {
				t.Errorf("got %+v", report)
			}
		})
	}
}

func nextInput(in sim.Input, random *rand.Rand) sim.Input {
	in.Buttons = 0
	switch n := random.IntN(600); {
	case n < 12:
		axes := []float32{1, 1, 0, 0.3, -1}
		in = sim.Input{Forward: axes[random.IntN(5)], Right: axes[random.IntN(5)], Handbrake: n == 0, Looking: true}
		in.Gaze.Yaw = 7 * random.Float32()
	case n < 15:
		in.Buttons = sim.Interact
	case n < 16:
		in.Buttons = sim.Jump
	}
	return in
}

func (g *trial) expectInsideTheWalls() {
	g.t.Helper()
	for name, state := range g.Rooms() {
		state.EachResident(func(e ecs.Entity, id *sim.Identity) {
			m := state.Motions.Get(e)
			if m == nil || state.Seats.Has(e) {
				return
			}
			floor := float32(-3)
			if m.Position.X < 9 {
				floor = 0
			}
			if p := m.Position; !(max(p.X, -p.X, p.Z, -p.Z) < 20 && p.Y > floor-0.3) {
				g.t.Fatalf("on tick %d, %s is at %v in %s", g.tick, id.Key, p, name)
			}
		})
	}
}
