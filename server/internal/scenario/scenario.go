// Package scenario plays a scenario file headless, traces it, and checks what it expects.
package scenario

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/headless"
)

// Run plays a scenario, and calls trace after every so many ticks and after the
// last. It plays on past a failed expectation, and returns them all as [assets.Problems].
// Of config, it takes the Game, the Log and where to Record.
func Run(ctx context.Context, s *assets.Scenario, config headless.Config, every int, trace func(Line) error) (err error) {
	store, err := journal.OpenMemory(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	told := notices{}
	region, err := headless.Start(ctx, headless.Config{
		Region: layoutOf(s), Journal: store, CommitDelay: s.CommitDelay, KeepAbsent: true, Told: told.add,
		Game: config.Game, Log: config.Log, Record: config.Record,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, region.Close()) }()
	if err := addTravelers(ctx, region, s); err != nil {
		return err
	}
	return play(ctx, region, s, told, every, trace)
}

func play(ctx context.Context, region *headless.Region, s *assets.Scenario, told notices, every int, trace func(Line) error) error {
	inputs := firstInputs(s)
	var failed assets.Problems
	tick := 0
	for i, step := range s.Steps {
		clear(told)
		if giveOrders(region, s, step.Orders); step.Crater != nil {
			if err := region.Reshape(*step.Crater); err != nil {
				return fmt.Errorf("the crater of step %d: %w", i+1, err)
			}
		}
		for n := range step.Ticks {
			addInputs(inputs, &step, n == 0)
			giveInputs(region, inputs)
			if err := region.Tick(ctx); err != nil {
				return err
			}
			if tick++; tick%every == 0 || i == len(s.Steps)-1 && n == step.Ticks-1 {
				if err := trace(Trace(region.Rooms(), tick)); err != nil {
					return err
				}
			}
		}
		failed = append(failed, check(step.Expect, region, told, tick)...)
	}
	if len(failed) > 0 {
		return failed
	}
	return nil
}

func layoutOf(s *assets.Scenario) *assets.Region {
	layout := &assets.Region{ID: regionID}
	for _, world := range s.Worlds {
		layout.Worlds = append(layout.Worlds, assets.RegionWorld{
			ID: world.ID, Name: world.Name, Level: world, Instances: assets.ScenarioInstances, PlayerCap: math.MaxInt32,
		})
	}
	return layout
}

func addTravelers(ctx context.Context, region *headless.Region, s *assets.Scenario) error {
	// Those with a place of their own go first, so that the others keep clear of them.
	for _, placed := range [...]bool{true, false} {
		for _, t := range s.Travelers {
			if (t.Position != nil) != placed {
				continue
			}
			traveler := headless.Traveler{Name: t.Name}
			if placed {
				traveler.At = &level.Spawn{Position: *t.Position, Yaw: s.Worlds[0].Spawn.Yaw}
			}
			if err := region.Add(ctx, traveler); err != nil {
				return fmt.Errorf("adding %s: %w", t.Name, err)
			}
		}
	}
	return nil
}
