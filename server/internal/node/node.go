// Package node runs rooms in real time, for one process of a region. It keeps the lease
// and a copy of the directory, places rooms, and routes to them wherever they run.
package node

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/insight"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/recording"
	"github.com/wayfare/wayfare/server/internal/room"
	"github.com/wayfare/wayfare/server/internal/switchboard"
)

// journalTimeout bounds each call to the journal.
const journalTimeout = 5 * time.Second

// Config is what a node is made from.
type Config struct {
	Atlas   *atlas.Atlas
	Journal *journal.Store
	// Name is what worlds and the log call the node. Several may share one.
	Name string
	// Page is the node's origin for players.
	Page string
	// Secret is the region's, or empty for the one that its journal keeps.
	Secret string
	// Peering is nil for a node that can have no peers.
	Peering *Peering
	// MaxActiveRooms is for the whole region, and 0 for no limit.
	MaxActiveRooms int
	// CommitDelay holds each commit, but no autosave, as a slow database would.
	CommitDelay time.Duration
	// Build names the browser bundle that is served. A page of another is told to reload.
	Build string
	Log   *slog.Logger
	// Recordings, if set, gets a file for each run of a room.
	Recordings *recording.Folder
	// Games make the authors' code of each room.
	Games []room.Maker
	// KeepReceipts is how long the journal keeps them, or 0 for the default.
	KeepReceipts time.Duration
}

// Node hosts its share of a region's rooms.
type Node struct {
	Config
	Monitor *insight.Monitor

	operator atomic.Pointer[Operator]
	id       journal.NodeID
	member   journal.Member
	started  time.Time
	ledger   *slog.Logger // Log without its rations, for changes of ownership, of which none may be missing.
	unsaved  atomic.Bool  // A room could not be saved as the node stopped.

	mesh        *mesh.Mesh // Nil without Peering.
	switchboard *switchboard.Switchboard
	grounds     singleflight.Group
	searches    chan struct{} // Holds a token for each ground that is being sought.

	// running has a slot for every room, so a tick finds another without a lock.
	running   map[journal.RoomID]*slot
	audience  atomic.Pointer[[]*runner] // Those that are running. It is replaced under mu.
	roster    atomic.Pointer[roster]    // It is replaced under placing.
	placing   sync.Mutex
	lease     lease
	condition condition
	care      roomCare

	life        context.Context
	stop        context.CancelFunc
	workers     sync.WaitGroup
	mu          sync.Mutex // Orders the start of workers with Stop, and guards connections.
	connections int
}

// Start joins the region and returns a node that is ready for players.
func Start(ctx context.Context, config Config) (*Node, error) {
	config.Name = cmp.Or(config.Name, "node")
	n := &Node{
		Config: config, Monitor: insight.New(), id: journal.NodeID(rand.Text()), started: time.Now(),
		ledger: config.Log, running: map[journal.RoomID]*slot{}, searches: make(chan struct{}, maxGroundSearches),
	}
	n.Log = rationed(config.Log, spareLogLines+len(config.Atlas.Sites))
	n.lease.wake = make(chan struct{}, 1)
	n.audience.Store(new([]*runner))
	n.roster.Store(&roster{})
	for _, site := range config.Atlas.Sites {
		n.running[site.ID] = &slot{site: site}
	}
	if err := n.enlist(ctx); err != nil {
		return nil, err
	}
	n.life, n.stop = context.WithCancel(context.WithoutCancel(ctx))
	if err := n.open(ctx); err != nil {
		return nil, errors.Join(err, n.shut())
	}
	n.workers.Go(n.keepLease)
	n.workers.Go(n.keepWatch)
	n.workers.Go(n.keepTidy)
	n.workers.Go(n.keepSwept)
	n.workers.Go(func() { n.Monitor.Run(n.life) })
	if n.addGauges(); n.Recordings != nil {
		context.AfterFunc(n.life, insight.Fly())
	}
	n.workers.Go(func() { n.Atlas.Follow(n.life) })
	return n, nil
}

func (n *Node) open(ctx context.Context) error {
	if err := n.Atlas.Attach(ctx, n.Journal, n.id, n.Log); err != nil {
		return err
	}
	if err := n.survey(ctx); err != nil {
		return err
	}
	if n.Peering == nil {
		n.switchboard = switchboard.New(nil, n.Log)
		return nil
	}
	if err := n.connect(); err != nil {
		return fmt.Errorf("connecting to other nodes: %w", err)
	}
	n.Log.Info("node joined", "node", n.Name, "number", n.member.Number, "address", n.member.Address, "nodes", len(n.Nodes()))
	return nil
}

// Stop moves each room to another node or saves it, dismisses the players, and gives up the lease.
func (n *Node) Stop() error {
	n.withdraw()
	n.drain()
	err := n.shut()
	if n.unsaved.Load() {
		err = errors.Join(errors.New("not every room could be saved: see the log"), err)
	}
	return err
}

// withdraw stops taking rooms and players. It waits to read that back from the
// directory, which then also shows a successor that has only just joined.
func (n *Node) withdraw() {
	n.condition.draining.Store(true)
	n.publish()
	ctx, cancel := context.WithTimeout(n.life, beatTimeout)
	defer cancel()
	for n.mesh != nil && !n.journalAway() && !n.roster.Load().self.has(draining) {
		if !pause(ctx, askRetry) {
			return
		}
	}
}

func (n *Node) shut() error {
	n.mu.Lock()
	n.stop()
	n.mu.Unlock()
	n.workers.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), beatTimeout)
	defer cancel()
	err := n.Journal.Resign(ctx, n.id)
	if n.mesh != nil {
		n.mesh.Close()
	}
	if n.switchboard != nil {
		n.switchboard.Close()
	}
	return err
}

// Ready returns why players cannot join, or nil.
func (n *Node) Ready() error {
	switch {
	case n.condition.draining.Load():
		return ErrStopping
	case n.journalAway():
		return ErrNoJournal
	case n.condition.aside.Load():
		return ErrCutOff
	default:
		return nil
	}
}
