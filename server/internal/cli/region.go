package cli

import (
	"context"
	"log/slog"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

type regionFlags struct {
	Config string   `xor:"worlds" placeholder:"FILE" help:"A region file that lists the worlds."`
	World  []string `xor:"worlds" sep:"none" placeholder:"FILE" help:"A world file to serve in place of the built-in ones. May be repeated."`
}

func (c *regionFlags) region() (*assets.Region, error) {
	switch {
	case c.Config != "":
		return assets.LoadRegion(c.Config)
	case len(c.World) > 0:
		return assets.RegionOfWorlds(c.World)
	default:
		return assets.DefaultRegion()
	}
}

func (c *regionFlags) layOut(_ context.Context, region *assets.Region, _ *journal.Store, _ *slog.Logger) (*atlas.Atlas, error) {
	return atlas.New(region)
}
