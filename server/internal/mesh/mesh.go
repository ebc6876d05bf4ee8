// Package mesh connects a region's nodes over QUIC. It carries messages, calls
// and circuits, and knows nothing of what is in them.
//
// A node dials each peer that it has something to say to, and is answered on the
// same link. So two nodes may have two links, and never need to agree on one.
//
// A connection is the mesh's if it chooses wayfare-mesh by ALPN, so it shares the players' port and never reaches HTTP.
// Its greeting proves the region's secret. Whoever answers at a node's address sees a greeting and could guess against
// it, so the secret should be random.
//
// A link has three streams, so that none waits for another: one for messages and calls, one for those over 128 KiB, and
// one for circuits. So messages are in order, except that a large one may be overtaken. They are lost if the queue is
// full or the link fails. The datagrams of all circuits wait 1 ms to share packets.
//
// A link shows signs of life five times a second, and fails after a second with no packet. It is dialled again when
// next wanted, at most four times a second. A node that stops says so, and is lost at once.
package mesh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"golang.org/x/time/rate"
)

// defaultPatience is as long as a client waits before it redials.
const defaultPatience = time.Second

var (
	// ErrUnreachable is in every error that comes of a peer being dead, cut off or unwilling.
	ErrUnreachable = errors.New("a node cannot be reached")
	errClosed      = errors.New("the node has stopped")
)

// Node is the number of one process. It is never given to another.
type Node uint32

// Topic tells the kinds of [Message] apart. Its values are the caller's.
type Topic uint8

// Message is what one node says to another.
type Message struct {
	Topic Topic
	// Label can name whom the body is for, which spares a tick copying it behind a prefix.
	Label string
	Body  []byte
}

// Config is what a [Mesh] is made from.
type Config struct {
	Self Node
	// Only nodes with the same Region and Secret are spoken to.
	Region, Secret string
	// Resolve returns a node's HOST:PORT. It is called for each dial, and may block.
	Resolve func(context.Context, Node) (string, error)
	// Receive and Answer are needed. Receive is given what peers [Mesh.Send], and may keep it. It must not block.
	Receive func(from Node, message Message)
	// Answer is given each [Mesh.Call] on a goroutine of its own, with a context that ends if the caller goes.
	Answer func(ctx context.Context, from Node, request Message) ([]byte, error)
	// Lost, if set, hears that a node could not be dialled, or that the link to it has failed.
	Lost func(Node, error)
	Log  *slog.Logger
	// Patience is how long a peer may be silent, or take over a handshake. 0 is a second.
	Patience time.Duration
	// Socket is dialled from, and closed with the mesh. Nil is a UDP socket on any free port.
	Socket net.PacketConn
}

// Mesh is one node's links. It is safe for concurrent use.
type Mesh struct {
	config    Config
	transport *quic.Transport
	links     sync.Map // The dialled ones, by Node.
	accept    atomic.Pointer[func(*Circuit, []byte) End]
	refusals  *rate.Limiter // Of log lines.

	life    context.Context
	stop    context.CancelCauseFunc
	workers sync.WaitGroup
	closing sync.RWMutex // Orders the start of workers with Close.
}

// New returns a mesh that dials its peers as they are needed. They reach it by [Mesh.Serve] or [Mesh.Listen].
func New(config Config) (*Mesh, error) {
	if err := CheckSecret(config.Secret); err != nil {
		return nil, err
	}
	if config.Socket == nil {
		var err error
		if config.Socket, err = net.ListenUDP("udp", nil); err != nil {
			return nil, fmt.Errorf("opening a socket to other nodes: %w", err)
		}
	}
	config.Patience = cmp.Or(config.Patience, defaultPatience)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	m := &Mesh{config: config, transport: &quic.Transport{Conn: config.Socket}, refusals: rate.NewLimiter(loggedRefusalRate, loggedRefusalBurst)}
	m.life, m.stop = context.WithCancelCause(context.Background())
	return m, nil
}

// Self returns this node's number.
func (m *Mesh) Self() Node { return m.config.Self }

// Close tells every peer that this node has gone, and waits for all that the mesh started.
func (m *Mesh) Close() {
	m.closing.Lock()
	m.stop(errClosed)
	m.closing.Unlock()
	m.workers.Wait()
	_, _ = m.transport.Close(), m.config.Socket.Close() // Every connection has ended.
}

// Send never waits, and reports false if the message is already known to be lost. It
// keeps the body. Messages arrive in order, except that one over 128 KiB may be overtaken.
func (m *Mesh) Send(to Node, message Message) bool {
	l := m.link(to)
	return l.life.Err() == nil && message.check() == nil && l.laneFor(message.Body).offer(letter{kind: kindMessage, Message: message})
}

// Reach dials a node if there is no link to it, and does not wait. It returns why the
// last link or dial failed, until one succeeds.
func (m *Mesh) Reach(to Node) error {
	l := m.link(to)
	switch {
	case l.life.Err() != nil:
		return l.failure()
	case !l.established.Load():
		return l.before
	default:
		return nil
	}
}

// work runs a job that Close waits for, unless the mesh is closed already.
func (m *Mesh) work(job func()) bool {
	if !m.enter() {
		return false
	}
	go func() {
		defer m.workers.Done()
		job()
	}()
	return true
}

func (m *Mesh) enter() bool {
	m.closing.RLock()
	defer m.closing.RUnlock()
	if m.life.Err() != nil {
		return false
	}
	m.workers.Add(1)
	return true
}
