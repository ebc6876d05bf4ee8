package node

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/switchboard"
)

// Peering is how a node and its peers reach each other.
type Peering struct {
	// Address is the HOST:PORT that they dial.
	Address string
	// Serve has the connections to that address given to the mesh.
	Serve func(*mesh.Mesh) error
	// Socket and Patience are as in [mesh.Config].
	Socket   net.PacketConn
	Patience time.Duration
}

// What nodes say to each other. The label, where there is one, is a room's id.
const (
	topicPing     mesh.Topic = iota // Whether the sender reaches the journal (1 byte).
	topicHolding                    // Epoch (varint) and node (bytes).
	topicAnnounce                   // A message for every room.
	topicYield                      // A call: park the room if it is empty.
	topicMove                       // A call: take a live room.
	topicSave                       // A call: store a save for a node that has lost the journal.
	topicGround                     // A call: return the compacted ground that the label names.
	topicOperate                    // A call: [Node.Operate].

	// To these is added the number of hops before this one.
	topicDeliver mesh.Topic = 16 // A message for the room.
	topicAsk     mesh.Topic = 32 // A call: [Node.Ask].
)

func (n *Node) connect() (err error) {
	n.mesh, err = mesh.New(mesh.Config{
		Self: mesh.Node(n.member.Number), Region: n.member.Region, Secret: n.Secret, Log: n.Log,
		Resolve: n.addressOf, Receive: n.receive, Answer: n.answer, Socket: n.Peering.Socket, Patience: n.Peering.Patience,
	})
	if err != nil {
		return err
	}
	n.switchboard = switchboard.New(n.mesh, n.Log)
	return n.Peering.Serve(n.mesh)
}

// addressOf waits for the directory to show a node that has only just joined.
func (n *Node) addressOf(ctx context.Context, number mesh.Node) (string, error) {
	for {
		listed := n.roster.Load()
		if p := listed.byNumber[number]; p != nil {
			return p.Address, nil
		}
		if number < listed.peers[len(listed.peers)-1].number() {
			return "", errors.New("it has left the region")
		}
		if n.refresh(); !pause(ctx, askRetry) {
			return "", errors.New("it is not in the directory")
		}
	}
}

// reaches reports whether the link to another node is up, or at least not known to be down.
func (n *Node) reaches(p *peer) bool { return n.mesh != nil && n.mesh.Reach(p.number()) == nil }

// tellPeers sends a message to every node that may be running. One that has lost its lease still may.
func (n *Node) tellPeers(message mesh.Message) {
	if n.mesh == nil {
		return
	}
	for _, p := range n.roster.Load().peers {
		if p.ID != n.id && p.witnessed {
			n.mesh.Send(p.number(), message)
		}
	}
}

// proclaim tells all nodes who has a room, sooner than the directory would.
func (n *Node) proclaim(h journal.Holding) {
	n.learn(h)
	n.tellPeers(newsOf(h))
}

func newsOf(h journal.Holding) mesh.Message {
	return mesh.Message{Topic: topicHolding, Label: string(h.Room), Body: wire.AppendBytes(wire.AppendInt(nil, h.Epoch), h.Node)}
}

func (n *Node) receive(from mesh.Node, m mesh.Message) {
	id := journal.RoomID(m.Label)
	switch {
	case m.Topic >= topicDeliver && m.Topic < topicDeliver+maxHops:
		n.correct(from, id)
		n.deliver(id, m.Body, int(m.Topic-topicDeliver)+1)
	case m.Topic == topicAnnounce:
		n.announceHere(m.Body)
	case m.Topic == topicPing:
		n.hearPing(from, m.Body)
	case m.Topic == topicHolding:
		in := wire.NewReader(m.Body)
		if h := (journal.Holding{Fence: journal.Fence{Room: id, Epoch: in.Int()}, Node: journal.NodeID(in.Text())}); in.Err() == nil {
			n.learn(h)
		}
	}
}

// correct tells a peer where a room is, if it has looked for it here in vain.
func (n *Node) correct(to mesh.Node, id journal.RoomID) {
	if s := n.running[id]; s != nil && s.Load() == nil && s.holding.Load() != nil {
		n.mesh.Send(to, newsOf(s.holder()))
	}
}

func (n *Node) answer(ctx context.Context, from mesh.Node, m mesh.Message) ([]byte, error) {
	id := journal.RoomID(m.Label)
	switch {
	case m.Topic >= topicAsk && m.Topic < topicAsk+maxHops:
		if n.mesh.Reach(from) != nil {
			return nil, errElsewhere // A session's circuit runs the other way, and would close at once. The asker tries again.
		}
		n.correct(from, id)
		return n.relayAsk(ctx, id, m.Body, int(m.Topic-topicAsk)+1)
	case m.Topic == topicYield:
		return nil, n.yield(ctx, id)
	case m.Topic == topicMove:
		return n.hearMove(ctx, m.Body)
	case m.Topic == topicSave:
		defer n.correct(from, id) // If the room has been taken over, this stops it there.
		return nil, n.saveForPeer(ctx, m.Body)
	case m.Topic == topicOperate:
		return n.obey(ctx, m.Body)
	case m.Topic == topicGround:
		return n.groundHere(m.Label), nil
	default:
		return nil, fmt.Errorf("this build does not know topic %d", m.Topic)
	}
}
