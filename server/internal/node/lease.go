package node

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/journal"
)

const (
	// beatTimeout is well within a lease, so that a call that was lost in an outage
	// is given up before the nodes that came back first may take this one's rooms.
	beatTimeout = 2 * time.Second
	// awayAfter is how long without a renewal the journal counts as away.
	awayAfter = 2 * time.Second
	// leastBeatGap bounds how often the node can be woken to read the directory.
	leastBeatGap = 50 * time.Millisecond
)

// lease is the node's proof of life, and its traffic with the directory.
type lease struct {
	renewed atomic.Pointer[time.Time]
	report  atomic.Pointer[[]byte] // The latest. It is replaced only by one that differs.
	wake    chan struct{}

	// Only keepLease uses the rest, once the node has started.
	written  *[]byte
	mark     journal.Mark
	resynced time.Time
}

func (n *Node) sinceRenewal() time.Duration { return time.Since(*n.lease.renewed.Load()) }

// journalAway reports whether renewals have stopped.
func (n *Node) journalAway() bool { return n.sinceRenewal() > awayAfter }

// refresh has the directory written and read at once, and does not wait.
func (n *Node) refresh() {
	select {
	case n.lease.wake <- struct{}{}:
	default:
	}
}

func (n *Node) keepLease() {
	for failing := false; pause(n.life, leastBeatGap); {
		select {
		case <-n.life.Done():
			return
		case <-n.lease.wake:
		case <-time.After(n.roster.Load().nextBeat() - leastBeatGap):
		}
		err := n.beat()
		switch {
		case err != nil && !failing && n.life.Err() == nil:
			n.Log.Error("the journal does not answer", "error", err)
		case err == nil && failing:
			n.Log.Info("the journal answers again")
		}
		failing = err != nil
	}
}

func (n *Node) beat() error {
	if err := n.renew(); err != nil {
		return err
	}
	if err := n.survey(n.life); err != nil {
		return err
	}
	n.judgeIsolation()
	n.reopenOrphans()
	return nil
}

func (n *Node) renew() error {
	ctx, cancel := context.WithTimeout(n.life, beatTimeout)
	defer cancel()
	// After a silence the node may have been pruned, and its report with it.
	var news []byte
	latest := n.lease.report.Load()
	if latest != nil && (latest != n.lease.written || n.journalAway()) {
		news = *latest
	}
	if err := n.Journal.Attend(ctx, n.member, news); err != nil {
		return err
	}
	n.lease.written = latest
	n.lease.renewed.Store(new(time.Now()))
	return nil
}

// pause sleeps, and reports false if ctx ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
