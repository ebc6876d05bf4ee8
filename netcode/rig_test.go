package netcode_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

const tickLength = time.Second / physics.TickRate

// phone is the link that play must feel good on, each way.
var phone = lossy.Conditions{Delay: 75 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}

// rig is a simulation, the server's half of the netcode, and clients on seeded links.
type rig struct {
	t           testing.TB
	now         time.Duration
	world       *level.Level
	rules       *rules.Rules
	state       *sim.State
	broadcaster *host.Broadcaster
	log         bytes.Buffer
	players     []*player
	paused      bool   // The room does not tick.
	afterTick   func() // May be nil.
}

// player is a client, and the server's end of its link.
type player struct {
	*netcode.Client
	rig     *rig
	self    ecs.Entity
	session *host.Session
	viewer  *host.Viewer

	up, down, streamUp, streamDown *lossy.Pipe
	packets, largest               int // Datagrams sent; the most bytes in one received.

	fps   float64 // 0 stops its frames.
	fast  float64 // The share by which its clock runs fast.
	due   time.Duration
	steer func()              // Called before each frame.
	frame func(*netcode.View) // Called with each frame.
	heard func()              // Called after each fresh snapshot.
}

func newRig(t testing.TB, tick uint64, objects ...level.Object) *rig {
	t.Helper()
	return newRuledRig(t, nil, tick, objects...)
}

func newRuledRig(t testing.TB, book *rules.Rules, tick uint64, objects ...level.Object) *rig {
	t.Helper()
	return newRigOf(t, book, tick, &level.Level{Objects: objects})
}

// newRigOf adds a floor to the world.
func newRigOf(t testing.TB, book *rules.Rules, tick uint64, world *level.Level) *rig {
	t.Helper()
	floor := level.Object{ID: "floor", Box: physics.Vec3{X: 2000, Y: 1, Z: 2000}, Pose: at(0, -0.5, 0), Friction: 0.6}
	world.Objects = append(world.Objects, floor)
	r := &rig{t: t, rules: book, world: world}
	blueprint, err := sim.NewBlueprint(r.world)
	if err != nil {
		t.Fatal(err)
	}
	r.state = sim.NewState(blueprint.With(book), "a", tick)
	if err := r.state.Populate(nil, nil); err != nil {
		t.Fatal(err)
	}
	r.broadcaster = host.NewBroadcaster(host.Place{Room: "a", Release: level.Hash(r.world.Encode())}, r.state, slog.New(slog.NewTextHandler(&r.log, nil)))
	return r
}

// add lands a traveler who has no client.
func (r *rig) add(name string, x, y, z float32) ecs.Entity {
	r.t.Helper()
	island, _, err := r.state.Land([][]byte{sim.NewTraveler(name, name, physics.Vec3{X: x, Y: y, Z: z}, 0)}, sim.Entry{})
	if err != nil {
		r.t.Fatal(err)
	}
	return island[0]
}

// watch adds a player whose client has no level, and so does not predict.
func (r *rig) watch(link lossy.Conditions, x, y, z float32) *player {
	seed := uint64(4 * len(r.players))
	p := &player{
		Client: netcode.NewClient(netcode.Config{Predict: true, Rules: r.rules}), rig: r, self: r.add(fmt.Sprint("player", len(r.players)), x, y, z), fps: 60, due: r.now,
		up: lossy.NewPipe(link, seed), down: lossy.NewPipe(link, seed+1), streamUp: lossy.NewPipe(link, seed+2), streamDown: lossy.NewPipe(link, seed+3),
	}
	p.streamUp.Reliable, p.streamDown.Reliable = true, true
	r.players = append(r.players, p)
	p.session = host.NewSession(host.Options{Rules: r.rules})
	p.Connect(p, r.now)
	p.viewer = r.broadcaster.Admit(p.session, p.self, host.Handover{})
	return p
}

// join adds a player who predicts.
func (r *rig) join(link lossy.Conditions, x, y, z float32) *player {
	r.t.Helper()
	p := r.watch(link, x, y, z)
	if err := p.LoadLevel(r.world.Encode()); err != nil {
		r.t.Fatal(err)
	}
	return p
}

// board seats a player in the cart that they stand beside.
func (r *rig) board(p *player) {
	r.t.Helper()
	r.run(time.Second)
	p.Press(sim.Interact)
	if r.run(time.Second + p.up.Delay); !r.state.Seats.Has(p.self) {
		r.t.Fatal("the player found no seat")
	}
}

func (p *player) SendStream(data []byte) { p.streamUp.Send(data, p.rig.now) }

func (p *player) SendDatagram(data []byte) {
	p.packets++
	p.up.Send(data, p.rig.now)
}

func (p *player) clock() time.Duration { return p.rig.now + time.Duration(float64(p.rig.now)*p.fast) }

