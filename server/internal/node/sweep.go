package node

import (
	"cmp"
	"time"
)

const (
	// DefaultKeepReceipts is far longer than any operation stays unsettled.
	DefaultKeepReceipts = 24 * time.Hour
	sweepEvery          = time.Hour
	// settleTime is how long the journal must have answered before a sweep. Whatever
	// an outage, or a machine's sleep, left unsettled has its receipt by then.
	settleTime = 5 * time.Minute
)

// keepSwept removes old receipts and tombstones, on the region's oldest node.
func (n *Node) keepSwept() {
	for wait := time.Duration(0); pause(n.life, wait); {
		wait = settleTime
		before, err := n.Journal.Condition(n.life)
		if err != nil || !pause(n.life, settleTime+beatTimeout) || n.Journal.SteadyFor() < settleTime || !n.isOldest() {
			continue
		}
		swept, err := n.Journal.Sweep(n.life, before.Now.Add(-cmp.Or(n.KeepReceipts, DefaultKeepReceipts)))
		if err != nil && n.life.Err() == nil {
			n.Log.Warn("cannot sweep the journal", "error", err)
			continue
		}
		if wait = sweepEvery - settleTime; swept.Receipts+swept.Tombstones > 0 {
			n.Log.Info("journal swept", "receipts", swept.Receipts, "tombstones", swept.Tombstones)
		}
	}
}

func (n *Node) isOldest() bool {
	for _, p := range n.roster.Load().peers {
		if p.live() {
			return p.ID == n.id
		}
	}
	return false
}
