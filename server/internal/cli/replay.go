package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"
	"time"

	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/recording"
	"github.com/wayfare/wayfare/server/internal/scenario"
)

type recordFlags struct {
	Record string `placeholder:"DIR" help:"Record each run of a room in this folder, for the replay command."`
}

// recordings returns nil if none are wanted.
func (f *recordFlags) recordings(log *slog.Logger) (*recording.Folder, error) {
	if f.Record == "" {
		return nil, nil
	}
	return recording.OpenFolder(f.Record, log)
}

type replayCommand struct {
	File  string `arg:"" help:"A file that --record wrote."`
	Every *int   `placeholder:"N" help:"Print a trace line every N ticks, and after the last."`
}

func (c *replayCommand) Validate() error {
	if c.Every == nil {
		return nil
	}
	return inRange("--every", *c.Every, 1, math.MaxInt32)
}

func (c *replayCommand) Run(ctx context.Context, env Env) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // It was only read.
	replay, err := recording.Open(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if this := recording.ThisBuild(); replay.Build != this {
		fmt.Fprintf(env.Stderr, "This was recorded by another build, whose simulation may differ.\n  recorded by: %.200q\n  this build:  %q\n", replay.Build, this)
	}
	run := replayRun{Replay: replay, matched: replay.Start}
	verdicts := env.Stdout
	if c.Every != nil {
		run.every, run.trace, verdicts = uint64(*c.Every), bufio.NewWriter(env.Stdout), env.Stderr
	}
	if err := run.play(ctx); err != nil {
		return fmt.Errorf("%s, after %d ticks that match: %w", c.File, run.matched-run.Start, err)
	}
	if !replay.Whole {
		fmt.Fprintln(env.Stderr, "The recording stops before its room did: the process was killed or is still running, or its log says why.")
	}
	run.summarise(verdicts)
	return nil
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
	began := time.Now()
	err := r.Play(func() (err error) {
		took := time.Since(began)
		r.matched, r.total = r.State.Tick, r.total+took
		// The first tick includes restoring the room.
		if took >= r.slowest && r.matched > r.Start+1 {
			r.slowest, r.slowestTick = took, r.matched
		}
		if r.trace != nil && r.matched%r.every == 0 {
			err = r.printTrace()
		}
		began = time.Now()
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
	if r.slowestTick == 0 {
		fmt.Fprintf(w, "%d ticks match.\n", ticks)
		return
	}
	fmt.Fprintf(w, "%d ticks match, from %d to %d. They took %v; the slowest, tick %d, took %v.\n",
		ticks, r.Start+1, r.matched, r.total.Round(time.Microsecond), r.slowestTick, r.slowest.Round(time.Microsecond))
}
