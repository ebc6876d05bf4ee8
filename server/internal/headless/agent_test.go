package headless

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
)

const trackCart = "cart@route:test:track:1"

func TestAnIntentRunsOutAndTheVehicleBrakes(t *testing.T) {
	for _, intent := range []agent.Intent{
		follow("straight", agent.Fast),
		{Do: agent.Steer, Forward: 1, Seconds: 1.5},
		{Do: agent.Steer, Forward: -1, Seconds: 1},
	} {
		f := onTheTrack(t)
		p := f.driver()
		p.do(intent)
		// What happens once must not prolong it.
		p.think = func() { p.do(agent.Intent{Do: agent.Turn}) }
		if intent.Seconds == 0 {
			intent.Seconds = agent.MaxSeconds
		}
		f.pass(intent.Seconds - 0.1)
		reason := p.seen.Braking
		f.pass(0.1)
		fastest := f.motion(trackCart).Velocity
		if fastest.Length() < 3.5*intent.Seconds || reason != "" {
			t.Fatalf("%+v reached %v, and brakes for %q", intent, fastest, reason)
		}
		// Coasting would take three times as long.
		for range int((fastest.Length()/7 + 0.6) * physics.TickRate) {
			if f.step(); f.motion(trackCart).Velocity.Dot(fastest.Normalized()) < -0.25 {
				t.Fatalf("after %+v the cart set off the other way", intent)
			}
		}
		stopped := f.motion(trackCart).Position
		if f.pass(3); f.motion(trackCart).Position.Sub(stopped).Length() > 0.03 || p.seen.Braking != agent.Expired {
			t.Errorf("after %+v the cart went from %v to %v, braking for %q", intent, stopped, f.motion(trackCart).Position, p.seen.Braking)
		}
	}
}

func TestAVehicleStaysParkedOnASlope(t *testing.T) {
	world, err := assets.LoadWorld("testdata/track.json")
	if err != nil {
		t.Fatal(err)
	}
	const grade = 0.3
	for i := range world.Terrain.SamplesX * world.Terrain.SamplesZ {
		world.Terrain.Heights = append(world.Terrain.Heights, grade*float32(i/world.Terrain.SamplesX-64-44))
	}
	world.Spawn.Position.Y, world.Objects[0].Pose.Rotation = 6*grade, physics.QuatFromEuler(physics.Vec3{X: -0.29})
	f := &field{trial: play(t, Config{Region: regionOf(world, 1)})}
	expectParked := func(when string) {
		f.pass(3)
		before := f.motion(trackCart).Position
		if f.pass(10); f.motion(trackCart).Position.Sub(before).Length() > 0.01 {
			t.Fatalf("%s, the cart rolled from %v to %v", when, before, f.motion(trackCart).Position)
		}
	}
	expectParked("with no driver")
	p := f.driver()
	expectParked("with no intent")
	p.do(follow("straight", agent.Fast))
	if f.pass(2); p.speed() < 6 {
		t.Fatalf("it only reached %v m/s", p.speed())
	}
	expectParked("after an intent")
	p.do(agent.Intent{Do: agent.Interact})
	if expectParked("once its driver had left"); p.seen.Vehicle != nil {
		t.Error("the driver is still seated")
	}
}

func TestAnAgentWalksTakesAndIsToldWhatIsNear(t *testing.T) {
	var posts []level.Object
	for i := range 40 {
		posts = append(posts, block(fmt.Sprint("post", i), physics.Vec3{X: -10 - float32(i), Y: 1, Z: 60}, physics.Vec3{X: 0.2, Y: 2, Z: 0.2}, 0))
	}
	f := onTheTrack(t, posts...)
	p := f.enter("walker")
	var names []string
	for _, thing := range p.seen.Near {
		names = append(names, thing.Kind+" "+thing.Name)
	}
	if len(names) != 18 || !slices.Equal(names[:3], []string{"vehicle cart", "item lantern", "scenery post0"}) || names[17] != "scenery post15" {
		t.Errorf("near are %q", names)
	}
	// The ground's edge is 14 m to the south.
	p.do(agent.Intent{Do: agent.Turn, Yaw: math.Pi})
	p.do(agent.Intent{Do: agent.Steer, Right: -1, Seconds: 1})
	if f.pass(1.6); math.Abs(float64(p.seen.Self.Position.X-4)) > 0.2 || p.seen.Intents != 2 || len(p.seen.Ground.Ahead) < 7 || len(p.seen.Ground.Ahead) > 8 {
		t.Fatalf("after a second to the left, facing south: %+v on %+v", p.seen, p.seen.Ground)
	}
	p.keep(agent.Intent{Do: agent.GoTo, At: &agent.Point{X: 10, Z: 55}})
	f.within(4, "arrival", func() bool {
		return p.seen.Braking == agent.Arrived && p.seen.Prompt == "take" && p.seen.Target == "lantern"
	})
	p.do(agent.Intent{Do: agent.Interact})
	f.pass(1)
	if lantern := p.seen.Near[0]; lantern.In != p.seen.Self.Key || p.seen.Resources["oil"] != 3 {
		t.Errorf("the lantern is %+v, and the resources %v", lantern, p.seen.Resources)
	}
}

