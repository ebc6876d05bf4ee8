package node

// Announce implements room.Network. It starts no room, and leaves half of each
// room's queue to the messages that are meant for it alone.
func (n *Node) Announce(message []byte) {
	for _, r := range *n.audience.Load() {
		if len(r.messages) < maxQueuedMessages/2 {
			select {
			case r.messages <- message:
			default: // The sender says it again.
			}
		}
	}
}
