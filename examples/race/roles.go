package main

import (
	"context"
	"fmt"
	"math"

	"github.com/wayfare/wayfare/server/agent"
)

const ticksPerSecond = 60

// drive renews its intent with every observation, until the finish.
func (p *player) drive(ctx context.Context, follow agent.Intent) error {
	const ends = 6 // Metres in which to set off, and to pull up.
	var start, missed uint64
	slowest, fastest := math.Inf(1), 0.0
	return p.play(ctx, func(o agent.Observation) (agent.Intent, bool) {
		if o.Progress == nil {
			start = o.Tick
			return follow, false
		}
		missed += o.Missed.Observations
		if speed := speedOf(o.Self); o.Progress.Distance > ends && o.Progress.Distance < o.Progress.Length-ends {
			slowest, fastest = min(slowest, speed), max(fastest, speed)
		}
		switch {
		case o.Progress.Finished:
			fmt.Printf("%s finished in %.1f s, at %.1f to %.1f m/s, and missed %d observations\n",
				o.Self.Name, float64(o.Tick-start)/ticksPerSecond, slowest, fastest, missed)
			return agent.Intent{Do: agent.Stop}, true
		case o.Braking == agent.Overturned:
			return agent.Intent{Do: agent.Interact}, false
		default:
			return follow, false
		}
	})
}

// shell aims where each moving vehicle in turn will soon be, as often as the skill allows.
func (p *player) shell(ctx context.Context, skill agent.Skill, over func() bool) error {
	const lead = 1.8 // Seconds.
	var ready uint64
	counts := map[agent.EventKind]int{}
	err := p.play(ctx, func(o agent.Observation) (agent.Intent, bool) {
		for _, event := range o.Events {
			counts[event.Kind]++
		}
		var targets []agent.Point
		for _, t := range o.Near {
			at := agent.Point{X: t.Position.X + lead*t.Velocity.X, Z: t.Position.Z + lead*t.Velocity.Z}
			distance := math.Hypot(float64(at.X-o.Self.Position.X), float64(at.Z-o.Self.Position.Z))
			if t.Seat == 1 && speedOf(t) > 3 && distance < float64(skill.Range)-2 {
				targets = append(targets, at)
			}
		}
		if o.Tick < ready || len(targets) == 0 {
			return agent.Intent{}, over()
		}
		ready = o.Tick + uint64(skill.Cooldown*ticksPerSecond) + agent.ObserveEvery
		return agent.Intent{Do: agent.Use, Skill: skill.ID, At: &targets[counts[agent.Cast]%len(targets)]}, false
	})
	fmt.Printf("%s made %d craters, and was refused %d times\n", p.seen.Self.Name, counts[agent.Impact], counts[agent.Refused])
	return err
}

func speedOf(t agent.Thing) float64 { return math.Hypot(float64(t.Velocity.X), float64(t.Velocity.Z)) }
