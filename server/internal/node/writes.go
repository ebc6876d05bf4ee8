package node

import (
	"context"
	"slices"
	"time"

	"github.com/wayfare/wayfare/server/internal/room"
	"github.com/wayfare/wayfare/server/internal/scribe"
)

// writes wait in a backlog, so that queueing one never blocks and they stay in order.
type writes struct {
	backlog           []queuedWrite
	writing           bool
	toWrite, answered chan scribe.Write
}

type queuedWrite struct {
	scribe.Write
	at time.Time
}

func newWrites() writes {
	return writes{toWrite: make(chan scribe.Write, 1), answered: make(chan scribe.Write, 1)}
}

func (w *writes) queue() scribe.Queue {
	return func(write scribe.Write) { w.backlog = append(w.backlog, queuedWrite{write, time.Now()}) }
}

func (w *writes) pending() int {
	if w.writing {
		return len(w.backlog) + 1
	}
	return len(w.backlog)
}

func (w *writes) answer(write scribe.Write, running *room.Room) {
	w.writing = false
	write.Answer(running)
}

// startWrite begins the oldest write that is not being held. Commits are held side
// by side, as by a distant database, so a crowd's delays do not add up.
func (r *runner) startWrite() {
	w := &r.writes
	if w.writing {
		return
	}
	isDue := func(q queuedWrite) bool { return !q.IsCommit() || time.Since(q.at) >= r.node.CommitDelay }
	if i := slices.IndexFunc(w.backlog, isDue); i >= 0 {
		w.writing = true
		w.toWrite <- w.backlog[i].Write
		w.backlog = slices.Delete(w.backlog, i, i+1)
	}
}

// write is the goroutine that performs them.
func (r *runner) write() {
	for {
		select {
		case w := <-r.writes.toWrite:
			ctx, cancel := context.WithTimeout(r.retired, journalTimeout)
			began := time.Now()
			err := contain(offTheTick, func() error { w.Perform(ctx, r.node.Journal, *r.fence.Load()); return nil })
			if cancel(); err != nil {
				w.Err = err
				r.halt(err)
			}
			if w.IsSave() || w.IsCommit() {
				r.node.Monitor.Wrote(w.IsSave(), time.Since(began), w.Err)
			}
			r.writes.answered <- w
		case <-r.retired.Done():
			return
		}
	}
}
