package node

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/journal"
)

// RoomState says whether a room is running.
type RoomState uint8

// The states of a room. One whose node has died is Running, as it is about to reopen.
const (
	Unopened RoomState = iota
	Parked
	Running
)

// RoomStatus is what the directory says of a room. It may be a second old: only the room itself knows.
type RoomStatus struct {
	State   RoomState
	Node    string // The name of its node, while it runs.
	Number  int64  // That node's.
	Epoch   int64
	Release string // The one that it runs, or would if it started now.
	Seats   int    // How many are taken or reserved, while it runs.
	Pressed bool   // It or its node is under pressure or out of reach, so new arrivals should go elsewhere.
}

// Status is what the directory says of a live node.
type Status struct {
	Name   string
	Number int64
	// Build is its browser bundle's, and Version its program's.
	Build, Version string
	Page           string // Its origin for players, like http://10.0.0.2:7420.
	Self           bool
	Load           int
	Pressed        bool
	Draining       bool // It is stopping or cut off, and takes no rooms or players.
}

// Room returns the directory's entry for a room. It does no I/O.
func (n *Node) Room(id journal.RoomID) RoomStatus {
	s := n.running[id]
	if s == nil {
		return RoomStatus{}
	}
	h := s.holder()
	status := RoomStatus{Epoch: h.Epoch, Release: s.site.Runs().Hash}
	if h.Node == "" {
		if h.Epoch > 0 {
			status.State = Parked
		}
		return status
	}
	said := n.hintOf(s)
	status.State, status.Seats, status.Pressed = Running, said.seats, said.has(pressed)
	if p := n.roster.Load().byID[h.Node]; p != nil {
		status.Node, status.Number = p.Name, p.Number
		status.Pressed = status.Pressed || !p.dead && (p.has(pressed) || p.missed.Load() >= missesToCount)
	}
	return status
}

// Nodes returns the region's live nodes, this one too, the least loaded first. It does no I/O.
func (n *Node) Nodes() (nodes []Status) {
	n.placing.Lock()
	defer n.placing.Unlock()
	for _, p := range n.roster.Load().peers {
		said := p.flags
		if p.ID == n.id {
			said = n.ownFlags()
		} else if p.dead || !p.witnessed {
			continue
		}
		nodes = append(nodes, Status{
			Name: p.Name, Number: p.Number, Build: p.Build, Version: p.Version, Page: p.Page,
			Self: p.ID == n.id, Load: p.load(), Pressed: said.has(pressed), Draining: said.has(draining | aside),
		})
	}
	slices.SortStableFunc(nodes, func(a, b Status) int { return cmp.Compare(a.Load, b.Load) })
	return nodes
}
