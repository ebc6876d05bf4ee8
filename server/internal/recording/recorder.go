package recording

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

const (
	// partTicks is how much a part holds, and so about how much a killed process loses.
	partTicks = physics.TickRate
	// maxLagTicks is how much may wait for the disk.
	maxLagTicks = 10 * physics.TickRate
	maxFile     = 1 << 30
	// leastBuffer spares a quiet room from growing its buffer on the tick when someone joins.
	leastBuffer = 16 << 10
)

var (
	errEnded    = errors.New("the recording has ended")
	errSlow     = fmt.Errorf("the disk is more than %d s behind", maxLagTicks/physics.TickRate)
	errTooLarge = fmt.Errorf("one part of it would be over %d MiB", maxPart>>20)
)

// Recorder carries one room's calls to its file. It has two buffers: the room
// fills one while a goroutine packs and writes the other. A nil Recorder does nothing.
type Recorder struct {
	folder *Folder
	room   string
	state  *sim.State

	// These are the room's.
	filling []byte
	since   uint64 // The tick on which filling was empty.
	begun   bool   // A part has been handed over.
	closed  bool

	full, spare chan []byte
	failed      atomic.Bool // Whoever sets it reports why.
	path        atomic.Pointer[string]
}

// Record starts a file for a room whose simulation is still as sim.NewState left it.
func (f *Folder) Record(site *atlas.Pinned, state *sim.State) *Recorder {
	if f == nil {
		return nil
	}
	r := &Recorder{
		folder: f, room: string(site.ID), state: state, since: state.Tick, filling: make([]byte, 0, leastBuffer),
		full: make(chan []byte, 2), spare: make(chan []byte, 2),
	}
	r.spare <- make([]byte, 0, leastBuffer)
	name := nameOf(atlas.ShortName(site.ID), time.Now())
	h := header{build: f.build, room: r.room, tick: state.Tick, level: site.EncodedLevel()}
	f.writers.Go(func() {
		if err := r.writeFile(name, h); err != nil && !r.failed.Swap(true) {
			f.report(r.room, err)
		}
		close(r.spare) // A room may be waiting for it.
	})
	state.Record(r)
	return r
}

// Path returns the file's, or "" if there is none yet. Any goroutine may call it.
func (r *Recorder) Path() string {
	if r == nil || r.path.Load() == nil {
		return ""
	}
	return *r.path.Load()
}

// Write takes calls from the simulation, on the room's goroutine.
func (r *Recorder) Write(calls []byte) (int, error) {
	if r.closed || r.failed.Load() {
		r.Close()
		return 0, errEnded
	}
	if len(r.filling)+len(calls) > maxPart {
		return 0, r.abandon(errTooLarge)
	}
	r.filling = append(r.filling, calls...)
	// The checkpoint goes at once, in a part of its own.
	if age := r.state.Tick - r.since; age >= partTicks || !r.begun {
		if !r.handOver() && age >= maxLagTicks {
			return 0, r.abandon(errSlow)
		}
	}
	return len(calls), nil
}

// handOver swaps the buffers, unless the other is still being written.
func (r *Recorder) handOver() bool {
	if r.folder.log != nil && len(r.spare) == 0 {
		return false
	}
	spare := <-r.spare
	r.full <- r.filling
	r.filling, r.since, r.begun = spare, r.state.Tick, true
	return true
}

// abandon reports from another goroutine: the log may be on the same slow disk.
func (r *Recorder) abandon(cause error) error {
	if !r.failed.Swap(true) {
		r.folder.writers.Go(func() { r.folder.report(r.room, cause) })
	}
	r.Close()
	return cause
}

// Close ends the recording. It does not wait: see [Folder.Wait].
func (r *Recorder) Close() {
	if r == nil || r.closed {
		return
	}
	if len(r.filling) > 0 {
		r.full <- r.filling
	}
	close(r.full)
	r.filling, r.closed = nil, true
}
