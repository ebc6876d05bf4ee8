//go:build unix

package bench

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/wayfare/wayfare/internal/transport"
)

// crowdClient is what plays over a crowdLink, whose lock is held for each call.
type crowdClient interface {
	receiveStream(data []byte)
	receiveDatagram(data []byte)
	update() // 60 times a second.
	ready() bool
	setOff()
	reset() // Measuring begins.
}

// crowd is the clients. As in the peer's scene, one timer drives them all.
type crowd struct{ links []*crowdLink }

func joinCrowd(b *testing.B, url string, kind transport.Kind, size int, play func(int, *crowdLink) crowdClient) *crowd {
	c, joined := &crowd{}, make(chan *crowdLink, size)
	var workers sync.WaitGroup
	b.Cleanup(func() {
		for _, link := range c.links {
			_ = link.conn.Close() // It has been judged.
		}
		workers.Wait()
	})
	ctx := b.Context()
	workers.Go(func() { updateCrowd(ctx, joined) })
	for i := range size {
		link := &crowdLink{}
		var err error
		if link.conn, err = transport.Dial(ctx, &http.Client{Transport: &http.Transport{DialContext: link.dial, DisableKeepAlives: true}}, url, kind); err != nil {
			b.Fatal(err)
		}
		link.client, c.links = play(i, link), append(c.links, link)
		workers.Go(func() { link.read(link.conn.ReceiveDatagram, link.receiveDatagram) })
		workers.Go(func() { link.read(link.readStream, link.client.receiveStream) })
		joined <- link
	}
	return c
}

func updateCrowd(ctx context.Context, joined <-chan *crowdLink) {
	var links []*crowdLink
	for frames := time.Tick(time.Second / (2 * crowdRate)); ; {
		select {
		case link := <-joined:
			links = append(links, link)
		case <-frames:
			for _, link := range links {
				link.Lock()
				link.client.update()
				link.Unlock()
			}
		case <-ctx.Done():
			return
		}
	}
}

// locked calls f while no client runs.
func (c *crowd) locked(f func()) {
	for _, link := range c.links {
		link.Lock()
		defer link.Unlock()
	}
	f()
}

func (c *crowd) reset() {
	for _, link := range c.links {
		link.counts.add(link.traffic(), -1)
		link.client.reset()
	}
}

type crowdTraffic struct {
	received, receivedBytes, sent, sentBytes int // Datagrams, and their payloads.
	wireBytes                                int // TCP or UDP payload from the server.
	packets                                  int // QUIC's, both ways.
}

func (t *crowdTraffic) add(u crowdTraffic, times int) {
	t.received, t.receivedBytes = t.received+times*u.received, t.receivedBytes+times*u.receivedBytes
	t.sent, t.sentBytes = t.sent+times*u.sent, t.sentBytes+times*u.sentBytes
	t.wireBytes, t.packets = t.wireBytes+times*u.wireBytes, t.packets+times*u.packets
}

// crowdLink is a netcode.Link that counts. It has no queues, which leaves the machine to the server.
type crowdLink struct {
	sync.Mutex
	conn     transport.Conn
	client   crowdClient
	counts   crowdTraffic
	tcpBytes atomic.Int64
	err      error
	buffer   [4096]byte
}

func (l *crowdLink) SendStream(data []byte) {
	_, err := l.conn.Write(data)
	l.err = cmp.Or(l.err, err)
}

func (l *crowdLink) SendDatagram(data []byte) {
	l.err = cmp.Or(l.err, l.conn.SendDatagram(data))
	l.counts.add(crowdTraffic{sent: 1, sentBytes: len(data)}, 1)
}

func (l *crowdLink) receiveDatagram(data []byte) {
	l.counts.add(crowdTraffic{received: 1, receivedBytes: len(data)}, 1)
	l.client.receiveDatagram(data)
}

func (l *crowdLink) readStream() ([]byte, error) {
	n, err := l.conn.Read(l.buffer[:])
	return l.buffer[:n], err
}

func (l *crowdLink) read(next func() ([]byte, error), receive func([]byte)) {
	for data, err := next(); err == nil; data, err = next() {
		l.Lock()
		receive(data)
		l.Unlock()
	}
}

func (l *crowdLink) traffic() crowdTraffic {
	t := l.counts
	t.wireBytes += int(l.tcpBytes.Load())
	if conn, ok := l.conn.(interface{ ConnectionStats() quic.ConnectionStats }); ok {
		stats := conn.ConnectionStats()
		t.add(crowdTraffic{wireBytes: int(stats.BytesReceived), packets: int(stats.PacketsReceived + stats.PacketsSent)}, 1)
	}
	return t
}

func (l *crowdLink) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	return countedConn{conn, &l.tcpBytes}, err
}

type countedConn struct {
	net.Conn
	read *atomic.Int64
}

func (c countedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.read.Add(int64(n))
	return n, err
}
