package sim

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
)

// firstVisitor is the first serial of an island that a prediction has taken across, above any of the room's own.
const firstVisitor = 1 << 30

// Passing is an island that a prediction has at a walk-through doorway.
type Passing struct {
	Doorway int
	root    ecs.Entity
}

// Passed returns the doorway whose plane the last step took a traveler's island through, if any.
func (p *Prediction) Passed(traveler uint32) (Passing, bool) {
	s := p.state
	for _, r := range s.requests {
		if r.Kind == RequestPass && slices.Contains(s.Island(r.Who), s.BySerial(traveler)) {
			return Passing{r.Doorway, r.Who}, true
		}
	}
	return Passing{}, false
}

// Overshot reports whether the island with a root is behind a doorway's plane.
func (p *Prediction) Overshot(root uint32, doorway int) (Passing, bool) {
	e := p.state.BySerial(root)
	return Passing{doorway, e}, p.state.Motions.Has(e) && p.state.InFront(e, doorway) < 0
}

// Rebuff stops an island at its doorway, as a room does that will not let it cross.
func (p *Prediction) Rebuff(at Passing) { p.state.Rebuff(at.root, at.Doorway) }

// Cross lands a copy of an island in the prediction of the room beyond its doorway, as
// that room will. It returns the island's serials here, the root's first, and how far it
// turned. There its things have the same keys and other serials, until the next Rewind.
func (p *Prediction) Cross(at Passing, beyond *Prediction) (serials []uint32, turn float32, err error) {
	from, to := p.state, beyond.state
	island, doorway := from.Island(at.root), &from.blueprint.Level.Doorways[at.Doorway]
	records := make([][]byte, len(island))
	for i, e := range island {
		records[i], serials = from.AppendRecord(nil, e), append(serials, from.SerialOf(e))
	}
	entry := Entry{Way: ThroughDoorway, Doorway: doorway.To.Doorway, From: doorway.Position, FromYaw: doorway.Yaw}
	landed, turn, err := to.unpack(records, entry, new(level.Condition)) // Only the server knows who has access.
	if err != nil {
		return nil, 0, err
	}
	to.lastSerial = firstVisitor
	to.embodyIsland(landed)
	for i, e := range island {
		if intent := from.intents.Get(e); intent != nil {
			*to.intents.Get(landed[i]) = *intent
		}
	}
	beyond.things = append(beyond.things, landed...)
	return serials, turn, nil
}
