package mesh_test

import (
	"bytes"
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/mesh/meshtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// narrow is a path between two buildings, with the smallest packets that QUIC allows.
var narrow = meshtest.Path{Latency: time.Millisecond, MTU: 1200}

// node is a mesh that keeps what it is sent, and echoes calls.
type node struct {
	*mesh.Mesh
	inbox chan mesh.Message
	log   diary
}

func (n *node) fill(config mesh.Config) mesh.Config {
	n.inbox = make(chan mesh.Message, 1<<13)
	config.Log = slog.New(slog.NewTextHandler(&n.log, nil))
	config.Receive = func(_ mesh.Node, message mesh.Message) { n.inbox <- message }
	if config.Answer == nil {
		config.Answer = func(_ context.Context, _ mesh.Node, request mesh.Message) ([]byte, error) { return request.Body, nil }
	}
	return config
}

func join(network *meshtest.Network, config mesh.Config) *node {
	n := new(node)
	n.Mesh = network.Join(n.fill(config))
	return n
}

// pair returns nodes 1 and 2.
func pair(t testing.TB, path meshtest.Path) (network *meshtest.Network, a, b *node) {
	network = meshtest.NewNetwork(t, path)
	return network, join(network, mesh.Config{Self: 1}), join(network, mesh.Config{Self: 2})
}

func (n *node) ping(t testing.TB, to mesh.Node) {
	t.Helper()
	if reply, err := n.Call(t.Context(), to, mesh.Message{Body: []byte("ping")}); err != nil || string(reply) != "ping" {
		t.Fatalf("node %d answered %q, %v", to, reply, err)
	}
}

type diary struct {
	lock sync.Mutex
	text bytes.Buffer
}

func (d *diary) Write(line []byte) (int, error) {
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.text.Write(line)
}

func (d *diary) String() string {
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.text.String()
}
