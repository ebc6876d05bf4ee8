package room

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

var journalKinds = [...]journal.Kind{
	sim.KindTraveler: journal.Traveler,
	sim.KindVehicle:  journal.Vehicle,
	sim.KindItem:     journal.Item,
	sim.KindCargo:    journal.Object,
	sim.KindProp:     journal.Object,
	sim.KindGrave:    journal.Object,
}

func thingOf(id *sim.Identity, record []byte) journal.Thing {
	return journal.Thing{Key: journal.Key(id.Key), Kind: journalKinds[id.Kind], Version: id.Version, Payload: record}
}

// thing returns e as the journal sees it.
func (r *Room) thing(e ecs.Entity) journal.Thing {
	return thingOf(r.state.Identities.Get(e), r.state.AppendRecord(nil, e))
}

// moveOf returns the move that makes e, as it is now, this room's.
func (r *Room) moveOf(e ecs.Entity, from journal.Owner) journal.Move {
	return journal.Move{Thing: r.thing(e), From: from, To: r.asOwner(), Home: journal.RoomID(r.state.Identities.Get(e).Home)}
}

// advanceVersion follows e's row, which a commit has just moved.
func (r *Room) advanceVersion(e ecs.Entity) {
	r.state.SetVersion(e, r.state.Identities.Get(e).Version+1)
}

// operation returns a new operation that needs only this room's fence.
func (r *Room) operation(moves ...journal.Move) journal.Operation {
	return journal.Operation{ID: r.newOperation(), Fences: []journal.Fence{r.fence}, Moves: moves}
}

func recordsOf(things []journal.Thing) [][]byte {
	records := make([][]byte, len(things))
	for i, thing := range things {
		records[i] = thing.Payload
	}
	return records
}
