package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"math"

	"github.com/wayfare/wayfare/assets"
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
	err = scenario.Run(ctx, script, c.Record, c.Every, func(line scenario.Line) error { return encoder.Encode(line) })
	return errors.Join(err, out.Flush())
}
