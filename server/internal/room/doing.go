package room

import (
	"sync"

	"github.com/wayfare/wayfare/internal/sim"
)

// Doing says which of an author's hooks or systems a room is in, for a log to name after
// a panic or a hang. Only then does another goroutine take its lock.
type Doing struct {
	mu    sync.Mutex
	what  string
	state *sim.State // It knows which predicted system runs.
	meter Meter
}

// Swap notes what the room is in now, or "" for no author's code, and returns what it was in.
func (d *Doing) Swap(what string) (outer string) {
	d.mu.Lock()
	outer, d.what = d.what, what
	d.mu.Unlock()
	d.meter.Code(what)
	return outer
}

// Suffix returns words like " in the hook OnJoin", or "".
func (d *Doing) Suffix() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.what != "":
		return " in " + d.what
	case d.state != nil && d.state.Running() != "":
		return " in the predicted system " + d.state.Running()
	default:
		return ""
	}
}

func (d *Doing) watch(state *sim.State, meter Meter) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.state, d.meter = state, meter
}

// Doing returns the room's note of what it is in.
func (r *Room) Doing() *Doing { return r.games.doing }
