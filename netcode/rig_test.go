package netcode_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/host"
	"github.com/wayfare/wayfare/physics"
)

const tickLength = time.Second / physics.TickRate

// pipe is one direction of a seeded link.
type pipe struct {
	random        *rand.Rand
	loss          float64
	delay, jitter time.Duration
	inFlight      []parcel
	sent, largest int
}

type parcel struct {
	due  time.Duration
	data []byte
}

func (p *pipe) send(data []byte, now time.Duration) {
	p.sent, p.largest = p.sent+1, max(p.largest, len(data))
	if p.random.Float64() >= p.loss {
		p.inFlight = append(p.inFlight, parcel{now + p.delay + time.Duration(p.random.Int64N(int64(p.jitter)+1)), bytes.Clone(data)})
	}
}

func (p *pipe) deliver(now time.Duration, receive func([]byte)) {
	p.inFlight = slices.DeleteFunc(p.inFlight, func(x parcel) bool {
		if x.due <= now {
			receive(x.data)
		}
		return x.due <= now
	})
}

// rig is a simulation, the server's half of the netcode, and one client.
type rig struct {
	t                *testing.T
	now              time.Duration
	world            *level.Level
	state            *sim.State
	self             ecs.Entity
	broadcaster      *host.Broadcaster
	session          *host.Session
	viewer           *host.Viewer
	client           *netcode.Client
	up, down, stream pipe
}

func (r *rig) SendStream([]byte)        {}
func (r *rig) SendDatagram(data []byte) { r.up.send(data, r.now) }

func newRig(t *testing.T, tick uint64, objects ...level.Object) *rig {
	t.Helper()
	floor := level.Object{ID: "floor", Box: physics.Vec3{X: 900, Y: 1, Z: 900}, Pose: at(0, -0.5, 0), Friction: 0.6}
	r := &rig{t: t, world: &level.Level{Objects: append(objects, floor)}, client: netcode.NewClient(netcode.Config{}), session: host.NewSession()}
	blueprint, err := sim.NewBlueprint(r.world)
	if err != nil {
		t.Fatal(err)
	}
	r.state = sim.NewState(blueprint, "a", tick)
	if err := r.state.Populate(nil, nil); err != nil {
		t.Fatal(err)
	}
	r.self = r.add("self")
	random := rand.New(rand.NewPCG(1, 2))
	r.up.random, r.down.random, r.stream.random = random, random, random
	r.broadcaster = host.NewBroadcaster(host.Place{Room: "a", Release: level.Hash(r.world.Encode())}, r.state)
	r.client.Connect(r, 0)
	r.viewer = r.broadcaster.Admit(r.session, r.self, host.Handover{})
	return r
}

func at(x, y, z float32) physics.Pose {
	return physics.Pose{Position: physics.Vec3{X: x, Y: y, Z: z}, Rotation: physics.IdentityQuat()}
}

func (r *rig) add(name string) ecs.Entity {
	r.t.Helper()
	island, _, err := r.state.Land([][]byte{sim.NewTraveler(name, name, physics.Vec3{}, 0)}, sim.Entry{})
	if err != nil {
		r.t.Fatal(err)
	}
	return island[0]
}

func (r *rig) badLink() {
	for _, p := range []*pipe{&r.up, &r.down} {
		p.loss, p.delay, p.jitter = 0.1, 50*time.Millisecond, 50*time.Millisecond
	}
}

// run steps the server at 60 Hz and the client at fps, calling frame with each view.
func (r *rig) run(d time.Duration, fps int, frame func(*netcode.View)) {
	const step = time.Millisecond / 3
	due := func(period time.Duration) bool { return r.now/period != (r.now-step)/period }
	for end := r.now + d; r.now < end; {
		r.now += step
		r.up.deliver(r.now, r.session.Receive)
		if due(tickLength) {
			r.state.SetInput(r.self, r.viewer.NextInput())
			if r.state.Step(); r.broadcaster.Capture() {
				r.broadcaster.Send(r.viewer)
			}
			r.session.Flush(func(b []byte) { r.stream.send(b, r.now) }, func(b []byte) { r.down.send(b, r.now) })
		}
		r.stream.deliver(r.now, r.client.ReceiveStream)
		r.down.deliver(r.now, func(b []byte) { r.client.ReceiveDatagram(b, r.now) })
		if due(time.Second / time.Duration(fps)) {
			if r.client.Update(r.now); frame != nil {
				frame(r.client.View(r.now))
			}
		}
	}
}

// expectAgreement checks that the client sees just what the server has, where it is.
func (r *rig) expectAgreement() {
	r.t.Helper()
	view, count := r.client.View(r.now), 0
	ecs.NewQuery2[sim.Identity, sim.Motion](r.state.World).Each(func(_ ecs.Entity, id *sim.Identity, m *sim.Motion) {
		count++
		if thing := view.Thing(id.Serial); thing == nil || thing.Key != id.Key || thing.Pose.Position.Sub(m.Position).Length() > 0.005 {
			r.t.Fatalf("%s is at %v, and the client has %+v", id.Key, m.Position, thing)
		}
	})
	if count != len(view.Things) {
		r.t.Errorf("the client sees %d things of %d", len(view.Things), count)
	}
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
