package room

import (
	"slices"

	"github.com/wayfare/wayfare/internal/sim"
)

// judgePresses lets the games refuse what each press would do. That is done to the
// input, before the step, so a replay needs no game.
func (r *Room) judgePresses() {
	if len(r.games.list) == 0 {
		return
	}
	r.games.claimed = r.games.claimed[:0]
	for _, p := range r.players {
		in := r.state.InputOf(p.traveler)
		given := in.Buttons
		if in.Buttons, p.postponed = given|p.postponed, 0; in.Buttons != 0 && !r.allows(p, in) {
			in.Buttons &^= sim.Interact | sim.Jump
		}
		if in.Buttons != given {
			r.state.SetInput(p.traveler, in)
		}
	}
}

func (r *Room) allows(p *player, in sim.Input) bool {
	prompt := r.state.Pressing(p.traveler, in)
	boarding := prompt.Action == sim.ActionDrive || prompt.Action == sim.ActionRide
	switch {
	case prompt.Action == sim.ActionNone, prompt.Action == sim.ActionBlocked, prompt.Action == sim.ActionLand:
		return true
	case boarding && slices.Contains(r.games.claimed, prompt.Target):
		p.postponed = in.Buttons // What it does depends on the press before it.
		return false
	}
	reason := r.verdict(func(g Game) error { return g.Interact(p.traveler, prompt) })
	if boarding && reason == "" {
		reason = r.verdict(func(g Game) error { return g.MaySit(p.traveler, prompt.Target) })
	}
	if reason != "" {
		r.notify(reason, p.traveler)
		return false
	}
	if boarding {
		r.games.claimed = append(r.games.claimed, prompt.Target)
	}
	// A hook may have moved things, and the press must not do what nobody was asked about.
	return r.state.Pressing(p.traveler, in) == prompt
}
