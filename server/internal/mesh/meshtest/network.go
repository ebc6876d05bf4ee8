// Package meshtest joins meshes by a packet network in memory, which runs under testing/synctest too.
package meshtest

import (
	"cmp"
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"

	"github.com/wayfare/wayfare/server/internal/mesh"
)

// Secret is that of a node that is given no other.
const Secret = "a secret of thirty-two characters"

const diallingPort, listeningPort = 1, 7420

// Path is what every packet goes through.
type Path struct {
	Latency time.Duration
	// MTU is the most in a UDP packet, and BitsPerSecond each socket's rate. 0 is 1,400, and no limit.
	MTU, BitsPerSecond int
}

// Network has one host for each node.
type Network struct {
	t      testing.TB
	path   Path
	simnet simnet.Simnet
	router router
}

// NewNetwork returns a Network that lasts as long as the test.
func NewNetwork(t testing.TB, path Path) *Network {
	n := &Network{t: t, path: path}
	n.simnet.Router = &n.router
	t.Cleanup(func() {
		if err := n.simnet.Close(); err != nil {
			t.Error(err)
		}
	})
	return n
}

// Join starts a node's mesh, which lasts as long as the test. It fills in how to reach the others.
func (n *Network) Join(config mesh.Config) *mesh.Mesh {
	n.t.Helper()
	config.Secret, config.Socket = cmp.Or(config.Secret, Secret), n.Socket(config.Self, diallingPort)
	if config.Resolve == nil {
		config.Resolve = func(_ context.Context, to mesh.Node) (string, error) { return Address(to).String(), nil }
	}
	m, err := mesh.New(config)
	if err != nil {
		n.t.Fatal(err)
	}
	n.t.Cleanup(m.Close)
	if _, err := m.Listen(n.Socket(config.Self, listeningPort)); err != nil {
		n.t.Fatal(err)
	}
	return m
}

// Address returns where a node listens.
func Address(node mesh.Node) *net.UDPAddr {
	return &net.UDPAddr{IP: net.IPv4(10, 0, byte(node>>8), byte(node)).To4(), Port: listeningPort}
}

// Socket opens a port on a node's host.
func (n *Network) Socket(node mesh.Node, port int) net.PacketConn {
	link := simnet.LinkSettings{MTU: n.path.MTU, Bandwidth: n.path.BitsPerSecond}
	return n.simnet.NewEndpoint(&net.UDPAddr{IP: Address(node).IP, Port: port}, simnet.NodeBiDiLinkSettings{Uplink: link, Downlink: link, Latency: n.path.Latency})
}

// Cut drops every packet from or to a node, until the returned function is called.
func (n *Network) Cut(node mesh.Node) (heal func()) {
	host := Address(node).IP.String()
	n.router.cut.Store(host, nil)
	return func() { n.router.cut.Delete(host) }
}

// Packets returns how many have been sent.
func (n *Network) Packets() int64 { return n.router.packets.Load() }

type router struct {
	simnet.PerfectRouter
	cut     sync.Map // A set of hosts.
	packets atomic.Int64
}

func (r *router) SendPacket(p simnet.Packet) error {
	r.packets.Add(1)
	if p.To = shortened(p.To); !r.isCut(p.From) && !r.isCut(p.To) {
		_ = r.PerfectRouter.SendPacket(p) // UDP to nobody is lost without a word.
	}
	return nil
}

func (r *router) isCut(address net.Addr) bool {
	_, cut := r.cut.Load(address.(*net.UDPAddr).IP.String())
	return cut
}

// shortened spells an address in one way, since simnet compares the bytes.
func shortened(address net.Addr) net.Addr {
	udp := address.(*net.UDPAddr)
	return &net.UDPAddr{IP: udp.IP.To4(), Port: udp.Port}
}
