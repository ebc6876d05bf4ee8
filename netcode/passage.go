package netcode

import (
	"errors"
	"math"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
)

// passage is a crossing that has been predicted, and that the server has yet to tell of.
// The island is simulated in the staged room, and sampled back into the coordinates
// of the room that it is leaving, so that a correction is no different from any other.
type passage struct {
	link
	doorway int
	stage   *sim.Prediction
	island  []uint32 // Its serials in the room that it is leaving, the root's first.
	self    uint32   // The traveler's serial in the stage.
	turn    float32
}

// watchPlane does at a doorway what the server has said that it will. With no word
// yet, the island runs on, which is right sooner than stopping it would be.
func (p *predictor) watchPlane(at sim.Passing) {
	openings := p.replica.outlook.openings
	i := slices.IndexFunc(openings, func(o protocol.Opening) bool { return o.Doorway == at.Doorway })
	switch {
	case i < 0:
	case openings[i].Passage == protocol.Barred:
		p.Rebuff(at)
	case openings[i].Passage == protocol.Reserved:
		p.cross(at)
	}
}

// resume crosses again at once if the server has let the island run on past the plane.
func (p *predictor) resume(last *passage) {
	if at, past := p.Overshot(last.island[0], last.doorway); past {
		p.cross(at)
	}
}

func (p *predictor) cross(at sim.Passing) {
	r := p.replica
	near := &r.level.Doorways[at.Doorway]
	i := slices.IndexFunc(r.outlook.links, func(l link) bool { return l.near == near && l.passage == protocol.Reserved })
	if i < 0 || r.outlook.links[i].room.staged == nil || !r.outlook.links[i].room.hasGround() {
		return
	}
	x := &passage{link: r.outlook.links[i], doorway: at.Doorway, stage: r.outlook.links[i].room.staged}
	tick := p.tick
	if far := &x.room.clock; far.newest > 0 {
		tick = uint64(max(0, math.Round(float64(tick)+r.clock.lag-far.lag)))
	}
	x.stage.SetGround(x.room.ground)
	// Emptied first, as the room's serials may be of another run by now.
	err := errors.Join(x.stage.Rewind(0, nil), x.stage.Rewind(tick, p.beyond.gatherAround(x.room, x.far.Position, &p.premises)))
	if err != nil {
		x.room.staged = nil
		return
	}
	// The server will refuse too, or knows better.
	if x.island, x.turn, err = p.Cross(at, x.stage); err != nil || !slices.Contains(x.island, r.Self) {
		return
	}
	x.self = x.stage.Entities().SerialOf(x.stage.Entities().ByKey(p.drawn[0].Key))
	p.passage = x
	x.stage.TakeControls(p.Prediction)
	p.drawn = slices.DeleteFunc(p.drawn, func(t *track) bool {
		left := !slices.Contains(x.island, t.Serial)
		if left {
			t.predicted = t.predicted[:0]
		}
		return left
	})
}

// carries reports whether a thing is drawn on the island, or as part of it.
func (x *passage) carries(p *replica, t *track) bool {
	for range maxCarriers + 2 {
		switch {
		case t == nil:
			return false
		case slices.Contains(x.island, t.Serial):
			return true
		case t.drawn.Holder != 0:
			t = p.track(t.drawn.Holder)
		default:
			t = t.shown.carrier
		}
	}
	return false
}

// source is the entities that samples are read from.
type source struct {
	*sim.Entities
	// passage is set if they are of another room, to which an island has been taken.
	passage *passage
}

// serialOf returns the serial that an entity has in a replica, or 0.
func (s source) serialOf(e ecs.Entity, p *replica) uint32 {
	if s.passage == nil {
		if s.SerialOf(e) == 0 && s.Motions.Has(e) {
			return p.serialOf(s.KeyOf(e)) // A platform that is not among the premises.
		}
		return s.SerialOf(e)
	}
	if serial := p.serialOf(s.KeyOf(e)); slices.Contains(s.passage.island, serial) {
		return serial
	}
	return 0
}
