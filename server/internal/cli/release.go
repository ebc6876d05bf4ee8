package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

type releaseCommands struct {
	Publish publishCommand `cmd:"" help:"Store a world file in the journal as a release, and print its hash."`
	Upgrade upgradeCommand `cmd:"" help:"Move stopped rooms to another release."`
}

type publishCommand struct {
	File string `arg:"" help:"The world file."`
	journalFlags
}

func (c *publishCommand) Run(ctx context.Context, env Env) error {
	world, err := assets.LoadWorld(c.File)
	if err != nil {
		return err
	}
	release, err := c.publish(ctx, env, world)
	if err == nil {
		fmt.Fprintln(env.Stdout, release)
	}
	return err
}

func (f journalFlags) publish(ctx context.Context, env Env, world *level.Level) (release string, err error) {
	if world, err = env.game.Equip(world); err != nil {
		return "", err
	}
	if _, err := sim.NewBlueprint(world); err != nil {
		return "", err
	}
	config := f.shared()
	store, err := journal.Open(ctx, config)
	if err != nil {
		// A region that names only releases cannot be served until they are published.
		config.Shared = false
		if store, err = journal.Open(ctx, config); err != nil {
			return "", err
		}
		fmt.Fprintln(env.Stderr, "The journal has been set up.")
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if err := store.PublishAssets(ctx, world.Assets()); err != nil {
		return "", err
	}
	encoded := world.Encode()
	return level.Hash(encoded), store.Publish(ctx, encoded)
}