func (p *player) view() *netcode.View { return p.View(p.clock()) }

func (p *player) motion() *sim.Motion { return p.rig.state.Motions.Get(p.self) }

func (r *rig) run(d time.Duration) {
	for end := r.now + d; r.now < end; {
		tick := r.now.Truncate(tickLength) + tickLength
		next := min(end, tick)
		for _, p := range r.players {
			if p.fps > 0 {
				next = min(next, p.due)
			}
			if due, ok := p.down.Next(); ok {
				next = min(next, due)
			}
		}
		if r.now = max(r.now, next); r.now == tick && !r.paused {
			r.tick()
		}
		for _, p := range r.players {
			p.run()
		}
	}
}

func (r *rig) tick() {
	for _, p := range r.players {
		p.up.Deliver(r.now, p.session.Receive)
		p.streamUp.Deliver(r.now, func(data []byte) { p.session.ReceiveStream(data) })
		r.state.SetInput(p.self, p.viewer.NextInput())
	}
	if r.state.Step(); r.afterTick != nil {
		r.afterTick()
	}
	r.broadcaster.Broadcast()
	for _, p := range r.players {
		p.session.Flush(func(data []byte) { p.streamDown.Send(data, r.now) }, func(data []byte) {
			p.largest = max(p.largest, len(data))
			p.down.Send(data, r.now)
		})
	}
}

func (p *player) run() {
	now := p.rig.now
	p.streamDown.Deliver(now, p.ReceiveStream)
	p.down.Deliver(now, func(data []byte) {
		if p.ReceiveDatagram(data, p.clock()) && p.heard != nil {
			p.heard()
		}
	})
	if p.fps == 0 || now < p.due {
		return
	}
	if p.due = now + time.Duration(float64(time.Second)/p.fps); p.steer != nil {
		p.steer()
	}
	if p.Update(p.clock()); p.frame != nil {
		p.frame(p.view())
	}
}

// corrections collects how far each snapshot from now on moves the predicted traveler.
func (p *player) corrections() func(percentile int) float32 {
	var all []float32
	p.heard = func() { all = append(all, p.Stats().Correction) }
	return func(percentile int) float32 {
		slices.Sort(all)
		return all[(len(all)*percentile+99)/100-1]
	}
}

// expectAgreement checks that a client sees just what the server has, where it is, and never doubted it.
func (p *player) expectAgreement() {
	t := p.rig.t
	t.Helper()
	view, count := p.view(), 0
	ecs.NewQuery2[sim.Identity, sim.Motion](p.rig.state.World).Each(func(_ ecs.Entity, id *sim.Identity, m *sim.Motion) {
		count++
		if thing := view.Thing(id.Serial); thing == nil || thing.Key != id.Key || thing.Pose.Position.Sub(m.Position).Length() > 0.005 {
			t.Fatalf("%s is at %v, and the client has %+v", id.Key, m.Position, thing)
		}
	})
	if count != len(view.Things) {
		t.Errorf("the client sees %d things of %d", len(view.Things), count)
	}
}

func (p *player) expectNoDesync() {
	p.rig.t.Helper()
	for _, event := range p.Events() {
		if closed, ok := event.(netcode.Closed); ok {
			p.rig.t.Errorf("the connection closed: %s", closed.Reason)
		}
	}
	if p.Stats().Desyncs > 0 {
		p.rig.t.Errorf("the client was out of step: %s", &p.rig.log)
	}
}

func at(x, y, z float32) physics.Pose {
	return physics.Pose{Position: physics.Vec3{X: x, Y: y, Z: z}, Rotation: physics.IdentityQuat()}
}

func crates(n int, speed float32) (objects []level.Object) {
	for i := range n {
		objects = append(objects, level.Object{
			ID: fmt.Sprint("crate", i), Box: physics.Vec3{X: 0.5, Y: 0.5, Z: 0.5}, Mass: 5, Friction: 0.05,
			Pose: at(float32(2+i%40*2), 0.25, float32(i/40*2)), Velocity: physics.Vec3{Z: speed},
		})
	}
	return objects
}

func cart(id string, x, z, speed float32) level.Object {
	return level.Object{
		ID: id, Box: physics.Vec3{X: 2, Y: 0.3, Z: 3.6}, Mass: 300, Friction: 0.6, Pose: at(x, 0.6, z),
		Vehicle: &level.Vehicle{Speed: speed, Acceleration: 3, Steering: 0.4, Travel: 0.25, Grip: 0.8, EyeHeight: 1.1, Seats: [][2]float32{{0, -1.2}}},
	}
}

func (r *rig) thing(id string) (ecs.Entity, uint32) {
	e := r.state.ByKey(id + "@a")
	return e, r.state.SerialOf(e)
}
