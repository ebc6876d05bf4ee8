package sim_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

func (r *room) replacement(l *level.Level, away ...string) *room {
	r.t.Helper()
	next := emptyRoom(r.t, r.name, l, r.Tick)
	if err := next.Populate(r.checkpoint(), away); err != nil {
		r.t.Fatal(err)
	}
	return next
}

func sorted(saved []sim.Saved) (records [][]byte) {
	for _, thing := range saved {
		records = append(records, thing.Record)
	}
	slices.SortFunc(records, bytes.Compare)
	return records
}

func TestACheckpointRestoresExactlyAndPlaysOn(t *testing.T) {
	r, driver := loaded(t)
	r.hold(driver, sim.Input{Forward: 1, Right: 0.5}, 150)
	restored := r.replacement(r.blueprint.Level)
	if !slices.EqualFunc(sorted(r.checkpoint()), sorted(restored.checkpoint()), bytes.Equal) {
		t.Fatal("the restored records differ")
	}

	// Contacts start cold, so from here the two only agree closely.
	r.run(30)
	restored.run(30)
	for _, key := range []string{"cart@a", "driver", "passenger", "standing", "high@a"} {
		nearPoint(t, key, restored.motion(restored.ByKey(key)).Position, r.motion(r.ByKey(key)).Position, 0.01)
	}
}

func TestGuestsAreNotSavedAndThingsAwayAreNotAuthoredAgain(t *testing.T) {
	r := newRoom(t, floor(), cart(), crate("crate", vec(5, 0.25, 0)))
	r.HoldAsGuest(r.add("guest", vec(3, 0, 0)))
	r.Hold(r.add("busy", vec(-3, 0, 0)))
	r.Remove([]ecs.Entity{r.object("cart")})

	restored := r.replacement(r.blueprint.Level, "cart@a")
	for key, want := range map[string]bool{"guest": false, "busy": true, "cart@a": false, "crate@a": true} {
		if got := !restored.ByKey(key).IsZero(); got != want {
			t.Errorf("%s is present: %v", key, got)
		}
	}
}

func TestAnEditedLevelKeepsTravelersAndWhatItDidNotTouch(t *testing.T) {
	r, driver := loaded(t)
	r.Identities.Get(r.object("lantern")).Version = 1
	r.hold(driver, sim.Input{Forward: 1}, 120)
	faster := cart(func(o *level.Object) { o.Vehicle.Speed = 9 })

	restored := r.replacement(&level.Level{Objects: []level.Object{floor(), faster, crate("low", vec(0.4, 0.96, 1.1)), crate("new", vec(9, 1, 9))}})
	nearPoint(t, "the edited cart", restored.motion(restored.object("cart")).Position, faster.Pose.Position, 0)
	nearPoint(t, "the untouched crate", restored.motion(restored.object("low")).Position, r.motion(r.object("low")).Position, 0)
	driver = restored.ByKey("driver")
	if restored.Seats.Has(driver) || len(restored.AppendBelongings(nil, driver)) != 1 || !restored.object("high").IsZero() || restored.object("new").IsZero() {
		t.Error("the driver must be on foot with the lantern, the removed crate gone and the new one there")
	}
}

func TestARecordFromALaterVersionIsRead(t *testing.T) {
	r := newRoom(t, floor())
	record := sim.NewTraveler("a", "Wren", vec(1, 0, 2), 0)
	for _, component := range []string{"hunger", "gaze"} {
		record = wire.AppendUint(wire.AppendBytes(record, component), 1)
		record = wire.AppendBytes(append(wire.AppendBytes(record, "unheard-of"), 99), "value")
	}
	island, _, err := r.Land([][]byte{record}, sim.Entry{})
	if err != nil || r.Travelers.Get(island[0]).Name != "Wren" {
		t.Errorf("got %v", err)
	}
}

func TestGoldenHashOfAJourney(t *testing.T) {
	r, driver := loaded(t)
	r.hold(r.ByKey("bystander"), sim.Input{Forward: 0.7, Right: -0.2, Buttons: sim.Jump, Gaze: sim.Gaze{Yaw: 2.5}, Looking: true}, 40)
	r.hold(driver, sim.Input{Forward: 0.9, Right: -0.4}, 200)
	island := r.Island(r.object("cart"))
	records := r.records(island)
	r.Remove(island)
	if _, _, err := r.Land(records, sim.Entry{Way: sim.ByDoorway, Doorway: "arch"}); err != nil {
		t.Fatal(err)
	}
	r.press(r.ByKey("passenger"), sim.Jump)
	r.run(200)
	// This changes with any change to the simulation, and must be the same on every target.
	if got, want := fmt.Sprintf("%016x", r.Hash()), "a05e434a5778938c"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(sim.NewTraveler("a", "Wren", vec(1, 0, 2), 0))
	object := cart()
	blueprint, _ := sim.NewBlueprint(&level.Level{Objects: []level.Object{object}})
	seed := sim.NewState(blueprint, "a", 0)
	if err := seed.Populate(nil, nil); err != nil {
		f.Fatal(err)
	}
	f.Add(seed.AppendRecord(nil, seed.ByKey("cart@a")))
	f.Fuzz(func(t *testing.T, record []byte) {
		replica := sim.NewEntities()
		if _, err := replica.Describe(1, record); (err == nil) != (replica.World.Len() == 1) {
			t.Errorf("%d entities after the error %v", replica.World.Len(), err)
		}
	})
}

func TestAnObjectMayBecomeSceneryWhileACopyOfItExists(t *testing.T) {
	r := newRoom(t, floor(), crate("stayed", vec(3, 0.25, 0)), crate("travelled", vec(6, 0.25, 0)))
	r.Identities.Get(r.object("travelled")).Version = 2
	size := vec(1, 1, 1)
	restored := r.replacement(&level.Level{Objects: []level.Object{floor(), box("stayed", size, vec(3, 0, 9)), box("travelled", size, vec(6, 0, 9))}})
	if n := len(restored.checkpoint()); n != 1 || restored.ByKey("travelled@a").IsZero() {
		t.Errorf("%d things are left, and want only the one that has a row", n)
	}
}

func TestTheMostExtremeBodyCannotSpoilTheCheckpoint(t *testing.T) {
	rod := crate("rod", vec(0, 5, 0))
	rod.Box, rod.Pose.Rotation = vec(physics.MaxDynamicSize, 0.001, 0.001), physics.QuatFromEuler(vec(0.3, 0.3, 0.3))
	r := newRoom(t, floor(), rod)
	r.run(120)
	if restored := r.replacement(r.blueprint.Level); restored.object("rod").IsZero() {
		t.Error("the rod is lost")
	}
}
