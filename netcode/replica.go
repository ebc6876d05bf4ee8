package netcode

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
)

// maxUndescribed is how many things snapshots can tell of while their roster is on its way.
const maxUndescribed = 1 << 16

// replica is the client's copy of one room.
type replica struct {
	protocol.Enter
	release       // Its level is nil until one has been loaded.
	outdated bool // The room has changed since.
	entities *sim.Entities
	rules    *rules.Rules
	commons  []byte // The room's own components, as they were last told.
	overlay  overlay
	coder    *protocol.Coder
	tracks   []*track // In order of serial.
	// described is the highest serial so far. One above it is yet to be
	// described; a lower one that is missing has gone.
	described uint32

	snapshots snapshots
	clock     clock
	predictor *predictor // Nil unless the client predicts, and has the level.
	heading   heading
	turnedAt  uint32 // When a teleport last turned the player, as [sim.Teleported] has it.

	// ground is nil until it has been built as told. While a newer one is fetched, it stays.
	ground *ground.Ground
	told   *statement

	outlook outlook
	// glimpsed marks a room beyond a doorway. It is live once its vista has told of its things.
	glimpsed, live bool
	vista          uint32
	staged         *sim.Prediction // Its collision, built ahead of a crossing.

	leaving []*track // Things that have gone, and are still drawn.
	drawn   bool     // Something of it has been.
	views   uint64
	scene   Scene
}

func newReplica(m protocol.Enter, r *rules.Rules) *replica {
	entities := sim.NewReplica(r)
	return &replica{
		Enter: m, rules: r, entities: entities, turnedAt: uint32(m.Tick),
		coder: protocol.NewCoder(entities.Layout(sim.Everyone)), snapshots: newSnapshots(m.Era, entities),
	}
}

