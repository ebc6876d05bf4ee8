package headless

import (
	"context"

	"github.com/wayfare/wayfare/internal/rig"
)

// These are declared where the benchmarks can import them.
type (
	Config   = rig.Config   // What a Region is made from.
	Link     = rig.Link     // A bad network.
	Traveler = rig.Traveler // Someone to add.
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
