package sim_test

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
)

// driveAtAKerb ends once the driver has been thrown, or the cart has had time to get there.
func driveAtAKerb(t *testing.T, speed, kerb float32) (*room, ecs.Entity) {
	t.Helper()
	r := newRoom(t, floor(), box("kerb", vec(20, 0.7, 0.3), vec(0, 0.35, kerb)), cart(func(o *level.Object) {
		o.Vehicle.Speed, o.Vehicle.Acceleration = speed, 6
	}))
	driver := r.board("driver")
	for tick := 0; tick < 400 && r.Seats.Has(driver); tick++ {
		r.hold(driver, sim.Input{Forward: 1}, 1)
	}
	return r, driver
}

func TestAHardCrashThrowsARiderWhoGetsUpAgain(t *testing.T) {
	// Wherever in a tick the cart meets it.
	for step := range 6 {
		kerb := -16 - float32(step)*0.025
		r, driver := driveAtAKerb(t, 9, kerb)
		if !r.Stances.Get(driver).IsLimp() {
			t.Fatalf("with the kerb at %v, the driver was not thrown", kerb)
		}
		ticks := 0
		for ; r.Stances.Get(driver).Down > 0 && ticks < 600; ticks++ {
			r.hold(driver, sim.Input{Right: 1, Buttons: sim.Jump | sim.Interact}, 1)
		}
		at := r.motion(driver).Position
		if ticks < 80 || ticks > 180 || at.Z > kerb-1 || r.Seats.Has(driver) {
			t.Errorf("they were down for %d ticks, and are at %v", ticks, at)
		}
		near(t, "their way sideways while down", at.X, 0, 0.3)
		r.hold(driver, sim.Input{Right: 1}, 30)
		near(t, "their way sideways afterwards", r.motion(driver).Position.X, at.X+2, 0.3)
	}
}

func TestABumpOrAGamesStopThrowsNobody(t *testing.T) {
	if r, driver := driveAtAKerb(t, 5, -16); !r.Seats.Has(driver) {
		t.Error("the driver was thrown at 5 m/s")
	}
	r, driver := driveAtAKerb(t, 20, -190)
	if err := r.SetVelocity(r.object("cart"), vec(0, 0, 0)); err != nil {
		t.Fatal(err)
	}
	if r.run(10); !r.Seats.Has(driver) {
		t.Error("the driver was thrown when a game stopped the cart")
	}
}
