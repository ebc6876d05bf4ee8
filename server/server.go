// Package server is the Wayfare program: a main that calls [Main] has all of
// its commands.
package server

import (
	"context"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/internal/cli"
)

// Options is what a program adds to Wayfare. The zero value works.
type Options struct {
	// Bundle is the folder that `wayfare bundle` wrote, usually embedded. If it
	// is nil, serving first builds one into the user's cache.
	Bundle fs.FS
	// Game is the program's own. Every command uses it.
	Game *game.Game
}

// Main runs the command in os.Args, and exits with 0 if it was done, 1 if it was
// refused or failed, and 2 if it was misused.
func Main(options Options) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal has begun an orderly stop, a second one kills.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], cli.Env{Stdout: os.Stdout, Stderr: os.Stderr, Bundle: options.Bundle, Game: options.Game}))
}
