package netcode

import (
	"errors"
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// maxLead is the most ticks that a prediction runs ahead of the last snapshot.
// Beyond that the traveler stands still, and no replay is longer.
const maxLead = 96

// foresight is what was predicted for one input.
type foresight struct {
	input, tick uint64
	digest      uint32
}

// revision is a thing as it was predicted before a replay.
type revision struct {
	track  *track
	sample sample
}

// predictor runs the real simulation ahead of the server, on the inputs that it has yet to apply.
type predictor struct {
	*sim.Prediction // Nil until the first replay, which can take over a stage.
	replica         *replica
	pilot           *pilot

	premises premises
	cast     uint32   // The premises' at the last rewind.
	stale    bool     // The doorways or the room's own components have changed since.
	revised  bool     // So has the level, or a thing's definition.
	passage  *passage // Nil unless the prediction has taken the traveler through an aperture.
	beyond   premises // Those of the passage's stage.
	drawn    []*track // Those that are drawn from the prediction.
	// The prediction is of tick, after the input numbered reached.
	tick, reached uint64
	foreseen      [maxLead + 1]foresight // By input.
	words         []int32
	before        []revision
}

func newPredictor(r *replica, pilot *pilot) *predictor {
	return &predictor{replica: r, pilot: pilot, words: make([]int32, r.entities.Layout(sim.Predictor).Words)}
}

// active reports whether anything is predicted. If so, the player's own traveler is.
func (p *predictor) active() bool { return len(p.drawn) > 0 }

// reconcile takes the newest snapshot. If that is not what was foreseen, it
// rewinds and replays, and returns how far that moved the traveler.
func (p *predictor) reconcile() (correction float32, err error) {
	h := &p.replica.snapshots.header
	if !p.replica.hasGround() || !p.premises.gather(p.replica) {
		p.stop()
		return 0, nil
	}
	if p.active() && !p.stale && p.cast == p.premises.cast && *p.foresight(h.Applied) == (foresight{h.Applied, h.Tick(), p.premises.moving}) {
		return 0, nil
	}
	if !p.active() {
		return 0, p.replay()
	}
	return p.correct()
}

func (p *predictor) correct() (correction float32, err error) {
	self := p.drawn[0]
	position, reached, teleports := p.position(), p.reached, self.newest().teleports
	if err := p.revise(float64(reached), func(t *track, before *sample) { t.hide(before, t.predicted.last()) }); err != nil {
		return 0, err
	}
	if reached != p.reached || teleports != self.newest().teleports {
		return 0, nil // It has only caught up after a want of snapshots, or been put elsewhere.
	}
	return p.position().Sub(position).Length(), nil
}

// position returns where the traveler is predicted to be, in their room's coordinates.
func (p *predictor) position() physics.Vec3 {
	n := p.source()
	position := n.Motions.Get(n.ByKey(p.drawn[0].Key)).Position
	if p.passage != nil {
		return p.passage.shift.ApplyInverse(position)
	}
	return position
}

func (p *predictor) source() source {
	if p.passage != nil {
		return source{p.passage.stage.Entities(), p.passage}
	}
	return source{Entities: p.Entities()}
}

// redo replays for an open input that has changed since a moment, from which things go on.
func (p *predictor) redo(moment float64) error {
	if !p.active() || !p.premises.gather(p.replica) {
		p.stop()
		return nil
	}
	return p.revise(moment, func(t *track, before *sample) {
		if len(t.predicted) == 2 && before.time > t.predicted[0].time && before.time < t.predicted[1].time {
			t.predicted[0] = *before
		}
	})
}

// revise replays, and then shows mend how each thing that is still drawn from the prediction was at a moment.
func (p *predictor) revise(moment float64, mend func(t *track, before *sample)) error {
	p.before = p.before[:0]
	for _, t := range p.drawn {
		p.before = append(p.before, revision{t, t.predicted.at(moment)})
	}
	if err := p.replay(); err != nil {
		return err
	}
	for i := range p.before {
		if r := &p.before[i]; len(r.track.predicted) > 0 {
			mend(r.track, &r.sample)
		}
	}
	return nil
}

func (p *predictor) replay() error {
	h, last := &p.replica.snapshots.header, p.passage
	if p.stop(); p.Prediction == nil {
		if p.Prediction = p.replica.takeStage(); p.Prediction == nil {
			p.Prediction = sim.NewPrediction(p.replica.blueprint, p.replica.Room)
		}
	}
	if p.revised {
		if err := p.Revise(p.replica.blueprint); err != nil {
			return err
		}
		p.revised, last = false, nil
	}
	p.SetGround(p.replica.ground)
	switch err := errors.Join(p.Rewind(h.Tick(), p.premises.list), p.replica.readCommons(p.Entities())); {
	case errors.Is(err, sim.ErrOtherLevel):
		p.replica.stopPredicting() // Until that level has come.
		return nil
	case err != nil:
		return err
	}
	// What others will do cannot be known, so they are drawn as they were: on whatever is predicted.
	p.drawn = slices.DeleteFunc(append(p.drawn, p.premises.tracks...), func(t *track) bool {
		return t.Kind == sim.KindItem || t.Kind == sim.KindTraveler && t.Serial != p.replica.Self
	})
	p.cast, p.stale, p.tick, p.reached = p.premises.cast, false, h.Tick(), h.Applied
	if clear(p.foreseen[:]); last != nil {
		p.resume(last)
	}
	p.advance()
	return nil
}

func (p *predictor) stop() {
	for _, t := range p.drawn {
		t.predicted = t.predicted[:0]
	}
	p.drawn, p.passage = p.drawn[:0], nil
}

// advance steps through the inputs that have not been predicted yet.
func (p *predictor) advance() {
	if !p.active() {
		return
	}
	last := min(p.pilot.open, p.replica.snapshots.header.Applied+maxLead)
	if len(p.drawn[0].predicted) == 0 {
		p.sample()
	}
	for p.reached < last {
		p.reached, p.tick = p.reached+1, p.tick+1
		in := protocol.Pack(p.pilot.entry(p.reached).input).Unpack()
		in.Gaze.Yaw += p.replica.Turn
		if p.step(in); p.reached+1 >= last {
			p.sample()
		}
	}
}

func (p *predictor) step(in sim.Input) {
	if x := p.passage; x != nil {
		in.Gaze.Yaw += x.turn
		x.stage.Step(x.self, in)
		return
	}
	p.Step(p.replica.Self, in)
	if at, ok := p.Passed(p.replica.Self); ok {
		p.watchPlane(at)
	}
	if (p.tick-p.replica.snapshots.header.Tick())%protocol.TicksPerDatagram == 0 {
		*p.foresight(p.reached) = foresight{p.reached, p.tick, p.digest()}
	}
}

func (p *predictor) foresight(input uint64) *foresight {
	return &p.foreseen[input%uint64(len(p.foreseen))]
}

func (p *predictor) digest() (sum uint32) {
	n := p.Entities()
	for _, t := range p.premises.tracks[:p.premises.exact] {
		n.Quantise(p.words, n.BySerial(t.Serial), sim.Predictor)
		sum += protocol.Hash(t.Serial, p.words)
	}
	return sum
}

// sample keeps the last two predicted states of each thing, to draw between.
func (p *predictor) sample() {
	n := p.source()
	for _, t := range p.drawn {
		e := n.ByKey(t.Key)
		motion, gaze := *n.Motions.Get(e), orZero(n.Gazes.Get(e))
		if p.replica.carrierOf(n, e) != nil { // One may have left the room since the last snapshot.
			motion, gaze = n.Relative(e)
		}
		s := p.replica.sample(n, e, motion, gaze)
		if s.time = float64(p.reached); p.passage != nil && s.carrier == nil {
			s.State = s.moved(p.passage.shift.Inverse(), s.upright)
		}
		if p.passage != nil {
			s.teleports = t.received.last().teleports // The count stays behind in a crossing.
		}
		t.predicted = append(slices.Delete(t.predicted, 0, max(0, len(t.predicted)-1)), s)
	}
}
