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
	// maxYieldsAsked bounds the rooms that are asked to make space for one. Hints are rarely wrong about so many.
	maxYieldsAsked = 32
	yieldTimeout   = 2 * time.Second
)

var errInUse = errors.New("the room is in use")

// makeSpace parks a room that nobody plays in, on any node, and reports whether there may be a slot now.
// It skips the rooms in asked, and adds to them.
func (n *Node) makeSpace(ctx context.Context, asked map[*slot]bool) bool {
	for _, s := range n.dispensable() {
		if asked[s] || len(asked) >= maxYieldsAsked || ctx.Err() != nil {
			continue
		}
		if asked[s] = true; n.evict(ctx, s) {
			return true
		}
	}
	return false
}

// dispensable returns the running rooms that may be empty: first those that nobody even looks into.
func (n *Node) dispensable() []*slot {
	var slots []*slot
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
			continue
		}
		slots = append(slots, s)
	}
	slices.SortFunc(slots, func(a, b *slot) int { return cmp.Or(cmp.Compare(rank[a], rank[b]), cmp.Compare(a.site.ID, b.site.ID)) })
	return slots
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
		if r := s.Load(); r != nil && !r.park(ctx) {
			return errInUse
		}
	}
	return nil
}
