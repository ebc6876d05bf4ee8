package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/internal/sim/internal/schema"
	"github.com/wayfare/wayfare/physics"
)

var audienceRules = [audiences]rulebook.Use{Everyone: rulebook.Public, Owner: rulebook.Private, Predictor: rulebook.Predicted}

// declareAuthored adds a game's components, after all of the engine's.
func (n *Entities) declareAuthored(r *rules.Rules) {
	n.authored = rulebook.NewStore((*rulebook.Book)(r), authoredThings{n})
	for a, use := range audienceRules {
		for _, c := range n.authored.Book().Sent(use) {
			n.layouts[a].addAuthored(c)
		}
	}
}

// Components makes these entities a [rules.World]. In a [State], each write to one is a recorded call.
func (n *Entities) Components() *rules.Components { return (*rules.Components)(n.authored) }

type authoredThings struct{ *Entities }

func (n authoredThings) Aim(traveler ecs.Entity, yaw, pitch float32) physics.Vec3 {
	gaze := n.Gazes.Get(traveler)
	if gaze == nil {
		return physics.Vec3{}
	}
	rise, level := physics.SinCos(gaze.Pitch + pitch)
	return physics.QuatFromYaw(gaze.Yaw + yaw).Rotate(physics.Vec3{Y: rise, Z: -level})
}

// wrote follows each of the game's writes. Those of a predicted system are part of their step.
func (s *State) wrote(c *rulebook.Component, e ecs.Entity) {
	if t := s.tape.begin(callSetComponent); t != nil {
		t.text(c.Name).thing(e).bytes(s.authored.Value(c, e)).end()
	}
	if e != rulebook.Room {
		s.noteChange(e)
	} else {
		s.roomEdition++
	}
}

func (s *State) replaySetComponent(p *playback) {
	name, e, value := p.text(), p.thingOrNone(), p.bytes()
	c := s.authored.Book().Component(name)
	if c == nil {
		p.fail("it has the component %q, which this build does not declare: replay it with the game's own binary", name)
	}
	if err := s.authored.SetValue(c, e, value); err != nil {
		p.fail("its component %q is malformed: %w", name, err)
	}
	s.wrote(c, e)
}

// quantiseAuthored is the part of Quantise for a game's components.
func (n *Entities) quantiseAuthored(words []int32, e ecs.Entity, layout *Layout, serials schema.Serials) {
	for i := layout.own; i < len(layout.Components); i++ {
		if c := &layout.Components[i]; n.authored.GetWords(words[c.First:c.End], c.authored, e, serials) {
			words[0] |= 1 << i
		}
	}
}

// ApplyAuthored is the part of [Entities.Apply] for a game's components. A thing that the replica lacks is zero in them.
func (l *Layout) ApplyAuthored(to *Entities, words []int32, e ecs.Entity) {
	for i := l.own; i < len(l.Components); i++ {
		c := &l.Components[i]
		to.authored.SetWords(words[c.First:c.End], words[0]&(1<<i) != 0, c.authored, e, to)
	}
}
