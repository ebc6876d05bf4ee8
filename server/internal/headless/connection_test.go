package headless

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

var phone = Link{Delay: 75 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}

func (g *trial) joinPredicting(name string, x, z float32) *player {
	g.t.Helper()
	p := &player{Client: netcode.NewClient(netcode.Config{Predict: true})}
	g.players[name] = p
	if err := p.LoadLevel(g.config.Region.Worlds[0].Level.Encode()); err != nil {
		g.t.Fatal(err)
	}
	if err := g.Add(g.t.Context(), Traveler{Name: name, At: &level.Spawn{Position: physics.Vec3{X: x, Z: z}}, Client: p.Client}); err != nil {
		g.t.Fatal(err)
	}
	g.run(physics.TickRate)
	return p
}

func TestPredictionGoesOnAfterACrossingOnABadLink(t *testing.T) {
	for seed := range uint64(8) {
		link := phone
		link.Seed = seed
		g := play(t, Config{Region: court(t, func(w *assets.RegionWorld) { w.Level.Doorways[0].WalkThrough = seed%2 == 0 }), Link: link, CommitDelay: 0.4})
		driver := g.joinPredicting("driver", 1.5, 0)
		driver.Press(sim.Interact)
		g.run(physics.TickRate)
		if g.driveToTheArch(driver); seed%2 == 1 {
			driver.Press(sim.Interact)
		}
		g.until("the crossing", func() bool { return len(driver.entered) == 2 })
		driver.Steer(1, 0.15) // Clear of the lift.
		g.run(physics.TickRate)

		var worst float32
		for range 3 * physics.TickRate {
			g.run(1)
			worst = max(worst, driver.Stats().Correction)
		}
		stats, view, cart := driver.Stats(), driver.View(g.Now()), g.motion(homeCart)
		if stats.Predicted < 2 || stats.Desyncs > 0 || worst > 0.02 || driver.closed != nil {
			t.Errorf("seed %d: corrections of up to %v m, with %+v, closed: %v", seed, worst, stats, driver.closed)
		}
		drawn := view.Thing(view.Self.Vehicle).Pose
		if ahead := drawn.Position.Sub(cart.Position).Dot(cart.Velocity) / cart.Velocity.LengthSquared(); ahead < 0.07 || ahead > 0.25 {
			t.Errorf("seed %d: the cart is drawn %v s ahead of the server's", seed, ahead)
		}
		if askew := physics.WrapAngle(view.Gaze.Yaw - drawn.Rotation.Yaw()); max(askew, -askew) > 0.05 {
			t.Errorf("seed %d: the driver looks %v off the cart's heading", seed, askew)
		}
	}
}
