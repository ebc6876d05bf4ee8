package room

import (
	"slices"
	"sync/atomic"

	"github.com/wayfare/wayfare/internal/host"
)

// company is the room's connections as of its last tick or arrival, for those who cannot wait for the next.
type company struct {
	counted   []*host.Viewer
	published atomic.Pointer[[]*host.Viewer]
}

// reviewCompany allocates only when someone has come or gone.
func (r *Room) reviewCompany() {
	c := &r.company
	clear(c.counted)
	c.counted = c.counted[:0]
	for _, p := range r.players {
		if p.viewer != nil {
			c.counted = append(c.counted, p.viewer)
		}
	}
	for _, s := range r.strays {
		c.counted = append(c.counted, s.viewer)
	}
	if !slices.Equal(c.counted, c.viewers()) {
		c.published.Store(new(slices.Clone(c.counted)))
	}
	if r.stalls > 0 && slices.ContainsFunc(c.counted, (*host.Viewer).Playing) {
		r.stalls = 0
	}
}

func (c *company) viewers() []*host.Viewer {
	if viewers := c.published.Load(); viewers != nil {
		return *viewers
	}
	return nil
}

// Abandon is [Room.Dismiss] for a room whose goroutine is stuck, or whose state cannot
// be trusted. It is safe for concurrent use.
func (r *Room) Abandon(reason string) {
	for _, viewer := range r.company.viewers() {
		viewer.Close(reason, true)
	}
}

// Connected returns how many of the room's travelers have a connection.
func (r *Room) Connected() (players int) {
	for _, p := range r.players {
		if p.viewer != nil {
			players++
		}
	}
	return players
}
