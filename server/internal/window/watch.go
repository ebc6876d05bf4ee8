package window

import (
	"slices"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

// watch is this room's looking into another.
type watch struct {
	room  journal.RoomID
	sides []side
	askAt uint64

	relay *host.Relay // Nil until the first glimpse.
	// These are of the relay's room.
	epoch   int64
	release string
	heard   uint64
}

// side is a doorway of the other room, and the tick on which someone last looked out of it.
type side struct {
	doorway string
	looked  uint64
}

// Look keeps a room watched from one of its doorways, starting it if need be, for
// half a second more. It returns the relay of its glimpses, or nil while there are none.
func (w *Windows) Look(room journal.RoomID, doorway string) *host.Relay {
	i := slices.IndexFunc(w.watches, func(x *watch) bool { return x.room == room })
	if i < 0 {
		i, w.watches = len(w.watches), append(w.watches, &watch{room: room})
	}
	x := w.watches[i]
	if j := slices.IndexFunc(x.sides, func(s side) bool { return s.doorway == doorway }); j >= 0 {
		x.sides[j].looked = w.tick
	} else {
		x.sides, x.askAt = append(x.sides, side{doorway, w.tick}), w.tick
	}
	if w.tick-x.heard > staleTicks {
		return nil
	}
	return x.relay
}

func (w *Windows) tickWatches() {
	w.watches = slices.DeleteFunc(w.watches, func(x *watch) bool {
		x.sides = slices.DeleteFunc(x.sides, func(s side) bool { return w.tick-s.looked > repeatTicks })
		return len(x.sides) == 0
	})
	for _, x := range w.watches {
		if w.tick < x.askAt {
			continue
		}
		x.askAt = w.tick + repeatTicks
		message := wire.AppendBool(w.begin(kindWatch), x.relay == nil || x.relay.Lacking())
		for _, s := range x.sides {
			message = wire.AppendBytes(message, s.doorway)
		}
		w.send(x.room, message)
	}
}

func (w *Windows) hearGlimpse(from []byte, in *wire.Reader) error {
	epoch, title, release, glimpse := in.Int(), in.Bytes(), in.Bytes(), in.Take(in.Len())
	i := slices.IndexFunc(w.watches, func(x *watch) bool { return string(x.room) == string(from) })
	if i < 0 || in.Err() != nil || epoch < w.watches[i].epoch {
		return nil //nolint:nilerr // The reader keeps its error.
	}
	x := w.watches[i]
	if x.relay == nil || epoch > x.epoch || x.release != string(release) {
		if x.release = string(release); x.relay != nil {
			x.askAt = w.tick // The new relay needs everything described.
		}
		x.relay, x.epoch = w.Broadcaster.NewRelay(host.Place{Room: string(from), Title: string(title), Release: string(release)}), epoch
	}
	x.heard = w.tick
	return w.Broadcaster.PassOn(x.relay, glimpse)
}
