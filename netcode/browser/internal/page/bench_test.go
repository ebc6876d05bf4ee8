package page_test

import (
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
	"github.com/wayfare/wayfare/physics"
)

// throng is a room of walkers, of whom the first has a client.
type throng struct {
	*host.Session
	state       *sim.State
	broadcaster *host.Broadcaster
	viewer      *host.Viewer
	walkers     []ecs.Entity
}

func (r *throng) SendStream(data []byte)   { r.ReceiveStream(data) }
func (r *throng) SendDatagram(data []byte) { r.Receive(data) }

func newThrong(b *testing.B, client *netcode.Client, walkers int) *throng {
	floor := level.Object{ID: "floor", Box: physics.Vec3{X: 200, Y: 1, Z: 200}, Pose: physics.Pose{Position: physics.Vec3{Y: -0.5}, Rotation: physics.IdentityQuat()}}
	world := &level.Level{Objects: []level.Object{floor}}
	blueprint, err := sim.NewBlueprint(world)
	if err != nil {
		b.Fatal(err)
	}
	r := &throng{Session: host.NewSession(host.Options{}), state: sim.NewState(blueprint, "a", 0)}
	err = r.state.Populate(nil, nil)
	for i := 0; i < walkers && err == nil; i++ {
		var island []ecs.Entity
		name := fmt.Sprintf("traveler:%032x", i)
		island, _, err = r.state.Land([][]byte{sim.NewTraveler(name, "Ada", physics.Vec3{X: float32((i + 8) % 16 * 2), Z: float32((i/16 + 8) % 16 * 2)}, 0)}, sim.Entry{})
		r.walkers = append(r.walkers, island...)
	}
	if err != nil {
		b.Fatal(err)
	}
	r.broadcaster = host.NewBroadcaster(host.Place{Room: "a", Release: level.Hash(world.Encode())}, r.state, slog.New(slog.DiscardHandler))
	client.Connect(r, 0)
	r.viewer = r.broadcaster.Admit(r.Session, r.walkers[0], host.Handover{})
	if err := client.LoadLevel(world.Encode()); err != nil {
		b.Fatal(err)
	}
	return r
}

func (r *throng) tick() {
	r.state.SetInput(r.walkers[0], r.viewer.NextInput())
	for i, e := range r.walkers[1:] {
		r.state.SetInput(e, sim.Input{Forward: 1, Gaze: sim.Gaze{Yaw: physics.WrapAngle(float32(i) + 0.02*float32(r.state.Tick))}})
	}
	r.state.Step()
	r.broadcaster.Broadcast()
}

// BenchmarkFrame times all that the wasm does for a page among 256 walkers. One op is
// a snapshot and two frames, and us/frame leaves out the server's part.
func BenchmarkFrame(b *testing.B) {
	const walkers = 256
	client, framer := netcode.NewClient(netcode.Config{Predict: true}), page.NewFramer(func(page.Object) {})
	room := newThrong(b, client, walkers)
	var now time.Duration
	var frame []float64
	play := func() time.Duration {
		room.tick()
		now += time.Second / physics.TickRate
		began := time.Now()
		room.Flush(client.ReceiveStream, func(datagram []byte) { client.ReceiveDatagram(datagram, now) })
		client.Steer(1, 0)
		client.Look(0.02, 0)
		client.Update(now)
		frame = framer.Append(frame[:0], client.View(now))
		return time.Since(began)
	}
	for range 300 {
		play()
	}
	runtime.GC() // A page lets a collection end between frames, and this loop would not.
	var times []time.Duration
	for b.Loop() {
		times = append(times, (play()+play())/2)
	}
	if seen := len(client.View(now).Things); seen != walkers || client.Stats().Predicted == 0 {
		b.Fatalf("the client sees %d things, and predicts %d", seen, client.Stats().Predicted)
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2])/float64(time.Microsecond), "us/frame")
}
