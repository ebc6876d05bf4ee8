package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
)

type checkCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"The files to check. With none, a game's binary checks the worlds that it carries."`
	journalFlags
}

func (c *checkCommand) AfterApply(env Env) error {
	if len(c.Files) == 0 && len(env.game.Worlds) == 0 {
		return errors.New(`expected "<file> ..."`)
	}
	return nil
}

func (c *checkCommand) Run(ctx context.Context, env Env) (err error) {
	if len(c.Files) == 0 {
		return checkCarried(env)
	}
	// The journal is opened only if a region names a release.
	var store *journal.Store
	open := sync.OnceValue(func() (err error) {
		store, err = journal.Open(ctx, c.shared())
		return err
	})
	defer func() {
		if store != nil {
			err = errors.Join(err, store.Close())
		}
	}()
	return c.check(env, func(release string) (*level.Level, error) {
		if err := open(); err != nil {
			return nil, fmt.Errorf("%w, so give --data or --database (%w)", assets.ErrNoLibrary, err)
		}
		return library(ctx, store)(release)
	})
}

func (c *checkCommand) check(env Env, releases assets.Library) error {
	bad := 0
	for i, verdict := range env.game.Catalog(releases).CheckTogether(c.Files) {
		if verdict.Err != nil {
			bad++
			fmt.Fprintln(env.Stdout, verdict.Err)
		} else {
			fmt.Fprintf(env.Stdout, "%s: a valid %s\n", c.Files[i], verdict.Kind)
		}
		for _, doubt := range verdict.Doubts {
			fmt.Fprintln(env.Stderr, doubt)
		}
	}
	if bad > 0 {
		return fmt.Errorf("problems in %d of %d files", bad, len(c.Files))
	}
	return nil
}

func checkCarried(env Env) error {
	region, err := env.game.Catalog(nil).CheckWorlds()
	if err == nil {
		_, err = env.game.LayOut(region)
	}
	if err != nil {
		return err
	}
	for _, w := range region.Worlds {
		fmt.Fprintf(env.Stdout, "%s: a valid world\n", w.ID)
	}
	return nil
}
