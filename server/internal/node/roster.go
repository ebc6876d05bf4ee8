package node

import (
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/mesh"
)

// roster is the region's listed nodes as of one survey, this one too. It does not change.
type roster struct {
	peers    []*peer // The oldest first.
	byID     map[journal.NodeID]*peer
	byNumber map[mesh.Node]*peer
	self     *peer
	active   int // How many rooms are running.
	read     time.Time
}

// peer is a listed node.
type peer struct {
	journal.Member
	report
	*acquaintance
	lease time.Duration // What was left of it.
	// A node whose lease has run out is dead only to one that has been in touch with
	// the journal for long enough to tell. Until then it keeps its rooms, and gets no more.
	dead bool
	// witnessed is set once it has been seen with a lease.
	witnessed bool
}

// acquaintance is what is known of a peer besides its row. It lasts from one roster to the next.
type acquaintance struct {
	rooms  int // That it runs, or is about to. Node.placing guards it.
	pinged atomic.Bool
	// missed counts the rounds in a row in which a link to or from it was down.
	missed atomic.Int32
	// hasJournal is what its last ping said.
	hasJournal atomic.Bool
}

func (p *peer) number() mesh.Node { return mesh.Node(p.Number) }
func (p *peer) live() bool        { return p.lease > 0 }

// after returns the roster that follows from a survey. Reports are still to be read.
func (r *roster) after(listed []journal.Presence, self journal.NodeID, steady bool) *roster {
	next := &roster{byID: map[journal.NodeID]*peer{}, byNumber: map[mesh.Node]*peer{}, read: time.Now()}
	for _, row := range listed {
		p := &peer{acquaintance: new(acquaintance)}
		if known := r.byID[row.ID]; known != nil {
			*p = *known
		}
		p.Member, p.lease = row.Member, row.Lease
		p.dead = !p.live() && (p.dead || steady) && p.ID != self
		p.witnessed = p.witnessed || p.live()
		next.peers, next.byID[p.ID], next.byNumber[p.number()] = append(next.peers, p), p, p
	}
	next.self = next.byID[self]
	return next
}

// nextBeat is the usual pause, or less if a lease runs out sooner, so that a takeover loses no time.
func (r *roster) nextBeat() time.Duration {
	wait := journal.RenewEvery
	for _, p := range r.peers {
		if left := p.lease - time.Since(r.read); left > 0 {
			wait = min(wait, left+time.Millisecond)
		}
	}
	return wait
}
