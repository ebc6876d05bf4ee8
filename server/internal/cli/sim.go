package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/server/internal/headless"
	"github.com/wayfare/wayfare/server/internal/scenario"
)

type simCommand struct {
	Scenario string `arg:"" help:"The scenario file."`
	Every    int    `default:"60" placeholder:"N" help:"Print a trace line every N ticks (default: ${default}), and after the last."`
	recordFlags
}

func (c *simCommand) Validate() error { return inRange("--every", c.Every, 1, math.MaxInt32) }

func (c *simCommand) Run(ctx context.Context, env Env) error {
	script, err := assets.LoadScenario(c.Scenario)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(env.Stdout)
	encoder := json.NewEncoder(out)
	config := headless.Config{Game: env.Game, Log: slog.New(slog.NewTextHandler(env.Stderr, &slog.HandlerOptions{ReplaceAttr: timeless})), Record: c.Record}
	err = scenario.Run(ctx, script, config, c.Every, func(line scenario.Line) error { return encoder.Encode(line) })
	return errors.Join(err, out.Flush())
}

// timeless leaves the clock out of a log line, since a scenario does not run by it.
func timeless(groups []string, a slog.Attr) slog.Attr {
	if len(groups) == 0 && a.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return a
}
