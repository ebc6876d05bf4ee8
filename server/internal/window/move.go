package window

import (
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// AppendLive appends who looks in, so that a room's next owner sends glimpses without being asked.
// What the room itself watches is not needed: its players look again on the first tick.
func (w *Windows) AppendLive(b []byte) []byte {
	b = wire.AppendUint(b, uint64(len(w.watchers)))
	for _, x := range w.watchers {
		b = wire.AppendUint(wire.AppendUint(wire.AppendBytes(b, x.room), x.asked), uint64(len(x.Eyes)))
		for _, eye := range x.Eyes {
			b = wire.AppendFloat(wire.AppendFloat(wire.AppendFloat(b, eye.X), eye.Y), eye.Z)
		}
	}
	return b
}

// ReadLive takes over what [Windows.AppendLive] wrote, on the room's present tick.
func (w *Windows) ReadLive(r *wire.Reader, tick uint64) {
	w.tick = tick
	for range r.Count() {
		x := &watcher{room: journal.RoomID(r.Text()), asked: r.Uint()}
		for range r.Count() {
			x.Eyes = append(x.Eyes, physics.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()})
		}
		w.watchers = append(w.watchers, x)
	}
}
