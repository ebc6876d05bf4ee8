package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/wayfare/wayfare/server/internal/bots"
)

const maxBots = 10000

type botsCommand struct {
	URL      string        `arg:"" name:"url" help:"The address that serve printed."`
	Count    int           `default:"8" placeholder:"N" help:"How many bots (default: ${default})."`
	Duration time.Duration `default:"10s" help:"How long they play."`
	Cross    bool          `help:"Keep them crossing doorways."`
	JSON     bool          `name:"json" help:"Print the report as JSON."`
}

func (c *botsCommand) Validate() error {
	if u, err := url.Parse(c.URL); c.URL != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return fmt.Errorf("the url is %q; allowed: an http or https address, like http://localhost:7420", c.URL)
	}
	if c.Duration <= 0 {
		return fmt.Errorf("--duration is %v; allowed: a time above zero, like 10s or 5m", c.Duration)
	}
	return inRange("--count", c.Count, 1, maxBots)
}

func (c *botsCommand) Run(ctx context.Context, env Env) error {
	r := bots.Run(ctx, bots.Config{URL: c.URL, Count: c.Count, Duration: c.Duration, Cross: c.Cross})
	if c.JSON {
		return errors.Join(json.NewEncoder(env.Stdout).Encode(r), r.Err())
	}
	fmt.Fprintf(env.Stdout, "joined       %d of %d\nerrors       %d\ncrossings    %d\nreceived     %.0f B/s a client\nlongest gap  %.0f ms\n",
		r.Joined, r.Bots, r.Errors, r.Crossings, r.BytesPerClientPerSecond, r.LongestGapMs)
	return r.Err()
}
