package headless

import (
	"fmt"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// throughTheArch returns what a player sees beyond it, or nil if it is drawn closed.
func (r *road) throughTheArch(p *player) *netcode.Scene {
	for _, opening := range p.View(r.Now()).Openings {
		if opening.Live && opening.Near.ID == "arch" {
			return opening.Beyond
		}
	}
	return nil
}

// expectAsThere checks that a window shows each of the plateau's travelers and bodies where it rests.
func (r *road) expectAsThere(p *player, count int) {
	r.t.Helper()
	scene := r.throughTheArch(p)
	if scene == nil || len(scene.Things) != count || p.closed != nil {
		r.t.Fatalf("the window shows %+v, want %d things; closed: %v", scene, count, p.closed)
	}
	for _, thing := range scene.Things {
		if at := r.motion(thing.Key).Position; thing.Name != "lift" && thing.Pose.Position.Sub(at).Length() > 0.005 {
			r.t.Errorf("%s is at %v, and is shown at %v", thing.Key, at, thing.Pose.Position)
		}
	}
}

func TestAWindowShowsAFullRoomLiveAndReservesNothing(t *testing.T) {
	r := openRoad(t, Config{Link: phone}, func(_, far *assets.RegionWorld) { far.PlayerCap = 1 })
	looker, walker := r.enter("looker", 0, 0, -50), r.enter("walker", 3, 0, 0)
	walker.Visit(plateau)
	r.await("the only place to be taken", func() bool { return len(walker.entered) == 2 })
	walker.Steer(1, 0)
	r.run(physics.TickRate)

	pace := r.watch(map[string]float32{keyOf("walker"): 4})
	if r.run(5 * physics.TickRate); pace.worst > 0.25 || len(pace.last) != 2 {
		t.Errorf("%d see the walker; %s", len(pace.last), pace.where)
	}
	walker.Steer(0, 0)
	r.frame = nil
	r.run(physics.TickRate)
	r.expectAsThere(looker, 2)
	walker.Visit("route:test:plateau:2")
	r.run(physics.TickRate)
	if r.expectAsThere(looker, 1); !r.rooms[2].Idle() || !r.rooms[2].Watched() {
		t.Error("the plateau holds a place, or is not watched")
	}
}

func TestLookingNeedsNearnessAndAccess(t *testing.T) {
	for name, c := range map[string]struct {
		z      float32
		change func(near, far *assets.RegionWorld)
	}{
		"too far":        {40, nearArch},
		"locked doorway": {-55, refusals["locked doorway"].change},
		"locked world":   {-55, refusals["locked world"].change},
	} {
		r := openRoad(t, Config{}, c.change)
		looker := r.enter("looker", 5, 0, c.z)
		if r.run(60); len(looker.View(r.Now()).Openings) > 0 || r.rooms[2].Watched() {
			t.Errorf("%s: they can look", name)
		}
	}
}

func TestAStageIsReleasedOnWalkingAway(t *testing.T) {
	r := openRoad(t, Config{Link: distant})
	looker := r.enter("looker", 5, 0, -25)
	r.await("the window", func() bool { return r.throughTheArch(looker) != nil })
	looker.Steer(-1, 0)
	r.await("the stage to go", func() bool { return len(looker.View(r.Now()).Openings) == 0 })
	r.await("the watch to end", func() bool { return !r.rooms[2].Watched() })
}

func TestADoorwayThatIsNoWindowIsStagedAndOpensOnlyToThoseWhoPass(t *testing.T) {
	r := openRoad(t, Config{}, func(near, _ *assets.RegionWorld) { near.Level.Doorways[0].Window = false })
	walker := r.enter("walker", 0, 0, -55)
	if openings := walker.View(r.Now()).Openings; len(openings) != 1 || openings[0].Live || openings[0].Beyond.Level == nil || r.rooms[2].Watched() {
		t.Fatalf("standing by it, they have %+v", openings)
	}
	walker.Steer(1, 0)
	if r.run(30); r.throughTheArch(walker) == nil {
		t.Error("it is closed as they walk in")
	}
}

func TestSeveralWindowsShowTheirOwnRoomsAndTheNearestFourWin(t *testing.T) {
	r := openRoad(t, Config{}, func(near, far *assets.RegionWorld) {
		far.Instances = 6
		for i := 2; i <= 6; i++ {
			d := near.Level.Doorways[0]
			d.ID, d.Position.X, d.To.Instance = fmt.Sprint("arch", i), 5*float32(i-1), i
			near.Level.Doorways = append(near.Level.Doorways, d)
		}
	})
	var shown []string
	for _, opening := range r.enter("looker", 22, 0, -55).View(r.Now()).Openings {
		if opening.Live && len(opening.Beyond.Things) == 1 && opening.Beyond.Things[0].Key == "lift#"+opening.Beyond.Room {
			shown = append(shown, opening.Beyond.Room[len("route:test:"):])
		}
	}
	if want := []string{"plateau:3", "plateau:4", "plateau:5", "plateau:6"}; !slices.Equal(shown, want) {
		t.Errorf("the windows show %v, want %v", shown, want)
	}
}

func TestAWindowOntoManyThingsShowsTheNearestAndWhateverMoves(t *testing.T) {
	r := openRoad(t, Config{Link: phone}, func(_, far *assets.RegionWorld) {
		for i := range 400 {
			pose := physics.Pose{Position: physics.Vec3{X: 20 + float32(i%20), Y: 7.25, Z: float32(i/20 - 8)}, Rotation: physics.IdentityQuat()}
			far.Level.Objects = append(far.Level.Objects, level.Object{ID: fmt.Sprint("crate", i), Box: physics.Vec3{X: 0.5, Y: 0.5, Z: 0.5}, Pose: pose, Mass: 5, Friction: 0.6})
		}
	})
	looker := r.enter("looker", 0, 0, -50)
	r.run(6 * physics.TickRate)
	r.expectAsThere(looker, 96)
	for _, key := range []string{"lift#" + plateau, "crate0@" + plateau} {
		if r.sight(looker.View(r.Now()), key) == nil {
			t.Errorf("%s is not shown", key)
		}
	}
}

func TestAWindowRecoversFromLostMessagesAndARestart(t *testing.T) {
	r := openRoad(t, Config{KeepAbsent: true})
	looker, stayer := r.enter("looker", 0, 0, -50), r.enter("stayer", 3, 0, 0)
	stayer.Visit(plateau)
	r.run(2)
	for range 2 * physics.TickRate {
		r.tickWithholding()
	}
	if r.throughTheArch(looker) != nil {
		t.Error("a window with no news is still open")
	}
	r.run(2 * physics.TickRate)
	r.expectAsThere(looker, 2)
	r.crash(2)
	r.run(2 * physics.TickRate)
	r.expectAsThere(looker, 2)
}
