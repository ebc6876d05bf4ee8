package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/sim"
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

func (c *publishCommand) Run(ctx context.Context, env Env) (err error) {
	world, err := assets.LoadWorld(c.File)
	if err != nil {
		return err
	}
	if world, err = env.game.Equip(world); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if _, err := sim.NewBlueprint(world); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	config := c.shared()
	store, err := journal.Open(ctx, config)
	if err != nil {
		// A region that names only releases cannot be served until they are published.
		config.Shared = false
		if store, err = journal.Open(ctx, config); err != nil {
			return err
		}
		fmt.Fprintln(env.Stderr, "The journal has been set up.")
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if err := store.PublishAssets(ctx, world.Assets()); err != nil {
		return err
	}
	encoded := world.Encode()
	if err := store.Publish(ctx, encoded); err != nil {
		return err
	}
	fmt.Fprintln(env.Stdout, level.Hash(encoded))
	return nil
}
