package transport

import (
	"log"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// cappedSocket is a socket of an unprivileged process on a system with a cap:
// whatever is done to it, its buffers end up no larger.
type cappedSocket struct {
	*net.UDPConn
	receive, send int // 0 for no cap.
}

func (c cappedSocket) SyscallConn() (syscall.RawConn, error) {
	raw, err := c.UDPConn.SyscallConn()
	return cappedControl{raw, c}, err
}

type cappedControl struct {
	syscall.RawConn
	socket cappedSocket
}

func (c cappedControl) Control(f func(uintptr)) error {
	if c.socket.receive > 0 {
		_ = c.socket.SetReadBuffer(c.socket.receive)
	}
	if c.socket.send > 0 {
		_ = c.socket.SetWriteBuffer(c.socket.send)
	}
	return c.RawConn.Control(f)
}

func TestSmallBuffersServeACrowdAndAreNamedOnce(t *testing.T) {
	const limit = 208 << 10
	for _, c := range []struct{ receive, send, clients int }{{limit, limit, 32}, {limit, 0, 1}, {0, limit, 1}} {
		file, err := os.Create(filepath.Join(t.TempDir(), "log"))
		check(t, err)
		log.SetOutput(file) // Where quic-go writes.
		server := listen(t, "localhost:0")
		for i, socket := range server.sockets.udp {
			server.sockets.udp[i] = cappedSocket{socket.(*net.UDPConn), c.receive, c.send}
		}
		run(t, server, echo, slog.New(slog.NewTextHandler(file, nil)))

		var clients sync.WaitGroup
		for range c.clients {
			clients.Go(func() {
				conn, err := Dial(t.Context(), oneShot, pageOf(server), WebTransport)
				if err != nil {
					t.Error(err)
					return
				}
				link := NewLink(conn)
				t.Cleanup(link.Close)
				if link.SendStream([]byte("hello")); string(<-link.Stream()) != "hello" {
					t.Error("a client was not answered")
				}
			})
		}
		clients.Wait()
		log.SetOutput(os.Stderr)
		check(t, file.Close())
		logged, err := os.ReadFile(file.Name())
		check(t, err)
		want := map[bool]string{true: `KiB=208 run="sysctl -w net.core.rmem_max=7340032 net.core.wmem_max=7340032"`, false: "sysctl"}[runtime.GOOS == "linux"]
		if strings.Count(string(logged), "\n") != 1 || !strings.Contains(string(logged), want) {
			t.Errorf("%+v: the log has %q", c, logged)
		}
	}
}

func TestNothingIsSaidWithoutASmallBuffer(t *testing.T) {
	var logged strings.Builder
	if adviseOnBuffers([]net.PacketConn{struct{ net.PacketConn }{}}, slog.New(slog.NewTextHandler(&logged, nil))); logged.Len() > 0 {
		t.Errorf("the log has %q", &logged)
	}
}
