//go:build unix

package switchboard

import (
	"context"
	"fmt"
	"net"
	"syscall"
	"testing"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/internal/mesh"
)

// onLoopback starts a node on a real UDP port. Its number is the port's.
func onLoopback(b *testing.B) *node {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		b.Fatal(err)
	}
	config := configOf(mesh.Node(socket.LocalAddr().(*net.UDPAddr).Port))
	config.Patience = 5 * time.Second
	config.Resolve = func(_ context.Context, to mesh.Node) (string, error) { return fmt.Sprint("127.0.0.1:", to), nil }
	m, err := mesh.New(config)
	if err == nil {
		_, err = m.Listen(socket)
	}
	if err != nil {
		b.Fatal(err)
	}
	return newNode(b, m, "room")
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkRelay plays a room of walkers in real time, on their gateway and on another node. The
// difference between the two is what both nodes together spend on relaying. Clients cost nothing.
func BenchmarkRelay(b *testing.B) {
	for _, clients := range []int{16, 256} {
		for _, where := range []string{"local", "relayed"} {
			b.Run(fmt.Sprintf("clients=%d/%s", clients, where), func(b *testing.B) {
				gateway := onLoopback(b)
				crowd := &crowd{node: gateway}
				if where == "relayed" {
					crowd.node = onLoopback(b)
				}
				for range clients {
					crowd.join(b, gateway)
				}
				for range 60 {
					crowd.play()
				}
				crowd.snapshots, crowd.bytes = 0, 0
				before := cpuTime(b)
				for b.Loop() {
					crowd.play()
				}
				ticks := float64(b.N * clients)
				if float64(crowd.snapshots) < ticks/4 {
					b.Fatalf("the clients had %d snapshots in %v ticks", crowd.snapshots, ticks)
				}
				b.ReportMetric(float64(cpuTime(b)-before)/ticks, "cpu-ns/client/tick")
				b.ReportMetric(float64(crowd.snapshots)/ticks, "snapshots/client/tick")
				b.ReportMetric(float64(crowd.bytes)/float64(crowd.snapshots), "B/snapshot")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

type crowd struct {
	*node
	walkers          []*walker
	snapshots, bytes int
	due              time.Time
}

type walker struct {
	session *host.Session
	viewer  *host.Viewer
	self    ecs.Entity
}

func (c *crowd) join(b *testing.B, gateway *node) {
	w := &walker{session: host.NewSession(host.Options{}), self: c.land(b)}
	w.viewer = c.broadcaster.Admit(c.Session(gateway.Register(w.session)), w.self, host.Handover{})
	c.walkers = append(c.walkers, w)
}

// play takes one tick, over which the clients' inputs are spread.
func (c *crowd) play() {
	const tickLength, turns = time.Second / 60, 16
	for _, w := range c.walkers {
		c.state.SetInput(w.self, w.viewer.NextInput())
	}
	c.tick()
	if c.due.IsZero() {
		c.due = time.Now()
	}
	for turn := range turns {
		for i := turn; i < len(c.walkers); i += turns {
			w := c.walkers[i]
			w.session.Flush(func([]byte) {}, func(snapshot []byte) { c.snapshots, c.bytes = c.snapshots+1, c.bytes+len(snapshot) })
			if (c.state.Tick+uint64(i))%2 == 0 {
				w.session.Receive(walking(c.state.Tick))
			}
		}
		c.due = c.due.Add(tickLength / turns)
		time.Sleep(time.Until(c.due))
	}
}

// walking returns the datagram of a client who walks in circles, and acknowledges nothing.
func walking(newest uint64) []byte {
	inputs := protocol.Inputs{Newest: newest, Count: int(min(newest, protocol.Redundancy))}
	for i := range inputs.Count {
		inputs.Recent[i] = protocol.Pack(sim.Input{Forward: 1, Gaze: sim.Gaze{Yaw: float32(int8(newest)) / 41}})
	}
	return inputs.Append(nil)
}