func TestAnAgentVisitsAsAPlayerDoes(t *testing.T) {
	f := onTheTrack(t)
	p, passenger := f.driver(), f.enter("passenger")
	f.board(passenger, "cart")
	passenger.do(follow("straight", agent.Fast))
	p.do(agent.Intent{Do: agent.Visit, Room: "track:3"})
	f.pass(1)
	if notices := p.heard(agent.Notice); len(notices) != 1 || !strings.Contains(notices[0].Text, "no such room") {
		t.Errorf("got %+v", notices)
	}
	if passenger.seen.Braking != agent.Passenger || passenger.seen.Self.Seat != 2 || p.speed() > 0.1 {
		t.Errorf("the passenger has %+v", passenger.seen)
	}
	p.do(follow("straight", agent.Careful))
	p.do(agent.Intent{Do: agent.Visit, Room: "track:2"})
	f.within(2, "crossing", func() bool { return p.seen.Room == "track:2" && passenger.seen.Room == "track:2" })
	if entered := p.heard(agent.Entered); len(entered) != 2 || entered[1].Text != "track:2" || p.seen.Vehicle.Key != trackCart {
		t.Errorf("it entered %+v in %+v", entered, p.seen.Vehicle)
	}
	if p.seen.Progress != nil || p.seen.Braking != agent.Stopped {
		t.Errorf("the route of another room is still being followed: %+v", p.seen)
	}
	f.audit()
}

func TestASlowReaderGetsThePresentAndIsToldWhatItMissed(t *testing.T) {
	f := onTheTrack(t)
	p := f.enter("slow")
	const visits = 300
	for range visits {
		p.do(agent.Intent{Do: agent.Visit, Room: "nowhere"})
		f.run(1)
	}
	f.run(2 * agent.ObserveEvery)
	o, _ := p.Observe()
	if want := (agent.Missed{Observations: visits/agent.ObserveEvery + 1, Events: visits - 256}); o.Tick != f.tick || o.Missed != want || len(o.Events) != 256 {
		t.Errorf("on tick %d it got tick %d with %d events, and missed %+v; want %+v", f.tick, o.Tick, len(o.Events), o.Missed, want)
	}
	p.seen = o
	if f.pass(1); len(p.heard(agent.Notice)) > 0 {
		t.Error("events were told twice")
	}
}

func TestObservationsKeepTheirTicksOnABadLink(t *testing.T) {
	world, err := assets.LoadWorld("testdata/track.json")
	if err != nil {
		t.Fatal(err)
	}
	g := play(t, Config{Region: regionOf(world, 1), Link: Link{Loss: 0.3, Seed: 1}})
	a := g.NewAgent()
	if err := g.Add(t.Context(), Traveler{Name: "far", Client: a.Client()}); err != nil {
		t.Fatal(err)
	}
	var last, count uint64
	for range 10 * physics.TickRate {
		g.run(1)
		if o, ok := a.Observe(); ok {
			if o.Tick%agent.ObserveEvery != 0 || last != 0 && o.Tick != last+(1+o.Missed.Observations)*agent.ObserveEvery {
				t.Fatalf("after tick %d came %d, with %+v missed", last, o.Tick, o.Missed)
			}
			last, count = o.Tick, count+1
		}
	}
	if count < 45 {
		t.Errorf("only %d observations of 50", count)
	}
}
