package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
)

// field is a trial that agents play, each reading every observation.
type field struct {
	*trial
	agents []*program
}

// program is an agent with all that it has seen.
type program struct {
	*Agent
	t      *testing.T
	name   string
	seen   agent.Observation // The last.
	events []agent.Event
	// think, if set, is called with each observation.
	think func()
}

func regionOf(world *level.Level, rooms int) *assets.Region {
	return &assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: world.ID, Level: world, Instances: rooms, PlayerCap: 8}}}
}

// onTheTrack opens flat ground with a cart at z = 44, facing along the routes.
func onTheTrack(t *testing.T, more ...level.Object) *field {
	t.Helper()
	world, err := assets.LoadWorld("testdata/track.json")
	if err != nil {
		t.Fatal(err)
	}
	world.Objects = append(world.Objects, more...)
	return &field{trial: play(t, Config{Region: regionOf(world, 2)})}
}

func block(id string, at, size physics.Vec3, mass float32) level.Object {
	return level.Object{ID: id, Label: id, Box: size, Mass: mass, Friction: 0.6, Pose: physics.Pose{Position: at, Rotation: physics.IdentityQuat()}}
}

func (f *field) enter(name string) *program {
	f.t.Helper()
	p := &program{Agent: f.NewAgent(), t: f.t, name: name}
	if err := f.Add(f.t.Context(), Traveler{Name: name, Client: p.Client()}); err != nil {
		f.t.Fatal(err)
	}
	f.agents = append(f.agents, p)
	f.within(1, "a first observation", func() bool { return p.seen.Tick != 0 })
	return p
}

// board walks to a vehicle and takes its first free seat.
func (f *field) board(p *program, name string) {
	f.t.Helper()
	i := slices.IndexFunc(p.seen.Near, func(t agent.Thing) bool { return t.Name == name })
	if i < 0 {
		f.t.Fatalf("%s sees no %s in %+v", p.name, name, p.seen.Near)
	}
	vehicle := p.seen.Near[i]
	p.think = func() {
		if near := p.seen.Near[slices.IndexFunc(p.seen.Near, func(t agent.Thing) bool { return t.Key == vehicle.Key })]; near.Distance < 1 {
			p.do(agent.Intent{Do: agent.Stop})
			p.do(agent.Intent{Do: agent.Interact})
			p.think = nil
		} else {
			p.do(agent.Intent{Do: agent.GoTo, At: &agent.Point{X: vehicle.Position.X, Z: vehicle.Position.Z}})
		}
	}
	f.within(10, p.name+" in the "+name, func() bool { return p.seen.Self.In == vehicle.Key })
}

func (f *field) driver() *program {
	f.t.Helper()
	p := f.enter("driver")
	f.board(p, "cart")
	return p
}

// step runs a tick, and holds every agent to an observation on each twelfth tick of its room and no other.
func (f *field) step() {
	f.t.Helper()
	f.run(1)
	for _, p := range f.agents {
		o, ok := p.Observe()
		state, _ := f.Find(p.name)
		settled := p.seen.Tick != 0 && state != nil && state.Tick > p.seen.Tick && o.Room == p.seen.Room
		switch {
		case ok && (o.Tick != state.Tick || o.Tick%agent.ObserveEvery != 0 || o.Missed != agent.Missed{}):
			f.t.Fatalf("on tick %d, %s observed tick %d and missed %+v", state.Tick, p.name, o.Tick, o.Missed)
		case ok && settled && o.Tick != p.seen.Tick+agent.ObserveEvery, !ok && p.seen.Tick != 0 && f.tick > p.seen.Tick+2*agent.ObserveEvery:
			f.t.Fatalf("%s observed tick %d, and then nothing until %d", p.name, p.seen.Tick, f.tick)
		case ok:
			if p.seen, p.events = o, append(p.events, o.Events...); p.think != nil {
				p.think()
			}
		}
	}
}

func (f *field) pass(seconds float32) {
	f.t.Helper()
	for range int(seconds * physics.TickRate) {
		f.step()
	}
}

func (f *field) within(seconds int, what string, done func() bool) {
	f.t.Helper()
	for end := f.tick + uint64(seconds*physics.TickRate); !done(); f.step() {
		if f.tick == end {
			for _, p := range f.agents {
				f.t.Logf("%s is at %+v, braking for %q, with %+v", p.name, p.seen.Self.Position, p.seen.Braking, p.seen.Progress)
			}
			f.t.Fatalf("no %s in %d s", what, seconds)
		}
	}
}

func (p *program) do(intent agent.Intent) {
	p.t.Helper()
	if _, err := p.Intend(intent); err != nil {
		p.t.Fatal(err)
	}
}

// keep renews an intent with every observation.
func (p *program) keep(intent agent.Intent) {
	p.think = func() { p.do(intent) }
	p.think()
}

func follow(route string, style agent.Style) agent.Intent {
	return agent.Intent{Do: agent.Follow, Route: route, Style: style}
}

func (p *program) finished() bool { return p.seen.Progress != nil && p.seen.Progress.Finished }

func (p *program) speed() float32 { return physics.Vec3(p.seen.Self.Velocity).Length() }

func (p *program) heard(kind agent.EventKind) (found []agent.Event) {
	return slices.DeleteFunc(slices.Clone(p.events), func(e agent.Event) bool { return e.Kind != kind })
}
