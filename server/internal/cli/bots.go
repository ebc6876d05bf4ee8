package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"time"

	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/bots"
)

const (
	maxBots    = 10000
	maxLatency = 2 * time.Second
)

type botsCommand struct {
	URL        string        `arg:"" name:"url" help:"The address that serve printed, or an invitation."`
	Passphrase string        `placeholder:"TEXT" help:"The region's passphrase, if it has one."`
	Count      int           `default:"8" placeholder:"N" help:"How many bots (default: ${default})."`
	Duration   time.Duration `default:"10s" help:"How long they play."`
	Cross      bool          `help:"Keep them crossing doorways."`
	Drive      bool          `help:"Have each drive a cart, if one is free nearby."`
	Predict    bool          `help:"Have them predict, as browsers do."`
	Transport  string        `enum:"auto,webtransport,websocket" default:"auto" help:"What they connect over: ${enum}."`
	Latency    time.Duration `placeholder:"TIME" help:"Delay every packet by this, in each direction."`
	Jitter     time.Duration `placeholder:"TIME" help:"Vary that delay by up to this, more or less."`
	Loss       float64       `placeholder:"PERCENT" help:"Lose this many packets in a hundred, in each direction."`
	JSON       bool          `name:"json" help:"Print the report as JSON."`
}

func (c *botsCommand) Validate() error {
	if u, err := url.Parse(c.URL); c.URL != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return fmt.Errorf("the url is %q; allowed: an http or https address, like http://localhost:7420", c.URL)
	}
	if c.Duration <= 0 {
		return fmt.Errorf("--duration is %v; allowed: a time above zero, like 10s or 5m", c.Duration)
	}
	switch {
	case c.Latency < 0 || c.Latency > maxLatency:
		return fmt.Errorf("--latency is %v; allowed: 0 to %v", c.Latency, maxLatency)
	case c.Jitter < 0 || c.Jitter > c.Latency:
		return fmt.Errorf("--jitter is %v; allowed: 0 to --latency, which is %v", c.Jitter, c.Latency)
	case c.Loss < 0 || c.Loss > 100 || math.IsNaN(c.Loss):
		return fmt.Errorf("--loss is %v; allowed: a percentage from 0 to 100", c.Loss)
	}
	return inRange("--count", c.Count, 1, maxBots)
}

func (c *botsCommand) Run(ctx context.Context, env Env) error {
	r := bots.Run(ctx, bots.Config{
		URL: c.URL, Passphrase: c.Passphrase, Count: c.Count, Duration: c.Duration, Cross: c.Cross, Drive: c.Drive, Predict: c.Predict,
		Transport: transport.Kind(c.Transport), Link: lossy.Conditions{Delay: c.Latency, Jitter: c.Jitter, Loss: c.Loss / 100},
		Rules: env.game.Rules,
	})
	if c.JSON {
		return errors.Join(json.NewEncoder(env.Stdout).Encode(r), r.Err())
	}
	printReport(env.Stdout, &r)
	return r.Err()
}

func printReport(w io.Writer, r *bots.Report) {
	row := func(name, format string, values ...any) {
		fmt.Fprintf(w, "%-13s%s\n", name, fmt.Sprintf(format, values...))
	}
	measured := func(name, format string, value *float64) {
		if value != nil {
			row(name, format, *value)
		}
	}
	row("joined", "%d of %d", r.Joined, r.Bots)
	row("transport", "%d WebTransport, %d WebSocket", r.Transports[transport.WebTransport], r.Transports[transport.WebSocket])
	row("connections", "%d", r.Connections)
	row("errors", "%d", r.Errors)
	row("desyncs", "%d", r.Desyncs)
	row("crossings", "%d", r.Crossings)
	row("driving", "%d", r.Driving)
	row("received", "%.0f B/s a client", r.BytesPerClientPerSecond)
	row("sent", "%.1f packets/s a client, %d send errors", r.PacketsPerClientPerSecond, r.SendErrors)
	row("longest gap", "%.0f ms", r.LongestGapMs)
	if r.MovingFrames > 0 {
		row("stood still", "on %d of %d moving frames", r.StillFrames, r.MovingFrames)
	}
	measured("round trip", "%.0f ms", r.RoundTripMs)
	measured("correction", "%.2f cm (p99)", r.CorrectionP99Cm)
	if r.ArrivalMaxCm != nil {
		row("arrivals", "%d predicted, corrected by at most %.2f cm", r.Arrivals, *r.ArrivalMaxCm)
	}
	measured("nearby", "%.0f ms between updates (p99)", r.NearbyStaleP99Ms)
	measured("farthest", "%.0f ms between updates (p99)", r.FarthestStaleP99Ms)
}
