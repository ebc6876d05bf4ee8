// Package node runs rooms in real time, for one process: it keeps the lease,
// starts rooms when they are wanted, and brings connections to them.
package node

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/recording"
)

// journalTimeout bounds each call to the journal.
const journalTimeout = 5 * time.Second

// Config is what a node is made from.
type Config struct {
	Atlas   *atlas.Atlas
	Journal *journal.Store
	// Name is what worlds and the log call the node. Page is its origin for players.
	Name, Page string
	// MaxActiveRooms is 0 for no limit.
	MaxActiveRooms int
	// CommitDelay holds each commit, but no autosave, as a slow database would.
	CommitDelay time.Duration
	// Build names the browser bundle that is served. A page of another is told to reload.
	Build string
	Log   *slog.Logger
	// Recordings, if set, gets a file for each run of a room.
	Recordings *recording.Folder
}

// Node hosts a region's rooms.
type Node struct {
	Config
	id      journal.NodeID
	secret  string
	started time.Time
	renewed atomic.Pointer[time.Time]
	care    roomCare
	unsaved atomic.Bool // A room could not be saved as the node stopped.

	// running has a slot for every room, so a tick finds another without a lock.
	running  map[journal.RoomID]*atomic.Pointer[runner]
	audience atomic.Pointer[[]*runner] // Those that are running. It is replaced under mu.
	sessions sync.Map                  // By room.SessionID.
	visitors atomic.Uint64

	life    context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
	mu      sync.Mutex // Orders the start of workers with Stop, and guards the counts.
	counts  struct{ rooms, sessions int }
}

// Start takes a lease and returns a node that is ready for players.
func Start(ctx context.Context, config Config) (*Node, error) {
	n := &Node{Config: config, id: journal.NodeID(rand.Text()), secret: rand.Text(), started: time.Now(), running: map[journal.RoomID]*atomic.Pointer[runner]{}}
	n.audience.Store(new([]*runner))
	n.Log = rationed(config.Log, spareLogLines+len(config.Atlas.Sites))
	for _, site := range config.Atlas.Sites {
		n.running[site.ID] = new(atomic.Pointer[runner])
	}
	if err := n.renew(ctx); err != nil {
		return nil, fmt.Errorf("taking a lease: %w", err)
	}
	n.life, n.stop = context.WithCancel(context.WithoutCancel(ctx))
	n.workers.Go(n.keepLease)
	return n, nil
}

// Stop dismisses the players, saves and releases every room, and gives up the lease.
func (n *Node) Stop() error {
	n.drain()
	n.mu.Lock()
	n.stop()
	n.mu.Unlock()
	n.workers.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), journalTimeout)
	defer cancel()
	var unsaved error
	if n.unsaved.Load() {
		unsaved = errors.New("not every room could be saved: see the log")
	}
	return errors.Join(unsaved, n.Journal.Resign(ctx, n.id))
}

// Ready returns why players cannot join, or nil.
func (n *Node) Ready() error {
	switch {
	case n.life.Err() != nil:
		return errStopping
	case time.Since(*n.renewed.Load()) > journal.LeaseLasts:
		return errNoJournal
	default:
		return nil
	}
}

func (n *Node) renew(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, journal.LeaseLasts)
	defer cancel()
	err := n.Journal.Renew(ctx, n.id)
	if err == nil {
		n.renewed.Store(new(time.Now()))
	}
	return err
}

func (n *Node) keepLease() {
	ticker := time.NewTicker(journal.RenewEvery)
	defer ticker.Stop()
	for failing := false; ; {
		select {
		case <-n.life.Done():
			return
		case <-ticker.C:
		}
		err := n.renew(n.life)
		switch {
		case err != nil && !failing && n.life.Err() == nil:
			n.Log.Error("the journal does not answer", "error", err)
		case err == nil && failing:
			n.Log.Info("the journal answers again")
		}
		failing = err != nil
	}
}
