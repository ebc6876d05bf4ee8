package cli

import (
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/plug"
)

type regionFlags struct {
	Config    string   `xor:"worlds" placeholder:"FILE" help:"A region file that lists the worlds."`
	World     []string `xor:"worlds" sep:"none" placeholder:"FILE" help:"A world file to serve in place of the built-in ones. May be repeated."`
	DropRooms []string `placeholder:"ROOM" help:"Confirm that the region file leaves out these rooms or worlds, like court:3, although travelers are in them. Nothing is deleted."`
}

// region reads all that it can before a journal is opened.
func (c *regionFlags) region(game plug.Game) (*assets.Region, error) {
	switch {
	case c.Config != "":
		return game.Catalog(nil).LoadRegion(c.Config)
	case len(c.World) > 0:
		return assets.RegionOfWorlds(c.World)
	default:
		return game.Catalog(nil).DefaultRegion()
	}
}

// layOut completes a region with the releases that it names, and checks it against the rooms in the journal.
func (c *regionFlags) layOut(ctx context.Context, game plug.Game, region *assets.Region, store *journal.Store, log *slog.Logger) (_ *atlas.Atlas, err error) {
	if slices.ContainsFunc(region.Worlds, func(w assets.RegionWorld) bool { return w.Level == nil }) {
		if region, err = game.Catalog(library(ctx, store)).LoadRegion(c.Config); err != nil {
			return nil, err
		}
	}
	layout, err := game.LayOut(region)
	if err != nil {
		return nil, err
	}
	if err := c.confirmDrops(ctx, layout, store, log); err != nil {
		return nil, err
	}
	if err := layout.Publish(ctx, store); err != nil {
		return nil, err
	}
	return layout, c.keepRegionFiles(ctx, region, layout, store)
}

func library(ctx context.Context, store *journal.Store) assets.Library {
	return func(release string) (*level.Level, error) {
		encoded, err := store.Level(ctx, release)
		if err != nil {
			return nil, err
		}
		decoded, err := level.Decode(encoded)
		if err != nil {
			return nil, fmt.Errorf("release %s cannot be read by this wayfare: %w", release, err)
		}
		return decoded, nil
	}
}
