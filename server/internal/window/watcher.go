package window

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

// watcher is another room that looks into this one.
type watcher struct {
	host.Lookout
	room  journal.RoomID
	asked uint64
}

func (w *Windows) hearWatch(from []byte, in *wire.Reader) {
	afresh := in.Bool()
	if in.Err() != nil {
		return
	}
	i := slices.IndexFunc(w.watchers, func(x *watcher) bool { return string(x.room) == string(from) })
	if i < 0 {
		i, w.watchers = len(w.watchers), append(w.watchers, &watcher{room: journal.RoomID(from)})
	}
	x := w.watchers[i]
	if x.asked, x.Eyes = w.tick, x.Eyes[:0]; afresh {
		x.Forget()
	}
	for in.Len() > 0 && in.Err() == nil {
		id := in.Bytes()
		if j := slices.IndexFunc(w.Level.Doorways, func(d level.Doorway) bool { return d.ID == string(id) }); j >= 0 {
			x.Eyes = append(x.Eyes, w.Level.Doorways[j].Position)
		}
	}
}

func (w *Windows) tickWatchers() {
	w.watchers = slices.DeleteFunc(w.watchers, func(x *watcher) bool { return w.tick > x.asked+watchedTicks })
	if w.tick%host.GlimpseTicks != 0 {
		return
	}
	for _, x := range w.watchers {
		message := wire.AppendBytes(wire.AppendBytes(wire.AppendInt(w.begin(kindGlimpse), w.Epoch), w.Place.Title), w.Place.Release)
		w.send(x.room, w.Broadcaster.AppendGlimpse(message, &x.Lookout))
	}
}
