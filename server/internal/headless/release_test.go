package headless

import (
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

func TestATravelerIsNotLeftInsideWhatANewReleaseBuildsOnThem(t *testing.T) {
	hill := &level.Terrain{SamplesX: 3, SamplesZ: 3, Cell: 32, Friction: 0.6, Heights: []float32{0, 0, 0, 0, 0, 0, 0, 0, 20}}
	tower := level.Object{ID: "tower", Box: physics.Vec3{X: 8, Y: 20, Z: 8}, Pose: physics.Pose{Position: physics.Vec3{X: 20, Y: 9, Z: 20}, Rotation: physics.IdentityQuat()}}
	for name, change := range map[string]func(*assets.RegionWorld){
		"a tower": func(w *assets.RegionWorld) { w.Level.Objects = append(w.Level.Objects, tower) },
		"a hill":  func(w *assets.RegionWorld) { w.Level.Terrain = hill },
	} {
		t.Run(name, func(t *testing.T) {
			store := inMemory(t)
			g := play(t, Config{Region: court(t), Journal: store})
			g.join("ada", 20, 20)
			g.run(10)
			if err := g.Save(t.Context()); err != nil {
				t.Fatal(err)
			}
			g = play(t, Config{Region: court(t, change), Journal: store})
			g.run(60)
			state, e := g.Find("ada")
			if at := state.Motions.Get(e).Position; at.Sub(physics.Vec3{X: 20, Z: 20}).Length() < 4 {
				t.Errorf("ada is still at %v", at)
			}
		})
	}
}
