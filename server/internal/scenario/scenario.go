// Package scenario plays a scenario file headless, traces it, and checks what it expects.
package scenario

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/headless"
)

// Run plays a scenario, and calls trace after every so many ticks and after the
// last. It plays on past a failed expectation, and returns them all as [assets.Problems].
func Run(ctx context.Context, s *assets.Scenario, every int, trace func(Line) error) (err error) {
	store, err := journal.OpenMemory(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	region, err := start(ctx, s, store)
	if err != nil {
		return err
	}
	var failed assets.Problems
	tick := 0
	for i, step := range s.Steps {
		for n := range step.Ticks {
			applyInputs(region, &step, n == 0)
			if err := region.Tick(ctx); err != nil {
				return err
			}
			if tick++; tick%every == 0 || i == len(s.Steps)-1 && n == step.Ticks-1 {
				if err := trace(traceOf(region, tick)); err != nil {
					return err
				}
			}
		}
		if len(step.Expect.Travelers)+len(step.Expect.Objects) > 0 {
			failed = append(failed, check(step.Expect, traceOf(region, tick))...)
		}
	}
	if len(failed) > 0 {
		return failed
	}
	return nil
}

func start(ctx context.Context, s *assets.Scenario, store *journal.Store) (*headless.Region, error) {
	layout := &assets.Region{ID: "sim"}
	for _, world := range s.Worlds {
		layout.Worlds = append(layout.Worlds, assets.RegionWorld{
			ID: world.ID, Name: world.Name, Level: world, Instances: assets.ScenarioInstances, PlayerCap: math.MaxInt32,
		})
	}
	region, err := headless.Start(ctx, headless.Config{Region: layout, Journal: store, CommitDelay: s.CommitDelay, KeepAbsent: true})
	if err != nil {
		return nil, err
	}
	// Those with a place of their own go first, so that the others keep clear of them.
	for _, placed := range [...]bool{true, false} {
		for _, t := range s.Travelers {
			if (t.Position != nil) != placed {
				continue
			}
			if err := add(ctx, region, t, s.Worlds[0].Spawn); err != nil {
				return nil, fmt.Errorf("adding %s: %w", t.Name, err)
			}
		}
	}
	return region, nil
}

func add(ctx context.Context, region *headless.Region, t assets.Traveler, spawn level.Spawn) error {
	traveler := headless.Traveler{Name: t.Name}
	if t.Position != nil {
		traveler.At = &level.Spawn{Position: *t.Position, Yaw: spawn.Yaw}
	}
	if err := region.Add(ctx, traveler); err != nil {
		return err
	}
	if state, e := region.Find(t.Name); t.Yaw != nil {
		state.Gazes.Get(e).Yaw = *t.Yaw
	}
	return nil
}

func applyInputs(region *headless.Region, step *assets.Step, first bool) {
	inputs := map[string]sim.Input{}
	for _, hold := range step.Hold {
		in := sim.Input{Forward: hold.Forward, Right: hold.Right, Handbrake: hold.Handbrake}
		// Only once, so that a doorway or a turning deck can turn the traveler later.
		if first && hold.Yaw != nil {
			in.Looking, in.Gaze.Yaw = true, *hold.Yaw
		}
		inputs[hold.Traveler] = in
	}
	for _, press := range step.Press {
		if in := inputs[press.Traveler]; first {
			in.Buttons |= map[string]sim.Buttons{"interact": sim.Interact, "jump": sim.Jump}[press.Button]
			inputs[press.Traveler] = in
		}
	}
	for name, in := range inputs {
		if state, e := region.Find(name); state != nil {
			state.SetInput(e, in)
		}
	}
}
