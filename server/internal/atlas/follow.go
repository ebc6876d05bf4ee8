package atlas

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/journal"
)

const (
	// followEvery is how often the journal is asked whether any room's release has changed.
	followEvery = 500 * time.Millisecond
	// longOutage is one after which rooms that could not save might soon seem to have stopped.
	longOutage = journal.InPlayAtLeast / 3
	// publishBytes is about how much one transaction publishes.
	publishBytes = 1 << 20
	// noVersion is that of no lineup.
	noVersion = -1
)

// follower is what an atlas needs to keep in step with a journal.
type follower struct {
	store *journal.Store
	node  journal.NodeID
	log   *slog.Logger
	// outdated is set when the lineup may have changed without a new version.
	outdated atomic.Bool

	// The rest belongs to Attach, and then to Follow.
	inForce bool // This node's edition has been.
	version int64
	behind  map[*Site]*Release
	stuck   map[*world]string // The current release, where no room takes it.
}

// Attach stores the region's releases, and declares them on behalf of a node that has a lease.
// Call it before the atlas is shared.
func (a *Atlas) Attach(ctx context.Context, store *journal.Store, node journal.NodeID, log *slog.Logger) error {
	a.store, a.node, a.log, a.inForce, a.version = store, node, log, false, noVersion
	if err := a.Publish(ctx, store); err != nil {
		return err
	}
	if err := a.catchUp(ctx); err != nil {
		return err
	}
	if !a.inForce {
		log.Warn("this node's worlds have been replaced by other releases, which stay current until the nodes that brought those have stopped")
	}
	return nil
}

// Publish stores those of the region's releases that the journal lacks. With
// many of them that can outlast a lease, so call it before the node starts.
func (a *Atlas) Publish(ctx context.Context, store *journal.Store) error {
	var hashes []string
	for _, site := range a.firsts {
		hashes = append(hashes, site.world.declared.Hash)
	}
	missing, err := store.Unpublished(ctx, hashes)
	for len(missing) > 0 && err == nil {
		var batch [][]byte
		for size := 0; len(missing) > 0 && size < publishBytes; missing = missing[1:] {
			world := a.shelf.find(missing[0]).level
			if err := store.PublishAssets(ctx, world.Assets()); err != nil {
				return err
			}
			encoded := world.Encode()
			batch, size = append(batch, encoded), size+len(encoded)
		}
		err = store.Publish(ctx, batch...)
	}
	return err
}

// Follow keeps an attached atlas in step with the journal until ctx ends. The node's lease reports outages.
func (a *Atlas) Follow(ctx context.Context) {
	ticker := time.NewTicker(followEvery)
	defer ticker.Stop()
	for reached := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if a.followOnce(ctx, time.Since(reached)) == nil {
			reached = time.Now()
		}
	}
}

func (a *Atlas) followOnce(ctx context.Context, silence time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, journalTimeout)
	defer cancel()
	if silence > longOutage {
		if err := a.store.Prolong(ctx, a.Region, silence); err != nil {
			return err
		}
	}
	return a.catchUp(ctx)
}

func (a *Atlas) catchUp(ctx context.Context) (err error) {
	if !a.inForce {
		if a.inForce, err = a.store.Declare(ctx, a.node, a.Region, a.edition()); err != nil {
			return err
		}
	}
	if a.outdated.Swap(false) {
		a.version = noVersion
	}
	lineup, err := a.store.Lineup(ctx, a.Region, a.version)
	if err != nil || lineup.Version == a.version {
		return err
	}
	return a.adopt(ctx, lineup)
}

func (a *Atlas) edition() (worlds []journal.World) {
	for _, w := range a.worlds {
		worlds = append(worlds, journal.World{ID: w.id, Release: w.declared.Hash, Follows: !w.stays})
	}
	return worlds
}
