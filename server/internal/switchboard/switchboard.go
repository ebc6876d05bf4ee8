// Package switchboard finds any session of the region by its id. For one that is
// connected to another node it gives a stand-in, and relays between the two.
//
//	client <-> host.Session <-> host.Line <== circuit ==> host.StandIn <-> room
//	               gateway                                    room's node
//
// A session's id is its gateway's number and a counter. A room cannot tell a stand-in from the real session, and one on
// the gateway uses none of this. A room takes no request from a node that its own cannot reach, since the circuit needs
// that link.
//
//   - When a room admits the client, it goes on at once and its stand-in claims the session. The gateway gives that to
//     the highest hop, and drops the losers' frames and snapshots. A room that has lost the hop cannot close it.
//   - The gateway sends the next room those of its last 16 datagrams that the handover lacks. The last room's stand-in
//     gives back the commands that it did not take, and newer ones wait for them, so each is taken once and in order.
//   - At most 24 frames are on their way to a slow client. The rest wait in the stand-in, where the room holds back as
//     for any slow client.
//   - If the room's node is lost, the session waits 250 ms for another claim, and then tells the client to connect
//     again. The commands that the node had are lost. If the gateway is lost, its stand-ins close.
//   - If the two nodes speak different protocols to clients, the session is closed, naming both.
package switchboard

import (
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/room"
)

// counterBits is the low part of an id. The rest is the gateway's number.
const counterBits = 32

// Gateway returns the node that has a session's connection.
func Gateway(id room.SessionID) mesh.Node { return mesh.Node(id >> counterBits) }

// Switchboard is one node's sessions and stand-ins. It is safe for concurrent use.
type Switchboard struct {
	mesh     *mesh.Mesh
	self     mesh.Node
	log      *slog.Logger
	counter  atomic.Uint32
	sessions sync.Map // By room.SessionID.
	standIns sync.Map // Likewise.

	relays  sync.WaitGroup
	closing sync.RWMutex // Orders the start of relays with Close.
	closed  bool
}

// New returns a Switchboard that takes the mesh's circuits. A node that is alone has no mesh.
func New(m *mesh.Mesh, log *slog.Logger) *Switchboard {
	b := &Switchboard{mesh: m, log: log}
	if m != nil {
		b.self = m.Self()
		m.Accept(b.accept)
	}
	return b
}

// Register gives a session that is connected to this node its id.
func (b *Switchboard) Register(session *host.Session) room.SessionID {
	for {
		count := b.counter.Add(1)
		if count == 0 {
			continue
		}
		id := room.SessionID(b.self)<<counterBits | room.SessionID(count)
		if _, taken := b.sessions.LoadOrStore(id, session); !taken {
			return id
		}
	}
}

// Unregister forgets a session that has ended.
func (b *Switchboard) Unregister(id room.SessionID) { b.sessions.Delete(id) }

// Session returns a session or its stand-in, or nil if it is known to have ended. It never waits.
func (b *Switchboard) Session(id room.SessionID) *host.Session {
	if id != 0 && Gateway(id) != b.self && b.mesh != nil {
		return b.standIn(id)
	}
	return b.local(id)
}

func (b *Switchboard) local(id room.SessionID) *host.Session {
	found, _ := b.sessions.Load(id)
	session, _ := found.(*host.Session)
	return session
}

// Close waits for the relays to end, which they do once the mesh is closed.
func (b *Switchboard) Close() {
	b.closing.Lock()
	b.closed = true
	b.closing.Unlock()
	b.relays.Wait()
}
