package node

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/wayfare/wayfare/journal"
)

const (
	// A room restarts at once after freeCrashes. Each further one doubles its wait, from a second up to maxBackoff.
	freeCrashes = 2
	maxBackoff  = time.Minute
	// crashMemory is how long after a room's last crash they are all forgotten.
	crashMemory = 5 * time.Minute
)

var errBackingOff = errors.New("the room keeps crashing")

// crashes are the recent ones of a node's rooms.
type crashes struct {
	mu     sync.Mutex
	byRoom map[journal.RoomID]streak
}

type streak struct {
	count int
	last  time.Time
}

func (s streak) backoff() time.Duration {
	const longestShift = 6
	if s.count <= freeCrashes {
		return 0
	}
	return min(maxBackoff, time.Second<<min(s.count-freeCrashes-1, longestShift))
}

func (c *crashes) record(id journal.RoomID) streak {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.byRoom[id]
	if time.Since(s.last) > crashMemory {
		s.count = 0
	}
	if c.byRoom == nil {
		c.byRoom = map[journal.RoomID]streak{}
	}
	c.byRoom[id] = streak{s.count + 1, time.Now()}
	return c.byRoom[id]
}

// barrier returns why a room may not start yet, or nil.
func (c *crashes) barrier(id journal.RoomID) error {
	c.mu.Lock()
	s := c.byRoom[id]
	c.mu.Unlock()
	if wait := time.Until(s.last.Add(s.backoff())); wait > 0 {
		return fmt.Errorf("%w, and can start again in %.0f s", errBackingOff, math.Ceil(wait.Seconds()))
	}
	return nil
}
