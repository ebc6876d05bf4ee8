package host

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
)

// sight works out which tick a client drew each thing at, as the client itself does.
type sight struct {
	state  *sim.State
	viewer *Viewer
}

// SightOf returns how a viewer saw the room when they gave the input of the last step. A nil one sees the present.
func (b *Broadcaster) SightOf(v *Viewer) sim.Sight { return sight{b.state, v} }

func (s sight) TicksBehind(e ecs.Entity) float32 {
	v := s.viewer
	if v == nil || v.inputs.view == 0 || e == v.self {
		return 0
	}
	// An input that stands in for missing ones was given that much earlier.
	behind := float32(max(0, -v.inputs.lead()))
	if v.inputs.view.Predicts() && !s.state.Travelers.Has(e) && slices.Contains(v.serials, s.state.SerialOf(e)) {
		return behind + protocol.MeanInputAge
	}
	distance := s.state.Motions.Get(e).Position.Sub(s.state.Motions.Get(v.self).Position).Length()
	return behind + v.inputs.view.Ticks() + protocol.Lag(distance, v.schedule.meanStride)
}
