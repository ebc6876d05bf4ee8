package cli_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/bots"
)

func TestBotsDriveAndPredictOverABadLink(t *testing.T) {
	world := write(t, "yard.json", `{"format": 1, "id": "yard", "terrain": {},
		"objects": [{"id": "cart", "box": [1.6, 0.3, 2.4], "position": [0, 0.6, -3], "vehicle": {}}]}`)
	for _, kind := range []transport.Kind{transport.WebTransport, transport.WebSocket} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			url, _ := serve(t, "--data", t.TempDir(), "--world", world)
			r := run(t, "bots", url, "--count", "3", "--duration", "5s", "--json", "--transport", string(kind),
				"--drive", "--predict", "--latency", "40ms", "--jitter", "10ms", "--loss", "5")
			var got bots.Report
			if err := json.Unmarshal([]byte(r.stdout), &got); err != nil || r.status != 0 || strings.Count(r.stdout, "null") != 1 || got.ArrivalMaxCm != nil {
				t.Fatalf("got %+v, %v", r, err)
			}
			if got.Transports[kind] != 3 || got.Driving != 1 || got.Errors+got.Desyncs+got.SendErrors != 0 ||
				*got.RoundTripMs < 60 || *got.NearbyStaleP99Ms < 33 || got.PacketsPerClientPerSecond > 33 || got.PacketsPerClientPerSecond < 15 {
				t.Errorf("got %s", r.stdout)
			}
		})
	}
}

func TestBotsRefuseALinkThatCannotBe(t *testing.T) {
	for flag, want := range map[string]string{
		"--latency=3s":       "--latency is 3s; allowed: 0 to 2s",
		"--latency=-1ms":     "--latency is -1ms",
		"--jitter=5ms":       "--jitter is 5ms; allowed: 0 to --latency",
		"--loss=101":         "--loss is 101; allowed: a percentage",
		"--loss=NaN":         "--loss is NaN",
		"--transport=pigeon": "websocket",
	} {
		if r := run(t, "bots", "http://localhost:0", flag); r.status != 2 || !strings.Contains(r.stderr, want) {
			t.Errorf("%s: got %+v", flag, r)
		}
	}
}

func TestBotsCrossSeamlesslyOverASlowLinkAndJournal(t *testing.T) {
	t.Parallel()
	world := write(t, "road.json", `{"format": 1, "id": "road", "terrain": {}, "spawn": {"position": [1.5, 0, 0]},
		"objects": [{"id": "cart", "box": [1.6, 0.3, 2.4], "position": [0, 0.6, 0], "vehicle": {"speed": 6, "acceleration": 4}}],
		"doorways": [{"position": [0, 0, -12], "size": [8, 4], "walkThrough": true}]}`)
	url, _ := serve(t, "--data", t.TempDir(), "--world", world, "--commit-delay", "400ms")
	r := run(t, "bots", url, "--count", "1", "--duration", "7s", "--json", "--cross", "--drive", "--predict", "--latency", "75ms")
	var got bots.Report
	if err := json.Unmarshal([]byte(r.stdout), &got); err != nil || r.status != 0 {
		t.Fatalf("got %+v, %v", r, err)
	}
	if got.Crossings == 0 || got.Driving != 1 || got.Connections != 1 || got.Errors+got.Desyncs != 0 ||
		got.MovingFrames == 0 || got.StillFrames > 0 || got.Arrivals == 0 || *got.ArrivalMaxCm >= 2 {
		t.Errorf("got %s", r.stdout)
	}
}
