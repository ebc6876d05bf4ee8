package node

import (
	"context"
	"errors"
	"os"
	"sync"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/insight"
	"github.com/wayfare/wayfare/server/internal/recording"
	"github.com/wayfare/wayfare/server/internal/room"
)

// capture is a recording that an operator has asked for. Its file lasts until the next, or until the room stops.
type capture struct {
	mu     sync.Mutex
	folder *recording.Folder
	dir    string
	on     bool
}

// Capture records a room here for a while, so that its slowest ticks have a trace and a replay.
// A recording begins with a run, so the room moves, players and all, to this same node.
func (n *Node) Capture(ctx context.Context, id journal.RoomID) error {
	r, err := n.runnerOf(id)
	if err != nil {
		return err
	}
	if !r.moving.CompareAndSwap(false, true) {
		return errors.New("the room is moving")
	}
	defer r.moving.Store(false)
	if err := r.openCapture(); err != nil {
		return err
	}
	land := insight.Fly()
	end := func() {
		land()
		r.stopwatch.Recording(false)
		r.capture.end()
	}
	if err := r.startAgain(ctx); err != nil {
		end()
		return errors.Join(err, r.do(context.WithoutCancel(ctx), stay))
	}
	go func() {
		defer end()
		if pause(r.retired, insight.Memory) {
			_ = r.do(r.retired, func(running *room.Room) (bool, error) { running.Close(); return true, nil }) // Or it has ended.
		}
	}()
	return nil
}

func (r *runner) openCapture() (err error) {
	c := &r.capture
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.on || r.node.Recordings != nil {
		return errors.New("the room is being recorded already")
	} else if r.retired.Err() != nil {
		return errNotHere
	}
	c.discard()
	if c.dir, err = os.MkdirTemp("", "wayfare-capture-"); err == nil {
		c.folder, err = recording.OpenFolder(c.dir, r.node.Log)
	}
	c.on = err == nil
	return err
}

func (c *capture) end() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.on = false
}

func (c *capture) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.discard()
}

func (c *capture) discard() {
	if c.folder.Wait(); c.dir != "" {
		_ = os.RemoveAll(c.dir) // It is among the system's temporary files.
	}
}

// recordings returns where the room's next run is recorded, or nil.
func (r *runner) recordings() *recording.Folder {
	r.capture.mu.Lock()
	defer r.capture.mu.Unlock()
	if r.capture.on {
		return r.capture.folder
	}
	return r.node.Recordings
}

// startAgain gives the room its next epoch on this node, as a move that nobody took up does.
func (r *runner) startAgain(ctx context.Context) error {
	if err := r.when(ctx, (*room.Room).HoldGround, func(*room.Room) error { return nil }); err != nil {
		return err
	}
	var failure error
	err := r.when(ctx, r.isSettled, func(running *room.Room) (cause error) {
		var heir *inheritance
		if heir, failure = r.pauseAndSave(running); failure == nil {
			if cause = r.reclaim(running, heir); cause == nil {
				failure = ErrNoJournal
			}
		}
		return cause
	})
	if err != nil {
		return err
	}
	return failure
}
