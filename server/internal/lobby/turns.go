package lobby

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	maxTurns = 16
	// turnLasts keeps a room that does not answer from holding everyone else up.
	turnLasts = time.Second
)

// turns paces work that has rooms write to the journal. A crowd waits here, in the
// order of its arrival, and not at the journal, where the node's lease would wait behind it.
type turns struct{ taken *semaphore.Weighted }

func newTurns() turns { return turns{semaphore.NewWeighted(maxTurns)} }

// take waits for a turn, which lasts until end is called or turnLasts has passed.
func (t turns) take(ctx context.Context) (end func(), err error) {
	if err := t.taken.Acquire(ctx, 1); err != nil {
		return nil, errManyArrivals
	}
	release := sync.OnceFunc(func() { t.taken.Release(1) })
	timer := time.AfterFunc(turnLasts, release)
	return func() {
		timer.Stop()
		release()
	}, nil
}
