package headless

import (
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// apply edits a copy of the court as it is now, and waits until its rooms run that.
func (g *trial) apply(edit func(*level.Level)) *level.Level {
	g.t.Helper()
	l, err := level.Decode(g.rooms[0].Site().Current().Level().Encode())
	if err != nil {
		g.t.Fatal(err)
	}
	edit(l)
	if err := g.Apply(g.t.Context(), l); err != nil {
		g.t.Fatal(err)
	}
	hash := level.Hash(l.Encode())
	g.until("the rooms to follow", func() bool { return g.rooms[0].Runs() == hash && g.rooms[1].Runs() == hash })
	return l
}

func objectIn(l *level.Level, id string) *level.Object {
	return &l.Objects[slices.IndexFunc(l.Objects, func(o level.Object) bool { return o.ID == id })]
}

// predict replaces a player's client with one that predicts, on the level as it is now.
func (g *trial) predict(name string) *player {
	g.t.Helper()
	p := &player{Client: netcode.NewClient(netcode.Config{Predict: true})}
	g.players[name] = p
	if err := p.LoadLevel(g.Fetch(g.rooms[0].Runs())); err != nil {
		g.t.Fatal(err)
	}
	if err := g.Connect(g.t.Context(), name, p.Client); err != nil {
		g.t.Fatal(err)
	}
	return p
}

func TestAnApplyReachesRidersWithNoDownloadAndNoJolt(t *testing.T) {
	g := play(t, Config{Region: court(t), CommitDelay: 0.3, Link: Link{Delay: 40 * time.Millisecond}})
	g.join("driver", 1.5, 0)
	g.run(20)
	g.interact(g.players["driver"])
	driver := g.predict("driver")
	g.run(30)
	driver.Steer(1, 0.4)
	g.run(180)

	want := g.apply(func(l *level.Level) {
		objectIn(l, "cart").Label, objectIn(l, "cart").Vehicle.EyeHeight = "red cart", 2
		objectIn(l, "floor").Look.Material = "grass"
		l.Objects = slices.DeleteFunc(l.Objects, func(o level.Object) bool { return o.ID == "ramp" })
		slices.Reverse(l.Objects)
		objectIn(l, "lift").Path.Seconds = 2
	})
	for range 150 {
		if g.run(1); driver.Stats().Correction > 0.01 || g.motion(homeCart).Velocity.Length() < 3.5 {
			t.Fatalf("the driver was corrected by %v m, at %v m/s", driver.Stats().Correction, g.motion(homeCart).Velocity.Length())
		}
	}
	view := driver.View(g.Now())
	if view.Release != level.Hash(want.Encode()) || view.Thing(view.Self.Vehicle).Name != "red cart" || len(driver.entered) != 1 || driver.closed != nil || driver.Stats().Desyncs > 0 {
		t.Errorf("the driver sees %s in %+v, entered %v and was told %+v", view.Release, view.Thing(view.Self.Vehicle), driver.entered, driver.closed)
	}
}

func TestALateJoinerPredictsOnAPlatformThatAnEditBrought(t *testing.T) {
	g := play(t, Config{Region: court(t), Link: Link{Delay: 40 * time.Millisecond}})
	g.apply(func(l *level.Level) {
		ferry := *objectIn(l, "lift")
		ferry.ID, ferry.Pose.Position, ferry.Path = "ferry", physics.Vec3{X: 20, Y: -0.05, Z: 20}, &level.Path{To: physics.Vec3{X: 20, Y: -0.05, Z: -20}, Seconds: 200}
		l.Objects = slices.Insert(l.Objects, 0, ferry)
	})
	if err := g.Add(t.Context(), Traveler{Name: "late", At: &level.Spawn{Position: physics.Vec3{X: 20, Y: 0.1, Z: 20}}}); err != nil {
		t.Fatal(err)
	}
	p := g.predict("late")
	g.run(90)
	for range 60 {
		g.run(1)
		if view := p.View(g.Now()); p.Stats().Correction > 0.001 || view.Self.Support == 0 || view.Thing(view.Self.Support).Object.ID != "ferry" {
			t.Fatalf("corrected by %v m, on %+v", p.Stats().Correction, view.Self.State)
		}
	}
}

func TestACartIsTunedInWhicheverRoomItIsAndIsNotDoubled(t *testing.T) {
	g := play(t, Config{Region: court(t), CommitDelay: 0.2})
	driver, _ := g.party()
	g.driveToTheArch(driver)
	driver.Press(sim.Interact)
	g.run(3)
	g.apply(func(l *level.Level) { objectIn(l, "cart").Vehicle.Speed, l.Doorways[0].Label = 7, "Onward" })
	driver.Steer(0, 0)
	g.run(60)
	if g.roomsWith(homeCart)[0] == "court:1" {
		g.interact(driver) // The edit ended the approach.
		g.run(60)
	}
	g.expectParty("court:2")

	g.apply(func(l *level.Level) { objectIn(l, "cart").Vehicle.Speed = 9 })
	for _, when := range []string{"before", "after"} {
		g.run(2)
		g.expectParty("court:2")
		if state, cart := g.thing(homeCart); state.Objects.Get(cart).Definition.Vehicle.Speed != 9 {
			t.Errorf("%s a crash the cart has %+v", when, state.Objects.Get(cart).Definition.Vehicle)
		}
		g.audit()
		g.crash(0)
		g.crash(1)
	}
}

func TestADoorwayCanBeAddedAndRemovedUnderAWalker(t *testing.T) {
	g := play(t, Config{Region: court(t, walkThrough)})
	p := g.join("walker", 8, 10)
	gate := level.Doorway{ID: "gate", Position: physics.Vec3{X: 8, Z: 7}, Width: 4, Height: 3, WalkThrough: true, Window: true, To: level.Route{World: "court", Doorway: "arch"}}
	p.Steer(0.1, 0)
	g.apply(func(l *level.Level) { l.Doorways = append(l.Doorways, gate) })
	g.run(30)
	g.apply(func(l *level.Level) { l.Doorways = l.Doorways[:1] })
	g.run(30)
	g.apply(func(l *level.Level) { l.Doorways = slices.Insert(l.Doorways, 0, gate) })
	p.Steer(1, 0)
	g.until("the crossing", func() bool { return slices.Equal(g.roomsWith(keyOf("walker")), []string{"court:2"}) })
	g.audit()
}

func TestANewFleetVehicleStartsInOneRoom(t *testing.T) {
	const key = "ferry@route:test:court:fleet"
	g := play(t, Config{Region: court(t)})
	add := func(l *level.Level) {
		ferry := *objectIn(l, "cart")
		ferry.ID, ferry.Fleet, ferry.Pose.Position.X = "ferry", true, 20
		l.Objects = append(l.Objects, ferry)
	}
	for _, step := range []struct {
		edit func(*level.Level)
		want int
	}{{add, 1}, {func(l *level.Level) { l.Objects = l.Objects[:len(l.Objects)-1] }, 0}, {add, 1}} {
		g.apply(step.edit)
		if g.run(5); len(g.roomsWith(key)) != step.want {
			t.Fatalf("it is in %v, and should be in %d", g.roomsWith(key), step.want)
		}
	}
	g.audit()
}

func TestCratersOutlastAnEditOfTheTerrain(t *testing.T) {
	meadow := func(l *level.Level) {
		l.Terrain = &level.Terrain{SamplesX: 129, SamplesZ: 129, Cell: 1, Friction: 0.6}
	}
	g := play(t, Config{Region: court(t, func(w *assets.RegionWorld) { meadow(w.Level) })})
	g.join("walker", 5, 5)
	p := g.predict("walker")
	dig := func(x float32) {
		if err := g.Reshape(level.Brush{Kind: level.Crater, X: x, Z: 40, Radius: 1, Amount: 1}); err != nil {
			t.Fatal(err)
		}
		g.run(3)
	}
	dig(40)
	g.apply(func(l *level.Level) { l.Terrain = nil })
	g.apply(meadow)
	g.apply(func(l *level.Level) {
		l.Terrain.Brushes = []level.Brush{{Kind: level.Raise, X: -40, Z: 40, Radius: 5, Amount: 2}}
	})
	dig(50)
	for _, when := range []string{"before", "after"} {
		for x, want := range map[float32]float32{40: -1, 50: -1, -40: 2} {
			served, _ := g.rooms[0].State().Ground().Terrain().Height(x, 40)
			if seen, _ := p.View(g.Now()).Ground.Terrain().Height(x, 40); served != want || seen != want {
				t.Errorf("%s a crash, the ground at %v is %v, and is seen at %v", when, x, served, seen)
			}
		}
		g.crash(0)
	}
}

func TestAnEditedScriptKeepsItsStateAndDoesNotSpawnAgain(t *testing.T) {
	g := play(t, Config{Region: court(t)})
	p := g.join("walker", 5, 5)
	for _, word := range []string{"first", "second"} {
		g.apply(func(l *level.Level) {
			l.Script = level.Script{Name: "a.lua", Source: `
				local told = false
				function on.spawn() state.spawns = (state.spawns or 0) + 1 end
				function on.tick()
					if not told then told = true; state.loads = (state.loads or 0) + 1; show.notice("` + word + ` " .. state.spawns .. " " .. state.loads) end
				end`}
		})
		g.run(10)
	}
	if !slices.Equal(p.notices, []string{"first 1 1", "second 1 2"}) {
		t.Errorf("the player was told %q", p.notices)
	}
}
