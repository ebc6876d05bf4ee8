// Package window lets a room's players look into other rooms. While any of them does,
// the room keeps asking the other to be watched. That one answers with 15 glimpses a
// second, for all of them together, and holds no place for anyone.
//
// It does no I/O of its own, and belongs to the room's goroutine.
//
// A glimpse has the things nearest to the doorway, where travelers and whatever moves count as four times as near. It
// builds on no other, so all clients get the same datagrams. A thing that has stopped is repeated for 0.4 s, and then
// every 2 s. Glimpses go to other goroutines, so their memory is not reused.
package window

import (
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/slab"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

const (
	// repeatTicks is how often a room asks again, and how long after the last look it stops.
	repeatTicks = physics.TickRate / 2
	// watchedTicks is how long glimpses are sent without being asked for again.
	watchedTicks = 4 * repeatTicks
	// staleTicks is how long a window stays open without a glimpse.
	staleTicks = physics.TickRate
)

// Config is the room that a Windows belongs to.
type Config struct {
	Place       host.Place
	Epoch       int64
	Level       *level.Level
	Broadcaster *host.Broadcaster
	// Send gives a message to another room, or loses it.
	Send func(to journal.RoomID, message []byte)
}

// Windows is one room's side of all looking, outward and inward.
type Windows struct {
	Config
	tick     uint64
	watches  []*watch
	watchers []*watcher

	message []byte
	memory  slab.Slab
}

// New returns the Windows of a room's present owner.
func New(config Config) *Windows { return &Windows{Config: config} }

// Tick asks and answers what is due. Call it after the broadcaster's turn.
func (w *Windows) Tick(tick uint64) {
	w.tick = tick
	w.tickWatches()
	w.tickWatchers()
}

// Watched reports whether anyone is looking in.
func (w *Windows) Watched() bool { return len(w.watchers) > 0 }

// Deliver takes a message from another room, and may keep it.
func (w *Windows) Deliver(message []byte) (err error) {
	in := wire.NewReader(message)
	if kind, from := in.Byte(), in.Bytes(); kind == kindWatch {
		w.hearWatch(from, &in)
	} else {
		err = w.hearGlimpse(from, &in)
	}
	if in.Err() != nil {
		return fmt.Errorf("a message about a window is malformed: %w", in.Err())
	}
	return err
}

func (w *Windows) begin(kind byte) []byte {
	return wire.AppendBytes(append(w.message[:0], kind), w.Place.Room)
}

func (w *Windows) send(to journal.RoomID, message []byte) {
	w.message = message
	w.Send(to, w.memory.Copy(message))
}
