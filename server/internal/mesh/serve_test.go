package mesh_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/mesh/meshtest"
)

// onPort starts a node on a game's real port, where players are echoed. Its number is the port's.
func onPort(t testing.TB) *node {
	server, err := transport.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	n := new(node)
	n.Mesh, err = mesh.New(n.fill(mesh.Config{
		Self: mesh.Node(server.Port()), Secret: meshtest.Secret, Patience: time.Minute,
		Resolve: func(_ context.Context, to mesh.Node) (string, error) { return fmt.Sprint("localhost:", to), nil },
	}))
	if err != nil {
		t.Fatal(err)
	}
	server.Divert(mesh.Protocol, n.Serve)
	ended := make(chan error)
	go func() {
		ended <- server.Serve(t.Context(), http.NotFoundHandler(), func(conn transport.Conn) {
			said := make([]byte, 5)
			for count, err := conn.Read(said); err == nil; count, err = conn.Read(said) {
				_, _ = conn.Write(said[:count])
			}
		}, slog.New(slog.DiscardHandler))
	}()
	t.Cleanup(func() {
		if n.Close(); <-ended != nil {
			t.Error("the server failed")
		}
	})
	return n
}

func TestNodesAndPlayersShareAPort(t *testing.T) {
	a, b := onPort(t), onPort(t)
	checkpoint := bytes.Repeat([]byte("0123456789"), 100_000)
	if reply, err := a.Call(t.Context(), b.Self(), mesh.Message{Body: checkpoint}); err != nil || !bytes.Equal(reply, checkpoint) {
		t.Fatalf("%d bytes came back, %v", len(reply), err)
	}
	b.ping(t, a.Self())

	player, err := transport.Dial(t.Context(), http.DefaultClient, fmt.Sprint("http://127.0.0.1:", b.Self()), transport.WebTransport)
	if err != nil {
		t.Fatal(err)
	}
	defer player.Close() //nolint:errcheck // It is over either way.
	letter, heard := []byte{4, 0, 0, 0, 0}, make([]byte, 5)
	if _, err = player.Write(letter); err == nil {
		_, err = io.ReadFull(player, heard)
	}
	if err != nil || !bytes.Equal(heard, letter) || len(b.inbox) > 0 {
		t.Errorf("a player heard %v, %v, and the mesh heard %d messages", heard, err, len(b.inbox))
	}
}

func BenchmarkCall(b *testing.B) {
	for _, size := range []int{100, 4 << 10, 1 << 20} {
		b.Run(fmt.Sprint("bytes=", size), func(b *testing.B) {
			from, to, request := onPort(b), onPort(b), mesh.Message{Body: make([]byte, size)}
			from.ping(b, to.Self())
			for b.Loop() {
				if _, err := from.Call(b.Context(), to.Self(), request); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkMessageRoundTrip(b *testing.B) {
	near, far, island := onPort(b), onPort(b), mesh.Message{Label: "harbour-1", Body: make([]byte, 1000)}
	near.ping(b, far.Self())
	far.ping(b, near.Self())
	for b.Loop() {
		near.Send(far.Self(), island)
		far.Send(near.Self(), <-far.inbox)
		<-near.inbox
	}
}