// find is a binary search by hand: the wasm inlines nothing here, and would make two calls for each probe.
func (p *replica) find(serial uint32) (int, bool) {
	low, high := 0, len(p.tracks)
	for low < high {
		if middle := (low + high) >> 1; p.tracks[middle].Serial < serial {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(p.tracks) && p.tracks[low].Serial == serial
}

// track returns the track of a thing that has been described, or nil.
func (p *replica) track(serial uint32) *track {
	if serial == 0 { // Most things have no holder or support.
		return nil
	}
	if i, ok := p.find(serial); ok && !p.tracks[i].entity.IsZero() {
		return p.tracks[i]
	}
	return nil
}

// expect returns the track of a thing that may be yet to come, or nil if it has gone.
func (p *replica) expect(serial uint32) *track {
	switch i, ok := p.find(serial); {
	case ok:
		return p.tracks[i]
	case serial <= p.described || p.glimpsed:
		return nil
	default:
		return p.provide(serial)
	}
}

func (p *replica) provide(serial uint32) *track {
	i, ok := p.find(serial)
	if !ok {
		p.tracks = slices.Insert(p.tracks, i, &track{Description: Description{Serial: serial}, words: make([]int32, p.coder.Words)})
	}
	return p.tracks[i]
}

func (p *replica) takeRoster(m protocol.Roster, emit func(Event)) error {
	p.overlay.current, p.overlay.unresolved = false, true
	for _, serial := range m.Gone {
		if i, ok := p.find(serial); ok && !p.tracks[i].entity.IsZero() {
			p.dismiss(i, m.Capture)
			emit(Vanished{Serial: serial})
		}
	}
	for _, d := range m.Come {
		t, err := p.describe(d, m.Capture)
		if err != nil {
			return err
		}
		emit(Appeared{t.Description})
	}
	for _, t := range p.tracks {
		if t.pending {
			p.resolve(t)
		}
	}
	return nil
}

func (p *replica) describe(d protocol.Description, capture uint64) (*track, error) {
	if p.glimpsed && len(p.tracks) >= protocol.MaxSighted || !p.glimpsed && d.Serial <= p.described {
		return nil, fmt.Errorf("serial %d is out of order, or one too many", d.Serial)
	}
	e, err := p.entities.Describe(d.Serial, d.Record)
	if err != nil {
		return nil, err
	}
	t, id := p.provide(d.Serial), p.entities.Identities.Get(e)
	t.entity, t.record, t.Key, t.Kind, p.described = e, slices.Clone(d.Record), id.Key, id.Kind, d.Serial
	t.radius, t.awaited = p.entities.Radius(e), p.drawn && d.Serial != p.Self
	p.leaving = slices.DeleteFunc(p.leaving, func(earlier *track) bool { return earlier.Key == t.Key })
	if traveler := p.entities.Travelers.Get(e); traveler != nil {
		t.Name = traveler.Name
	} else {
		t.Object = p.entities.Objects.Get(e).Definition
		t.Name = t.Object.Label
	}
	// A snapshot may have overtaken the roster.
	if !t.pending {
		if _, ok := p.coder.Read(d.State, t.words); !ok {
			return nil, fmt.Errorf("the state of %s is malformed", t.Key)
		}
		t.capture, t.pending = capture, true
	}
	return t, nil
}

// update takes the states that a snapshot held.
func (p *replica) update(states *protocol.States, capture uint64) error {
	for i, serial := range states.Serials {
		if t := p.expect(serial); t != nil && capture > t.capture {
			copy(t.words, states.At(i))
			t.capture = capture
			p.resolve(t)
		}
	}
	if len(p.tracks) > p.entities.World.Len()+maxUndescribed {
		return errors.New("snapshots tell of too many things that no roster has")
	}
	return nil
}

// resolve turns a track's words into a sample, if all that they name has been described.
func (p *replica) resolve(t *track) {
	if t.pending = t.entity.IsZero() || !p.entities.Apply(t.words, t.entity, sim.Everyone); t.pending {
		return
	}
	s := p.sample(source{Entities: p.entities}, t.entity, orZero(p.entities.Motions.Get(t.entity)), orZero(p.entities.Gazes.Get(t.entity)))
	s.time = float64(t.capture * protocol.TicksPerDatagram)
	t.receive(&s)
}

// sample reads a thing from the replica's entities or the prediction's.
func (p *replica) sample(n source, e ecs.Entity, motion sim.Motion, gaze sim.Gaze) sample {
	stance, seated := orZero(n.Stances.Get(e)), orZero(n.Seats.Get(e))
	s := sample{State: State{
		Pose:     motion.Pose(),
		Velocity: motion.Velocity,
		Gaze:     gaze,
		Wheels:   orZero(n.Wheels.Get(e)),
		Grounded: stance.Grounded,
		Swimming: stance.Swimming,
		Flying:   stance.Flying,
		Limp:     stance.IsLimp(),
		Support:  n.serialOf(stance.Support, p),
		Vehicle:  n.serialOf(seated.Vehicle, p),
		Seat:     int(seated.Seat),
		Holder:   n.serialOf(orZero(n.Holdings.Get(e)).By, p),
		Count:    n.Count(e),
	}}
	s.Pose.Rotation, s.upright = s.Pose.Rotation.Normalized(), n.Travelers.Has(e) && s.Vehicle == 0
	s.carrier, s.teleports = p.carrierOf(n, e), orZero(n.Teleports.Get(e)).Count
	return s
}

// carrierOf returns the track of what carries e, or nil.
func (p *replica) carrierOf(n source, e ecs.Entity) *track {
	if by := orZero(n.Carriers.Get(e)).By; !by.IsZero() {
		return p.track(n.serialOf(by, p))
	}
	return nil
}

// passage returns the crossing that is predicted, or nil.
func (p *replica) passage() *passage {
	if p.predictor == nil {
		return nil
	}
	return p.predictor.passage
}

func (p *replica) stopPredicting() {
	if p.predictor != nil {
		p.predictor.stop()
		p.predictor = nil
	}
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
