package node

import (
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Announce implements room.Network. It starts no room.
func (n *Node) Announce(message []byte) {
	n.announceHere(message)
	n.tellPeers(mesh.Message{Topic: topicAnnounce, Body: message})
}

// announceHere leaves half of each room's queue to the messages that are meant for it alone.
func (n *Node) announceHere(message []byte) {
	for _, r := range *n.audience.Load() {
		if len(r.messages) < maxQueuedMessages/2 {
			select {
			case r.messages <- message:
			default: // The sender says it again.
			}
		}
	}
}

// EachRoom runs do on the goroutine of every room that runs on this node. It starts none, and waits for none.
func (n *Node) EachRoom(do func(*room.Room)) {
	for _, r := range *n.audience.Load() {
		go func() {
			select {
			case r.calls <- do:
			case <-r.ended:
			}
		}()
	}
}
