package bots

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/dialer"
	"github.com/wayfare/wayfare/server/internal/headless"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// crossingsOf plays one bot for a simulated minute, and returns its crossings and whether it ends as a driver.
func crossingsOf(t *testing.T, layout *assets.Region, config Config) (crossings int, driving bool) {
	store, releases := must(journal.OpenMemory(t.Context())), must(atlas.New(layout))
	defer store.Close() //nolint:errcheck // It is in memory.
	region := must(headless.Start(t.Context(), headless.Config{Region: layout, Journal: store, CommitDelay: 0.4}))
	b := newBot(1, config, nil, dialer.NewRegion(nil, ""), time.Time{})
	err := region.Add(t.Context(), headless.Traveler{Name: "bot", Client: b.client})
	for tick := 0; tick < 60*physics.TickRate && err == nil; tick++ {
		for _, event := range b.client.Events() {
			switch e := event.(type) {
			case netcode.LevelWanted:
				if err := b.client.LoadLevel(releases.Release(e.Release)); err != nil {
					t.Fatal(err)
				}
			case netcode.Entered:
				b.enter(e, region.Now())
			}
		}
		b.frame(region.Now())
		err = region.Tick(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.crossings, b.driving
}

func TestBotsKeepCrossing(t *testing.T) {
	court := func() *assets.Region { return must(assets.RegionOfWorlds([]string{"../../../examples/court.json"})) }
	byE := court()
	byE.Worlds[0].Level.Doorways[0].WalkThrough = false
	for name, layout := range map[string]*assets.Region{"built in": must(assets.DefaultRegion()), "court": court(), "by E": byE} {
		for drive, least := range map[bool]int{false: 15, true: 3} {
			crossings, driving := crossingsOf(t, layout, Config{Cross: true, Drive: drive})
			if crossings < least || driving != drive {
				t.Errorf("%s, driving %v: %d crossings, and driving at the end: %v", name, drive, crossings, driving)
			}
		}
	}
}

func TestAFrameIsStillOnlyIfAMovingViewStops(t *testing.T) {
	var s stillness
	at := func(x, speed float32) *netcode.View {
		return &netcode.View{Self: &netcode.Thing{State: netcode.State{Pose: physics.Pose{Position: physics.Vec3{X: x}}, Velocity: physics.Vec3{X: speed}}}}
	}
	frozenAcross := at(52, 4)
	frozenAcross.Passed, frozenAcross.Shift = true, physics.Pose{Position: physics.Vec3{X: 50}, Rotation: physics.IdentityQuat()}
	for i, view := range []*netcode.View{at(0, 0), at(0, 0), at(1, 4), at(2, 4), at(2, 4), frozenAcross, {}, at(53, 0), at(53, 0)} {
		s.note(view, time.Duration(i+1)*frameLength)
	}
	if s.frames != 5 || s.still != 3 {
		t.Errorf("%d of %d frames were still, want 3 of 5", s.still, s.frames)
	}
}
