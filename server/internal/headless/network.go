package headless

import (
	"time"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/internal/room"
)

type letter struct {
	to      journal.RoomID
	message []byte
}

// network joins rooms and clients in memory.
type network struct {
	letters []letter
	rooms   []journal.RoomID
	// connections are indexed by session id, less one.
	connections []*connection
	link        Link
	rules       *rules.Rules
}

func (n *network) Send(to journal.RoomID, message []byte) {
	n.letters = append(n.letters, letter{to, message})
}

func (n *network) Announce(message []byte) {
	for _, to := range n.rooms {
		n.Send(to, message)
	}
}

func (n *network) Session(id room.SessionID) *host.Session {
	if id == 0 {
		return nil
	}
	return n.connections[id-1].session
}

func (n *network) connect(client *netcode.Client, now time.Duration) room.SessionID {
	if client == nil {
		return 0
	}
	n.disconnect(client)
	c := &connection{session: host.NewSession(host.Options{Rules: n.rules}), client: client, now: now}
	if n.link != (Link{}) {
		c.pipes = pipesOf(n.link, uint64(len(n.connections)))
	}
	n.connections = append(n.connections, c)
	client.Connect(c, now)
	return room.SessionID(len(n.connections))
}

func (n *network) disconnect(client *netcode.Client) {
	for _, earlier := range n.connections {
		if earlier.client == client {
			earlier.client = nil
			earlier.session.Close("The connection ended.", true)
		}
	}
}

func (n *network) serveClients(now time.Duration) {
	for _, c := range n.connections {
		if c.client != nil {
			c.serve(now)
		}
	}
}
