package sim_test

import (
	"math"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

func TestACheckpointThatNoRoomCouldHaveWrittenIsRefused(t *testing.T) {
	r := newRoom(t, floor())
	err := emptyRoom(t, "a", r.blueprint.Level, 0).Populate([]sim.Saved{{Record: sim.NewTraveler("a", "Wren", vec(math.MaxFloat32, 0, 0), 0)}}, nil)
	if err == nil || !strings.Contains(err.Error(), "the motion of a is out of range") {
		t.Errorf("got %v", err)
	}
}

func TestARecordOfAnObjectThatThePhysicsWouldPanicAtIsRefused(t *testing.T) {
	r := newRoom(t, floor())
	for want, spoil := range map[string]func(*level.Object){
		"size":       func(o *level.Object) { o.Box.X = 2e6 },
		"the size":   func(o *level.Object) { o.Box.X = 2e3 },
		"mass":       func(o *level.Object) { o.Mass = 1e20 },
		"no springs": func(o *level.Object) { o.Vehicle.Travel = 0 },
		"grip":       func(o *level.Object) { o.Vehicle.Grip = -1 },
		"limit":      func(o *level.Object) { o.Joint = &level.Joint{Least: -9} },
	} {
		object := cart(spoil)
		source := newRoom(t, floor(), cart())
		source.Objects.Get(source.object("cart")).Encoded = string(object.Encode())
		if _, _, err := r.Land(source.records(source.Island(source.object("cart"))), sim.Entry{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzCheckpoint restores records, plays on, and restores what that leaves.
func FuzzCheckpoint(f *testing.F) {
	blueprint, err := sim.NewBlueprint(&level.Level{Objects: []level.Object{floor(), cart(), lantern("lantern", vec(5, 1, 5)), crate("low", vec(0.4, 0.96, 1.1))}})
	if err != nil {
		f.Fatal(err)
	}
	seed := &room{State: sim.NewState(blueprint, "a", 0)}
	if err := seed.Populate([]sim.Saved{{Record: sim.NewTraveler("wren", "Wren", vec(1.3, 0, -0.5), 0)}}, nil); err != nil {
		f.Fatal(err)
	}
	for range 2 {
		var records []byte
		for _, thing := range seed.checkpoint() {
			records = wire.AppendBytes(records, thing.Record)
		}
		f.Add(records)
		seed.SetInput(seed.ByKey("wren"), sim.Input{Buttons: sim.Interact})
		seed.Step()
		seed.Give(seed.ByKey("lantern@a"), seed.ByKey("wren"))
	}
	f.Fuzz(func(t *testing.T, records []byte) {
		var saved []sim.Saved
		for in := wire.NewReader(records); in.Len() > 0; {
			saved = append(saved, sim.Saved{Record: in.Bytes()})
		}
		r := &room{State: sim.NewState(blueprint, "a", 0)}
		if r.Populate(saved, nil) != nil {
			return
		}
		r.Step()
		r.Step()
		if err := sim.NewState(blueprint, "a", 2).Populate(r.checkpoint(), nil); err != nil {
			t.Errorf("the room cannot be restored again: %v", err)
		}
	})
}

func FuzzStory(f *testing.F) {
	f.Add(sim.Story{}.WithDoor("gate", true).WithDoor("hatch", true).Append(nil))
	f.Fuzz(func(t *testing.T, record []byte) {
		story, err := sim.ReadStory(record)
		if err != nil {
			return
		}
		story = story.WithDoor("gate", true)
		if again, err := sim.ReadStory(story.Append(nil)); err != nil || again != story || !again.Open.Has("gate") {
			t.Errorf("%+v became %+v, %v", story, again, err)
		}
	})
}
