package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/transport"
)

// yard has a cart within reach of the spawn, and enough crates that the roster takes several packets.
func yard(t *testing.T) string {
	t.Helper()
	objects := `{"id": "cart", "box": [1.6, 0.3, 2.4], "position": [1.6, 0.6, 0], "mass": 200, "vehicle": {"speed": 6, "acceleration": 6}}`
	for i := range 30 {
		objects += fmt.Sprintf(`, {"id": "crate%d", "box": [0.5, 0.5, 0.5], "position": [%d, 0.25, 30], "mass": 10}`, i, i)
	}
	return write(t, "yard.json", `{"format": 1, "id": "yard", "spawn": {"position": [0, 0, 0]}, "terrain": {"size": [256, 256], "cell": 4}, "objects": [`+objects+`]}`)
}

func (v *visitor) loadLevel(url string) {
	v.t.Helper()
	response, err := http.Get(url + "/releases/" + v.release)
	check(v.t, err)
	defer response.Body.Close() //nolint:errcheck // It was only read.
	encoded, err := io.ReadAll(response.Body)
	check(v.t, err)
	check(v.t, v.client.LoadLevel(encoded))
}

func (v *visitor) playFor(snapshots int) {
	v.t.Helper()
	snapshots += v.client.Stats().Snapshots
	v.until("more snapshots", func() bool { return v.client.Stats().Snapshots >= snapshots })
}

func (v *visitor) walk() {
	v.t.Helper()
	// A visitor who was not read for a while as their room restarted has no traveler until its next snapshot.
	v.until("a traveler", func() bool { return v.self() != nil })
	start := v.self().Pose.Position
	v.client.Steer(1, 0)
	v.until("a walk", func() bool { return v.self() != nil && v.self().Pose.Position.Sub(start).Length() > 1 })
	v.client.Steer(0, 0)
}

func TestAPredictingDriverStaysInStepOnABadNarrowLink(t *testing.T) {
	t.Parallel()
	r := &relay{maxPayload: 1232, conditions: lossy.Conditions{Delay: 75 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}}
	url := serveBehind(t, r, "--world", yard(t))
	v := visitAs(t, url, traveler{predict: true})
	v.loadLevel(url)
	v.until("a prediction and a prompt", func() bool { return v.client.Stats().Predicted > 0 && v.view().Prompt.Action == sim.ActionDrive })
	v.client.Press(sim.Interact)
	v.until("a seat", func() bool { return v.self().Vehicle != 0 })
	// Longer than a heartbeat, which audits all that the client has.
	for _, steering := range []float32{0, 1, -1} {
		v.client.Steer(1, steering)
		v.playFor(22)
	}
	v.client.Steer(0, 0)
	v.client.Handbrake(true)
	still, last := v.client.Stats().Snapshots, v.self().Pose
	v.until("rest", func() bool {
		if now := v.self().Pose; now.Position.Sub(last.Position).Length() > 0.001 {
			still, last = v.client.Stats().Snapshots, now
		}
		return v.client.Stats().Snapshots > still+20
	})

	// One who joins now is told the server's own state.
	truth := visitAs(t, url, traveler{transport: transport.WebSocket}).view().Thing(v.self().Serial).Pose.Position
	if truth.Sub(last.Position).Length() > 0.01 || truth.Length() < 5 {
		t.Errorf("the client has the driver at %v, and the server at %v", last.Position, truth)
	}
	if stats := v.client.Stats(); stats.Desyncs > 0 || stats.Predicted < 2 || v.closed != nil || r.packets.Load() < 150 {
		t.Errorf("after %d packets the client has %+v, and was told %+v", r.packets.Load(), stats, v.closed)
	}
}

func TestHandshakeAndPlayPassANarrowPath(t *testing.T) {
	t.Parallel()
	// What IPv6 always carries, and the least that QUIC allows.
	for _, limit := range []int{1232, 1200} {
		r := &relay{maxPayload: limit}
		v := visit(t, serveBehind(t, r, "--world", yard(t)))
		v.walk()
		v.until("the crates, and a probe of the path", func() bool { return len(v.view().Things) == 32 && r.oversized.Load() > 0 })
		v.walk()
		v.link.Close()
	}
}

func TestWithAllUDPDroppedPlayGoesOverWebSocket(t *testing.T) {
	t.Parallel()
	r := &relay{conditions: lossy.Conditions{Loss: 1}}
	v := visitAs(t, serveBehind(t, r), traveler{transport: transport.Auto})
	if v.walk(); v.conn.Kind() != transport.WebSocket || r.packets.Load() == 0 {
		t.Errorf("got %s, after %d packets of UDP", v.conn.Kind(), r.packets.Load())
	}
}

func TestAnOffenderIsToldWhyAndOthersPlayOn(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, "--data", t.TempDir(), "--world", yard(t))
	bystander := visit(t, url)
	// These are valid, with no things in them.
	doubts := bytes.Repeat([]byte{5, 8, 1, 1, 0, 0}, 1000)
	for _, kind := range []transport.Kind{transport.WebTransport, transport.WebSocket} {
		for _, c := range []struct {
			told string
			send func(conn transport.Conn, input []byte) error
		}{
			{"too much", func(conn transport.Conn, _ []byte) error { _, err := conn.Write(doubts); return err }},
			{"too much", transport.Conn.SendDatagram},
			{"input datagram", func(conn transport.Conn, _ []byte) error { return conn.SendDatagram([]byte{1}) }},
			{"longer than 8192", func(conn transport.Conn, _ []byte) error { _, err := conn.Write([]byte{0xff, 0xff, 0x7f}); return err }},
		} {
			offender, stopped := visitAs(t, url, traveler{transport: kind}), make(chan struct{})
			offender.until("an input", func() bool { return offender.lastInput != nil })
			input := offender.lastInput
			go func() {
				defer close(stopped)
				for c.send(offender.conn, input) == nil {
					runtime.Gosched()
				}
			}()
			bystander.playFor(2)
			offender.expectClosed(c.told, false)
			offender.link.Close()
			<-stopped
		}
	}
	if bystander.walk(); bystander.closed != nil {
		t.Errorf("the bystander was told %+v", bystander.closed)
	}
}

func TestPublicAddressesComeFromFlagsOrTheEnvironment(t *testing.T) {
	t.Setenv("WAYFARE_PUBLIC_ORIGIN", "https://game.example")
	t.Setenv("WAYFARE_PUBLIC_UDP", ":4433")
	url, _ := serve(t, "--data", t.TempDir())
	response, err := http.Get(url + "/connect")
	check(t, err)
	defer response.Body.Close() //nolint:errcheck // It was only read.
	if offer, _ := io.ReadAll(response.Body); !bytes.Contains(offer, []byte(`"https://game.example:4433/play"`)) {
		t.Errorf("got %s", offer)
	}
	for flag, value := range map[string]string{"--public-origin": "game.example", "--public-udp": "4433"} {
		if r := run(t, "serve", flag, value); r.status != 2 || !strings.Contains(r.stderr, flag+": ") || !strings.Contains(r.stderr, "allowed") {
			t.Errorf("%s %s: got %+v", flag, value, r)
		}
	}
}
