package cli_test

import (
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/lossy"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// relay stands between one server and its clients, as a proxy for TCP and a bad network for UDP.
type relay struct {
	conditions lossy.Conditions
	maxPayload int // 0 for no limit.

	tcp     net.Listener
	udp     net.PacketConn
	workers sync.WaitGroup
	// Packets that were offered, and that were too large.
	packets, oversized atomic.Int64
}

// serveBehind starts a server whose public addresses are the relay's, and returns its public origin.
func serveBehind(t *testing.T, r *relay, args ...string) string {
	t.Helper()
	var err error
	r.tcp, err = net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	r.udp, err = net.ListenPacket("udp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() {
		_, _ = r.tcp.Close(), r.udp.Close()
		r.workers.Wait()
	})
	origin := "http://" + r.tcp.Addr().String()
	url, _ := serve(t, append(args, "--data", t.TempDir(), "--public-origin", origin, "--public-udp", r.udp.LocalAddr().String())...)
	server := strings.Replace(url, "http://localhost", "127.0.0.1", 1)
	r.workers.Go(func() { r.proxy(server) })
	r.workers.Go(func() { r.forward(t, server) })
	return origin
}

func (r *relay) proxy(server string) {
	for {
		near, err := r.tcp.Accept()
		if err != nil {
			return
		}
		far, err := net.Dial("tcp", server)
		if err != nil {
			_ = near.Close()
			continue
		}
		for _, ends := range [][2]net.Conn{{near, far}, {far, near}} {
			r.workers.Go(func() {
				_, _ = io.Copy(ends[0], ends[1])
				_ = ends[0].Close()
			})
		}
	}
}

// forward gives each client a socket of its own towards the server.
func (r *relay) forward(t *testing.T, server string) {
	upstream := map[string]func([]byte){}
	for buffer := make([]byte, 2048); ; {
		n, client, err := r.udp.ReadFrom(buffer)
		if err != nil {
			return
		}
		if upstream[client.String()] == nil {
			far, err := net.Dial("udp", server)
			if err != nil {
				t.Error(err)
				return
			}
			defer far.Close() //nolint:errcheck // Nothing is buffered.
			seed := uint64(2 * len(upstream))
			upstream[client.String()] = r.path(seed, func(packet []byte) { _, _ = far.Write(packet) })
			down := r.path(seed+1, func(packet []byte) { _, _ = r.udp.WriteTo(packet, client) })
			r.workers.Go(func() { readPackets(far, down) })
		}
		upstream[client.String()](buffer[:n])
	}
}

func readPackets(conn net.Conn, receive func([]byte)) {
	for buffer := make([]byte, 2048); ; {
		n, err := conn.Read(buffer)
		if err != nil {
			return
		}
		receive(buffer[:n])
	}
}

// path returns the near end of one direction of the bad network.
func (r *relay) path(seed uint64, deliver func([]byte)) func([]byte) {
	var mu sync.Mutex
	var timer *time.Timer
	pipe, started := lossy.NewPipe(r.conditions, seed), time.Now()
	flush := func() {
		pipe.Deliver(time.Since(started), deliver)
		if due, ok := pipe.Next(); ok {
			timer.Reset(due - time.Since(started))
		}
	}
	timer = time.AfterFunc(time.Hour, func() {
		mu.Lock()
		defer mu.Unlock()
		flush()
	})
	timer.Stop()
	return func(packet []byte) {
		if r.packets.Add(1); r.maxPayload > 0 && len(packet) > r.maxPayload {
			r.oversized.Add(1)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		pipe.Send(packet, time.Since(started))
		flush()
	}
}
