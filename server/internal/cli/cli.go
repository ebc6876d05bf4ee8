// Package cli is Wayfare's commands: their flags, output and exit statuses.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/internal/certs"
	"github.com/wayfare/wayfare/server/internal/plug"
	"github.com/wayfare/wayfare/server/internal/version"
)

// The exit statuses.
const (
	done    = 0
	failed  = 1
	misused = 2
)

// Env is what a command works with. Results go to Stdout and notices to Stderr.
type Env struct {
	Stdout, Stderr io.Writer
	// Bundle is nil if the binary has none.
	Bundle fs.FS
	// Game is nil in the plain binary.
	Game *game.Game

	game plug.Game // Game, opened.
}

type commands struct {
	profileFlags
	Version kong.VersionFlag `env:"-" help:"Print the version."`

	Serve   serveCommand   `cmd:"" help:"Serve the game, on one port number for TCP and UDP."`
	Edit    editCommand    `cmd:"" help:"Edit a world in the browser, while friends play in it."`
	Check   checkCommand   `cmd:"" help:"Validate world, scenario and region files."`
	Sim     simCommand     `cmd:"" help:"Run a scenario headless, and print its trace."`
	Replay  replayCommand  `cmd:"" help:"Run a recorded room again, and check that every tick is the same."`
	Bots    botsCommand    `cmd:"" help:"Play on a server with bots, over real connections."`
	Audit   auditCommand   `cmd:"" help:"Check that every traveler, vehicle and item has exactly one owner."`
	Bundle  bundleCommand  `cmd:"" help:"Build the browser client into a folder, for embedding."`
	Doctor  doctorCommand  `cmd:"" help:"Check ports, UDP buffers, certificate, clock, database and disk."`
	Backup  backupCommand  `cmd:"" help:"Write everything to one file. Players may play meanwhile."`
	Restore restoreCommand `cmd:"" help:"Fill a journal, embedded or in PostgreSQL, from a backup."`
	Token   tokenCommand   `cmd:"" help:"Print the operator's token, which opens the console, metrics and profiles."`
	accountCommands
	releaseCommands
	authorCommands
	Completion completionCommand `cmd:"" help:"Print a shell's completion script."`
}

// Run runs the command that args name, and returns its exit status.
func Run(ctx context.Context, args []string, env Env) int {
	var err error
	if env.game, err = plug.Open(env.Game); err != nil {
		report(env.Stderr, err)
		return failed
	}
	var line commands
	helped := false
	parser := newParser(&line,
		kong.Writers(env.Stdout, env.Stderr), kong.Exit(func(int) { helped = true }), kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(env))
	if len(args) > 0 && args[0] == completeVerb {
		for _, word := range complete(parser.Model.Node, args[1:]) {
			fmt.Fprintln(env.Stdout, word)
		}
		return done
	}
	command, err := parser.Parse(args)
	switch {
	case helped:
		return done
	case err != nil:
		fmt.Fprintf(env.Stderr, "wayfare: %v\n%s\n", err, usageHint(err))
		return misused
	}
	if err := line.profiled(env, func() error { return command.Run() }); err != nil {
		report(env.Stderr, err)
		return failed
	}
	return done
}

func newParser(line *commands, options ...kong.Option) *kong.Kong {
	return kong.Must(line, append(options,
		kong.Name("wayfare"), kong.Description(description), kong.DefaultEnvars("WAYFARE"), flagGroups, kong.HelpOptions{Compact: true, NoExpandSubcommands: true},
		kong.Vars{"letsEncrypt": certs.LetsEncrypt, "version": fmt.Sprintf("%s %s %s/%s", version.String(), runtime.Version(), runtime.GOOS, runtime.GOARCH)},
	)...)
}

// usageHint lists what the command that was misused does accept.
func usageHint(err error) string {
	parse, ok := errors.AsType[*kong.ParseError](err)
	if !ok || parse.Context == nil || parse.Context.Selected() == nil {
		return "See `wayfare --help`."
	}
	var flags []string
	for _, flag := range parse.Context.Flags() {
		flags = append(flags, "--"+flag.Name)
	}
	return fmt.Sprintf("Its flags are %s. See `wayfare %s --help`.", strings.Join(flags, ", "), parse.Context.Selected().Path())
}

func report(w io.Writer, err error) {
	// Problems start with their file and line, which editors jump to.
	if _, ok := errors.AsType[assets.Problems](err); ok {
		fmt.Fprintln(w, err)
	} else if errors.Is(err, journal.ErrNoJournal) {
		fmt.Fprintf(w, "wayfare: %v; give this command the same --data or --database as `wayfare serve`\n", err)
	} else {
		fmt.Fprintln(w, "wayfare:", err)
	}
}

func inRange(flag string, value, least, most int) error {
	if value < least || value > most {
		return fmt.Errorf("%s is %d; allowed: %d to %d", flag, value, least, most)
	}
	return nil
}
