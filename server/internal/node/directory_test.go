package node

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/mesh"
)

func TestNewsOfARoomMayComeInAnyOrder(t *testing.T) {
	at := func(epoch int64, node journal.NodeID) journal.Holding {
		return journal.Holding{Fence: journal.Fence{Room: first, Epoch: epoch}, Node: node}
	}
	history := []journal.Holding{at(1, "a"), at(1, ""), at(2, "b"), at(3, "a"), at(3, "")}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var s slot
		latest := 0
		for range 8 {
			heard := random.IntN(len(history))
			if s.advance(history[heard]); s.holder() != history[max(latest, heard)] {
				t.Fatalf("%+v and then %+v leave %+v", history[latest], history[heard], s.holder())
			}
			latest = max(latest, heard)
		}
	}
}

func listing(leases ...time.Duration) (listed []journal.Presence) {
	for i, lease := range leases {
		listed = append(listed, journal.Presence{Member: journal.Member{ID: journal.NodeID(rune('a' + i)), Number: int64(i + 1)}, Lease: lease})
	}
	return listed
}

func TestOnlyASteadyNodeDeclaresAnotherDead(t *testing.T) {
	listed := new(roster)
	for i, step := range []struct {
		lease                   time.Duration
		steady, dead, witnessed bool
	}{{-1, false, false, false}, {-1, true, true, false}, {1, true, false, true}, {-1, false, false, true}, {-1, true, true, true}, {-1, false, true, true}} {
		listed = listed.after(listing(time.Second, step.lease), "a", step.steady)
		if b := listed.byID["b"]; b.dead != step.dead || b.witnessed != step.witnessed {
			t.Errorf("after step %d, %+v, the peer is %+v", i, step, b)
		}
	}
}

func TestTheSmallerSideOfAPartitionStepsAside(t *testing.T) {
	for name, c := range map[string]struct {
		unreached [][]mesh.Node // By each node, the oldest first.
		want      []journal.NodeID
	}{
		"the younger of two":          {[][]mesh.Node{{2}, {1}}, []journal.NodeID{"b"}},
		"the oldest, if it is alone":  {[][]mesh.Node{{2, 3}, {1}, {1}}, []journal.NodeID{"a"}},
		"one end of a broken link":    {[][]mesh.Node{nil, {3}, {2}}, []journal.NodeID{"c"}},
		"the half without the oldest": {[][]mesh.Node{{2, 3}, {1, 4}, {1, 4}, {2, 3}}, []journal.NodeID{"b", "c", "d"}},
		"nobody for a killed node":    {[][]mesh.Node{nil, {1}}, nil},
	} {
		var got []journal.NodeID
		listed := new(roster).after(listing(slices.Repeat([]time.Duration{time.Second}, len(c.unreached))...), "a", true)
		for i, p := range listed.peers {
			p.unreached = c.unreached[i]
			p.missed.Store(missesToCount)
		}
		for _, listed.self = range listed.peers {
			if listed.outranking() != nil {
				got = append(got, listed.self.ID)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
		for _, p := range listed.peers {
			p.missed.Store(0)
		}
		if listed.outranking() != nil {
			t.Errorf("%s: %s steps aside on old reports, though its links are back", name, listed.self.ID)
		}
	}
}

func TestARoomThatIsHeldAndNotRunIsReleased(t *testing.T) {
	inBubble(t, func(t *testing.T, n *Node) {
		_, err := n.Journal.Acquire(t.Context(), first, n.id) // As if its answer had been lost.
		check(t, err)
		if time.Sleep(time.Second); n.Room(first).State != Running {
			t.Fatalf("the directory has %+v", n.Room(first))
		}
		if time.Sleep(2 * tidyEvery); n.Room(first).State != Parked {
			t.Errorf("the directory has %+v", n.Room(first))
		}
	})
}
