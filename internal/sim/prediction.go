package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
)

// Premise is what a [Prediction] is told of one thing.
type Premise struct {
	Serial      uint32
	Key         string
	Description []byte
	// Words are spelt for Audience: exactly for a Predictor, and as for Everyone
	// if the thing is at rest.
	Words    []int32
	Audience Audience
}

// ErrOtherLevel means that a premise is of scenery that the prediction's level does not have.
var ErrOtherLevel = errors.New("the room runs another level")

// Prediction is a client's own simulation of a room's scenery and a few of its
// things. It steps as the room does, from whatever tick it was last told of.
type Prediction struct {
	state  *State
	things []ecs.Entity
}

// NewPrediction returns a prediction of a room that holds only scenery.
func NewPrediction(b *Blueprint, room string) *Prediction {
	return &Prediction{state: newState(b, room, 0, true)}
}

// Entities returns the things as they are predicted to be. They are only to be read.
func (p *Prediction) Entities() *Entities { return p.state.Entities }

// Rewind makes the prediction the room at a tick, with just the given things in
// it. After an error it must not be used again.
func (p *Prediction) Rewind(tick uint64, premises []Premise) error {
	s := p.state
	s.Tick = tick
	// Travelers are put back afresh, so that seats can change hands in any order.
	for _, e := range p.things {
		if s.Travelers.Has(e) {
			s.disembodyTraveler(e)
		}
	}
	for _, e := range p.things {
		serial := s.SerialOf(e)
		if !slices.ContainsFunc(premises, func(x Premise) bool { return x.Serial == serial }) {
			s.removeObject(e)
		}
	}
	s.authored.Clear(0, 0)
	if err := p.admit(premises); err != nil {
		return err
	}
	// A system sees the same of a thing whether it rests or moves.
	s.authored.Clear(rulebook.Predicted, 0)
	p.embody()
	s.TakeChanges()
	return nil
}

func (p *Prediction) admit(premises []Premise) (err error) {
	s := p.state
	p.things = p.things[:0]
	s.platforms.Each(func(e ecs.Entity, _ *path, _ *body) {
		id := s.Identities.Get(e)
		delete(s.bySerial, id.Serial)
		id.Serial = 0
	})
	for _, x := range premises {
		e := s.BySerial(x.Serial)
		switch {
		case !e.IsZero():
		case s.paths.Has(s.ByKey(x.Key)): // A platform follows from the tick, and a door from that and its last move.
			s.number(s.ByKey(x.Key), x.Serial)
			continue
		case isSceneryKey(x.Key):
			return ErrOtherLevel
		default:
			if e, err = s.Describe(x.Serial, x.Description); err != nil {
				return err
			}
		}
		p.things = append(p.things, e)
	}
	for _, x := range premises {
		e := s.BySerial(x.Serial)
		isDoor := s.doorStates.Has(e)
		if isDoor || !s.paths.Has(e) {
			s.Apply(x.Words, e, x.Audience)
		} else {
			s.Layout(x.Audience).ApplyAuthored(s.Entities, x.Words, e)
		}
		if isDoor != s.doorStates.Has(e) {
			if s.paths.Has(e) {
				return ErrOtherLevel
			}
			return fmt.Errorf("the state of %s does not have the components of its kind", s.KeyOf(e))
		}
	}
	for _, e := range p.things {
		if s.isMisshapen(e) || s.vehicles.Has(e) && (!s.Wheels.Has(e) || !s.brakes.Has(e)) {
			return fmt.Errorf("the state of %s does not have the components of its kind", s.KeyOf(e))
		}
	}
	return nil
}

// embody is State.embody for things of which some are in the physics already.
func (p *Prediction) embody() {
	s := p.state
	s.platforms.Each(func(e ecs.Entity, path *path, _ *body) { s.placeOnPath(e, path.object) })
	for _, e := range p.things {
		if s.Objects.Has(e) && !s.bodies.Has(e) {
			s.heldBy.Remove(e)
			s.embodyObject(e)
		}
	}
	for _, e := range p.things {
		if s.Travelers.Has(e) {
			s.embodyTraveler(e)
		} else if j := s.joints.Get(e); j == nil || !j.to.IsZero() && !s.World.Alive(j.to) {
			s.embodyJoint(e)
		}
	}
	for _, e := range p.things {
		// A vehicle that sleeps would wake if the next step changed its input.
		if v := s.vehicles.Get(e); v != nil {
			in := s.intents.Get(v.riders[0]).input()
			s.steer(e, in, 0, in.Forward == 0)
		}
	}
	for _, e := range p.things {
		if s.bodies.Has(e) {
			s.sync(e)
		}
	}
}

// input is neutral for nobody's intent.
func (i *intent) input() Input {
	if i == nil {
		return Input{}
	}
	return Input{Forward: i.Forward, Right: i.Right, Handbrake: i.Handbrake}.Clamped()
}

// Step advances one tick. The traveler with the serial has the input, and all
// others go on as they last did.
func (p *Prediction) Step(traveler uint32, in Input) {
	s := p.state
	s.players.Each(func(e ecs.Entity, own *Input, _ *Gaze) {
		if s.SerialOf(e) == traveler {
			*own = in.Clamped()
		} else {
			*own = s.intents.Get(e).input()
			own.Own = s.systems.heldControls(e)
		}
	})
	s.Step()
}

// TakeControls has the travelers of an island that [Prediction.Cross] has brought go on with the game's own controls.
func (p *Prediction) TakeControls(from *Prediction) {
	if y := p.state.systems; y != nil && y.controls != nil {
		p.state.players.Each(func(e ecs.Entity, _ *Input, _ *Gaze) {
			*y.controls.Ensure(e) = from.state.systems.heldControls(from.state.ByKey(p.state.KeyOf(e)))
		})
	}
}
