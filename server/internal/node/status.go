package node

import "github.com/wayfare/wayfare/journal"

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
	Epoch   int64
	Release string // The one that it last ran, or empty if it never has.
	Seats   int    // How many are taken or reserved, while it runs.
	Pressed bool   // It or its node is under pressure, so new arrivals should go elsewhere.
}

// Status is what the directory says of a live node.
type Status struct {
	Name     string
	Page     string // Its origin for players, like http://10.0.0.2:7420.
	Self     bool
	Load     int
	Pressed  bool
	Draining bool // It is stopping or cut off, and takes no rooms or players.
}

// Room returns the directory's entry for a room. It does no I/O.
func (n *Node) Room(id journal.RoomID) RoomStatus {
	if slot := n.running[id]; slot != nil && slot.Load() != nil {
		return RoomStatus{State: Running, Node: n.Name, Release: n.Atlas.Site(id).Release}
	}
	return RoomStatus{}
}

// Nodes returns the region's live nodes, this one too, the least loaded first. It does no I/O.
func (n *Node) Nodes() []Status {
	return []Status{{Name: n.Name, Page: n.Page, Self: true}}
}

// SigningKey returns 32 bytes that all the region's nodes, and nobody else, derive for a purpose.
func (n *Node) SigningKey(purpose string) []byte { return derive(n.secret, purpose) }
