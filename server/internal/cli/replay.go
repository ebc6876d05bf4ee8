package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/recording"
	"github.com/wayfare/wayfare/server/internal/scenario"
)

type replayCommand struct {
	File   string `arg:"" help:"A file that --record wrote."`
	Every  *int   `placeholder:"N" help:"Print a trace line every N ticks, and after the last."`
	Repeat int    `default:"1" placeholder:"N" help:"Play it N times, for a fuller profile, and give the times of the quickest."`
}

func (c *replayCommand) Validate() error {
	for flag, value := range map[string]*int{"--every": c.Every, "--repeat": &c.Repeat} {
		if value != nil && *value < 1 {
			return inRange(flag, *value, 1, math.MaxInt32)
		}
	}
	return nil
}

func (c *replayCommand) Run(ctx context.Context, env Env) error {
	var quickest *replayRun
	for i := range c.Repeat {
		run, err := c.playOnce(ctx, env, i == 0)
		if err != nil {
			return err
		}
		if i == 0 || run.total < quickest.total {
			quickest = run
		}
	}
	if !quickest.Whole {
		fmt.Fprintln(env.Stderr, "The recording stops before its room did: the process was killed or is still running, or its log says why.")
	}
	if c.Every != nil {
		quickest.summarise(env.Stderr) // Stdout is the trace's.
	} else {
		quickest.summarise(env.Stdout)
	}
	return nil
}

// playOnce prints only if it is the first.
func (c *replayCommand) playOnce(ctx context.Context, env Env, first bool) (*replayRun, error) {
	file, err := os.Open(c.File)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	replay, err := recording.Open(file, env.game.Rules)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	if this := recording.ThisBuild(); first && replay.Build != this {
		fmt.Fprintf(env.Stderr, "This was recorded by another build, whose simulation may differ.\n  recorded by: %.200q\n  this build:  %q\n", replay.Build, this)
	}
	run := &replayRun{Replay: replay, matched: replay.Start}
	if first && c.Every != nil {
		run.every, run.trace = uint64(*c.Every), bufio.NewWriter(env.Stdout)
	}
	if err := run.play(ctx); err != nil {
		return nil, fmt.Errorf("%s, after %d ticks that match: %w", c.File, run.matched-run.Start, err)
	}
	return run, nil
}

// replayRun times and traces a replay.
type replayRun struct {
	*recording.Replay
	every uint64
	trace *bufio.Writer

	matched, traced, slowestTick uint64
	total, slowest               time.Duration
}

func (r *replayRun) play(ctx context.Context) error {
	err := r.Play(func(took time.Duration) (err error) {
		r.matched, r.total = r.State.Tick, r.total+took
		if took >= r.slowest {
			r.slowest, r.slowestTick = took, r.matched
		}
		if r.trace != nil && r.matched%r.every == 0 {
			err = r.printTrace()
		}
		return errors.Join(err, ctx.Err())
	})
	if r.trace == nil {
		return err
	}
	if err == nil && r.matched > max(r.Start, r.traced) {
		err = r.printTrace()
	}
	return errors.Join(err, r.trace.Flush())
}

func (r *replayRun) printTrace() error {
	r.traced = r.State.Tick
	room := func(yield func(string, *sim.State) bool) { yield(atlas.ShortName(journal.RoomID(r.Room)), r.State) }
	return json.NewEncoder(r.trace).Encode(scenario.Trace(room, int(r.State.Tick)))
}

func (r *replayRun) summarise(w io.Writer) {
	ticks := r.matched - r.Start
	if ticks == 0 {
		fmt.Fprintln(w, "0 ticks match: none was recorded.")
		return
	}
	fmt.Fprintf(w, "%d ticks match, from %d to %d. They took %v; the slowest, tick %d, took %v.\n",
		ticks, r.Start+1, r.matched, r.total.Round(time.Microsecond), r.slowestTick, r.slowest.Round(time.Microsecond))
}
