package switchboard

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/mesh/meshtest"
	"github.com/wayfare/wayfare/server/internal/room"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var quiet = slog.New(slog.DiscardHandler)

func configOf(self mesh.Node) mesh.Config {
	return mesh.Config{
		Self: self, Secret: meshtest.Secret, Receive: func(mesh.Node, mesh.Message) {},
		Answer: func(context.Context, mesh.Node, mesh.Message) ([]byte, error) { return nil, nil },
	}
}

// node is a switchboard and one room.
type node struct {
	*Switchboard
	state       *sim.State
	broadcaster *host.Broadcaster
	landed      int
}

func newNode(t testing.TB, m *mesh.Mesh, name string) *node {
	t.Helper()
	floor := level.Object{ID: "floor", Box: physics.Vec3{X: 2000, Y: 1, Z: 2000}, Pose: physics.Pose{Position: physics.Vec3{Y: -0.5}, Rotation: physics.Quat{W: 1}}}
	blueprint, err := sim.NewBlueprint(&level.Level{Objects: []level.Object{floor}})
	if err != nil {
		t.Fatal(err)
	}
	n := &node{Switchboard: New(m, quiet), state: sim.NewState(blueprint, name, 0)}
	n.broadcaster = host.NewBroadcaster(host.Place{Room: name}, n.state, quiet)
	t.Cleanup(func() {
		m.Close()
		n.Close()
	})
	return n
}

func (n *node) land(t testing.TB) ecs.Entity {
	t.Helper()
	n.landed++
	name := fmt.Sprint("traveler", n.landed)
	place := physics.Vec3{X: float32(n.landed % 16), Z: float32(n.landed / 16)}
	island, _, err := n.state.Land([][]byte{sim.NewTraveler(name, name, place, 0)}, sim.Entry{})
	if err != nil {
		t.Fatal(err)
	}
	return island[0]
}

func (n *node) admit(t testing.TB, id room.SessionID, h host.Handover) *host.Viewer {
	t.Helper()
	viewer := n.broadcaster.Admit(n.Session(id), n.land(t), h)
	if viewer == nil {
		t.Fatal("the session was not admitted")
	}
	return viewer
}

func (n *node) tick() {
	n.state.Step()
	n.broadcaster.Broadcast()
}

func count(m *sync.Map) (n int) {
	for range m.Range {
		n++
	}
	return n
}

// flush returns what waits for a session's client.
func flush(s *host.Session) (stream string, snapshots int) {
	var frames bytes.Buffer
	s.Flush(func(frame []byte) { frames.Write(frame) }, func([]byte) { snapshots++ })
	return frames.String(), snapshots
}
