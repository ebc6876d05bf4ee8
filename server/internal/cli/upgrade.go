package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

type upgradeCommand struct {
	Target string `arg:"" name:"world|room" help:"A world, like court, or one of its rooms, like court:2."`
	To     string `placeholder:"HASH" help:"The release to move to (default: the world's current one)."`
	DryRun bool   `help:"List what would change, and change nothing."`
	Region string `placeholder:"ID" help:"The region, if several in the journal have that world."`
	journalFlags

	world    string
	instance int // 0: all
}

func (c *upgradeCommand) Validate() error {
	name := c.Target
	if rest, full := strings.CutPrefix(name, "route:"); full && strings.Contains(rest, ":") {
		c.Region, name, _ = strings.Cut(rest, ":")
	}
	world, number, isRoom := strings.Cut(name, ":")
	instance, err := strconv.Atoi(number)
	if isRoom && (err != nil || instance < 1) {
		return fmt.Errorf("%q is no room; allowed: a world, like court, or a room, like court:2", c.Target)
	}
	c.world, c.instance = world, instance
	return nil
}

func (c *upgradeCommand) Run(ctx context.Context, env Env) (err error) {
	store, err := journal.Open(ctx, c.shared())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	world, err := c.find(ctx, store)
	if err != nil {
		return err
	}
	to, hash, err := c.destination(ctx, store, world)
	if err != nil {
		return err
	}
	upgrade := journal.Upgrade{Region: world.Region, World: world.ID, Release: hash, DryRun: c.DryRun}
	if c.instance > 0 {
		upgrade.Room = atlas.RoomID(world.Region, world.ID, c.instance)
	}
	pins, err := store.Upgrade(ctx, upgrade)
	if err != nil {
		return err
	}
	if len(pins) == 0 {
		return fmt.Errorf("%s has never run, so there is nothing to upgrade: a new room starts on the current release", c.Target)
	}
	return c.report(env, pins, hash, changesTo(to, library(ctx, store)))
}

func (c *upgradeCommand) find(ctx context.Context, store *journal.Store) (journal.World, error) {
	worlds, err := store.Worlds(ctx)
	if err != nil {
		return journal.World{}, err
	}
	worlds = slices.DeleteFunc(worlds, func(w journal.World) bool { return w.ID != c.world || c.Region != "" && w.Region != c.Region })
	switch len(worlds) {
	case 0:
		return journal.World{}, fmt.Errorf("no world %q has been served from this journal in %s", c.world, cmp.Or(c.Region, "any region"))
	case 1:
		return worlds[0], nil
	}
	var regions []string
	for _, w := range worlds {
		regions = append(regions, w.Region)
	}
	return journal.World{}, fmt.Errorf("several regions have a world %q; choose with --region: %s", c.world, strings.Join(regions, ", "))
}

// destination returns the release to move to, under the world's id, as a region file that named it would have it.
func (c *upgradeCommand) destination(ctx context.Context, store *journal.Store, world journal.World) (*level.Level, string, error) {
	hash := cmp.Or(c.To, world.Release)
	named, err := library(ctx, store)(hash)
	if errors.Is(err, journal.ErrUnknown) {
		return nil, "", fmt.Errorf("%w; allowed: a hash that `wayfare publish` has printed", err)
	} else if err != nil {
		return nil, "", err
	}
	to := named.Renamed(world.ID)
	if to != named {
		hash = level.Hash(to.Encode())
	}
	if world.Follows && hash != world.Release {
		return nil, "", fmt.Errorf("the world %q is served from a file or a built-in, so its rooms would move straight back; "+
			`name a "release" in the region file first`, world.ID)
	}
	if to != named && !c.DryRun {
		err = store.Publish(ctx, to.Encode())
	}
	return to, hash, err
}

func (c *upgradeCommand) report(env Env, pins []journal.Pin, hash string, changes func(from string) string) error {
	verb, running := "moved", 0
	if c.DryRun {
		verb = "would move"
	}
	for _, pin := range pins {
		switch name := atlas.ShortName(pin.Room); {
		case pin.Release == hash:
			fmt.Fprintf(env.Stdout, "%s: has %.12s already\n", name, hash)
		case pin.InPlay:
			running++
			fmt.Fprintf(env.Stdout, "%s: is running, and stays on %.12s\n", name, pin.Release)
		default:
			fmt.Fprintf(env.Stdout, "%s: %s from %.12s to %.12s (%s)\n", name, verb, pin.Release, hash, changes(pin.Release))
		}
	}
	const advice = "a room stops once it has been empty for a minute, or when the last server does"
	switch {
	case running > 0 && c.instance > 0 && !c.DryRun:
		return errors.New("only a stopped room can be upgraded: " + advice)
	case running > 0:
		fmt.Fprintf(env.Stderr, "Left running: %s. Upgrade again later: %s.\n", counted(running, "room"), advice)
	}
	return nil
}
