//go:build unix

package bench

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
)

const (
	crowdRate, leastCrowdRate, mostCrowdRate = 30, 28, 32
	// crowdWatchers of the clients decode their snapshots.
	crowdWatchers              = 4
	crowdWarmUp, crowdMeasured = 3 * time.Second, 10 * time.Second
)

// BenchmarkCrowd is the crowd scene of peers/SCENES.md: `wayfare serve` in a process
// of its own, and so many clients in this one. One op is 10 s. "bare" is a
// WebTransport server that only moves datagrams of the sizes that "webtransport" did.
func BenchmarkCrowd(b *testing.B) {
	for _, size := range []int{64, 128, 256} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var sizes datagramSizes
			b.Run("websocket", func(b *testing.B) { benchmarkCrowd(b, size, transport.WebSocket) })
			b.Run("webtransport", func(b *testing.B) { sizes = benchmarkCrowd(b, size, transport.WebTransport) })
			b.Run("bare", func(b *testing.B) { benchmarkBare(b, size, sizes) })
		})
	}
}

// datagramSizes are mean payloads, in bytes.
type datagramSizes struct{ toClient, toServer int }

func benchmarkCrowd(b *testing.B, size int, kind transport.Kind) datagramSizes {
	region := crowdRegion(b, size)
	server := startServer(b, roleWayfare, "serve", "--listen", "127.0.0.1:0", "--config", region, "--data", crowdJournal(b, region, size))
	var watchers []*crowdWatcher
	crowd := joinCrowd(b, server.url, kind, size, func(i int, link *crowdLink) crowdClient {
		ticket := crowdTicket(b, server.url, i)
		// They are spread from one corner of the grid to the other.
		if i%((size-1)/(crowdWatchers-1)) != 0 {
			return newCrowdWalker(i, link, ticket)
		}
		watchers = append(watchers, newCrowdWatcher(i, size, link, ticket))
		return watchers[len(watchers)-1]
	})
	sizes := crowd.measure(b, server)
	crowd.locked(func() { judgeWatchers(b, watchers) })
	return sizes
}

// gather waits for every client to be ready, and sets them off.
func (c *crowd) gather(b *testing.B) {
	for deadline, late := time.Now().Add(30*time.Second), 0; late >= 0; time.Sleep(100 * time.Millisecond) {
		c.locked(func() {
			late = slices.IndexFunc(c.links, func(link *crowdLink) bool { return !link.client.ready() })
			if late >= 0 && (time.Now().After(deadline) || c.links[late].err != nil) {
				b.Fatalf("client %d did not take its place; its error: %v", late, c.links[late].err)
			}
		})
	}
	c.locked(func() {
		for _, link := range c.links {
			link.client.setOff()
		}
	})
}

// measure reports what the server spends on the crowd, and fails unless every client was served.
func (c *crowd) measure(b *testing.B, server *serverProcess) datagramSizes {
	c.gather(b)
	time.Sleep(crowdWarmUp)
	c.locked(c.reset)
	began, cpu := time.Now(), server.cpuTime(b)
	for b.Loop() {
		time.Sleep(crowdMeasured)
	}
	cpu = server.cpuTime(b) - cpu
	var sum crowdTraffic
	var seconds float64
	var unserved string
	c.locked(func() {
		seconds = time.Since(began).Seconds()
		for i, link := range c.links {
			t := link.traffic()
			if in, out := float64(t.received)/seconds, float64(t.sent)/seconds; min(in, out) < leastCrowdRate || max(in, out) > mostCrowdRate || link.err != nil {
				unserved = fmt.Sprintf("client %d received %.1f datagrams a second and sent %.1f; its error: %v", i, in, out, link.err)
			}
			sum.add(t, 1)
		}
	})
	if unserved != "" {
		b.Fatalf("%s. In %.1f s the server spent %v on %d snapshots, in %d bytes. Is the machine busy?", unserved, seconds, cpu, sum.received, sum.wireBytes)
	}
	clientSeconds := seconds * float64(len(c.links))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(cpu.Seconds()*1000/seconds, "cpu-ms/s")
	b.ReportMetric(float64(sum.wireBytes)/clientSeconds, "B/client/s")
	if sum.packets > 0 {
		b.ReportMetric(float64(sum.packets)/clientSeconds, "packets/client/s")
	}
	return datagramSizes{sum.receivedBytes / sum.received, sum.sentBytes / sum.sent}
}
