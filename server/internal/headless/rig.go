package headless

import (
	"context"

	"github.com/wayfare/wayfare/internal/rig"
)

type (
	// Config is what a Region is made from.
	Config = rig.Config
	// Link describes a bad network.
	Link = rig.Link
	// Traveler is someone to add.
	Traveler = rig.Traveler
)

func init() {
	rig.Start = func(ctx context.Context, config Config) (rig.Region, error) {
		region, err := Start(ctx, config)
		if err != nil {
			return nil, err
		}
		return region, nil
	}
}
