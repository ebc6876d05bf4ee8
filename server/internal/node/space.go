package node

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/mesh"
)

const (
	// maxYieldsAsked bounds the rooms that are asked to give way in one try. Hints are rarely wrong about so many.
	maxYieldsAsked = 32
	yieldTimeout   = 2 * time.Second
	// spacePatience is how long a room waits for a slot while not all are known to have players.
	spacePatience = 3 * time.Second
)

var errInUse = errors.New("the room is in use, or not running here")

// makeSpace parks a room that nobody plays in, on any node, and reports whether to try for a slot again.
// Rooms that are just starting, or answering, may give way in a moment, and are waited for until giveUp.
func (n *Node) makeSpace(ctx context.Context, giveUp time.Time) bool {
	candidates, occupied := n.dispensable()
	for _, s := range candidates[:min(len(candidates), maxYieldsAsked)] {
		if ctx.Err() == nil && n.evict(ctx, s) {
			return true
		}
	}
	return occupied < n.MaxActiveRooms && time.Now().Before(giveUp) && pause(ctx, acquireRetry)
}

// dispensable returns the running rooms that may be empty: first those that nobody even looks into. It counts the others.
func (n *Node) dispensable() (slots []*slot, occupied int) {
	rank := map[*slot]int{}
	for _, s := range n.running {
		h := s.holder()
		if h.Node == "" {
			continue
		}
		switch hint := n.hintOf(s); {
		case n.isLeftBehind(h), hint.has(vacant) && !hint.has(watched):
			rank[s] = 0
		case hint.has(vacant):
			rank[s] = 1
		case hint.seats == 0: // It is too new to have a hint, or was finishing something.
			rank[s] = 2
		default:
			occupied++
			continue
		}
		slots = append(slots, s)
	}
	slices.SortFunc(slots, func(a, b *slot) int { return cmp.Or(cmp.Compare(rank[a], rank[b]), cmp.Compare(a.site.ID, b.site.ID)) })
	return slots, occupied
}

func (n *Node) evict(ctx context.Context, s *slot) bool {
	ctx, cancel := context.WithTimeout(ctx, yieldTimeout)
	defer cancel()
	h := s.holder()
	switch p := n.roster.Load().byID[h.Node]; {
	case h.Node == "":
		return true
	case h.Node == n.id:
		return n.yield(ctx, h.Room) == nil
	case n.isLeftBehind(h):
		return n.park(ctx, h.Fence)
	case p == nil || !n.reaches(p):
		return false
	default:
		_, err := n.mesh.Call(ctx, p.number(), mesh.Message{Topic: topicYield, Label: string(h.Room)})
		return err == nil
	}
}

// yield parks a room of this node's, unless it is in use.
func (n *Node) yield(ctx context.Context, id journal.RoomID) error {
	if s := n.running[id]; s != nil {
		if r := s.Load(); r != nil && r.tenure.epoch.Load() != 0 && r.park(ctx) {
			return nil
		}
	}
	return errInUse
}
