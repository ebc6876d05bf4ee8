package mesh

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
)

// pulses is how many times within its patience a link shows and looks for signs of life.
const pulses = 5

// replacedCode closes a connection for errReplaced. Any other cause has 0.
const replacedCode = 1

var errSilent = errors.New("it has fallen silent")

// link is one connection between two nodes. It takes letters while it is still being
// dialled. Nothing outlives it: its calls fail, and its circuits close.
type link struct {
	mesh *Mesh
	peer Node

	lanes     [lanes]lane
	datagrams batcher
	numbers   atomic.Uint64 // Of calls and circuits, which only the dialler starts.
	calls     sync.Map      // By number: the dialler's chan letter, or the other's context.CancelFunc.
	answering atomic.Int64
	circuits  sync.Map // By number.

	dialled     bool
	established atomic.Bool
	before      error       // Why the link that this one replaces failed, if it did so lately.
	spent       atomic.Bool // It has failed, and the pause before the next dial is over.

	life    context.Context
	fail    context.CancelCauseFunc
	workers sync.WaitGroup
}

func (m *Mesh) newLink(peer Node) *link {
	l := &link{mesh: m, peer: peer, datagrams: newBatcher()}
	for i := range l.lanes {
		l.lanes[i].queue = make(chan letter, maxQueuedLetters[i])
	}
	l.life, l.fail = context.WithCancelCause(m.life)
	return l
}

func (l *link) failure() error {
	return fmt.Errorf("%w: node %d: %w", ErrUnreachable, l.peer, context.Cause(l.life))
}

func (l *link) laneFor(body []byte) *lane {
	if len(body) > maxPromptBytes {
		return &l.lanes[bulkLane]
	}
	return &l.lanes[promptLane]
}

// run moves letters and datagrams between two nodes that know each other, until the link fails.
func (l *link) run(conn *quic.Conn) {
	l.established.Store(true)
	start := func(job func() error) { l.workers.Go(func() { l.fail(plainly(job())) }) }
	start(func() error {
		for i := range l.lanes {
			stream, err := l.stream(conn)
			if err != nil {
				return err
			}
			start(func() error { return l.lanes[i].drain(l.life, stream) })
			start(func() error { return l.read(bufio.NewReaderSize(stream, laneBuffer)) })
		}
		return l.watch(conn)
	})
	arrived := make(chan []byte, maxQueuedPackets)
	start(func() error { return l.datagrams.drain(l.life, conn.SendDatagram) })
	start(func() error { return receivePackets(l.life, conn, arrived) })
	start(func() error { return l.unbatch(arrived) })
	<-l.life.Done()
	hangUp(conn, context.Cause(l.life))
	l.workers.Wait()
}

// stream returns the next lane's. The other node learns of one only by its first letter,
// so the dialler cancels a call that was never made.
func (l *link) stream(conn *quic.Conn) (*quic.Stream, error) {
	if !l.dialled {
		ctx, cancel := context.WithTimeout(l.life, l.mesh.config.Patience)
		defer cancel()
		return conn.AcceptStream(ctx)
	}
	stream, err := conn.OpenStream()
	if err != nil {
		return nil, err
	}
	w := bufio.NewWriter(stream)
	(&letter{kind: kindCancel}).write(w)
	return stream, w.Flush()
}

func (l *link) read(from *bufio.Reader) error {
	for {
		next, err := readLetter(from)
		if err != nil {
			return err
		}
		switch next.kind {
		case kindMessage:
			l.mesh.config.Receive(l.peer, next.Message)
		case kindCall, kindCancel, kindReply, kindFailure:
			l.hearCall(next)
		default:
			if err := l.hearCircuit(next); err != nil {
				return err
			}
		}
	}
}

// watch returns when no packet has come for the mesh's patience. QUIC's own idle timeout
// will not do, as the listener's is the players'. It counts pulses and not time, so
// that a node which was itself held up does not blame its peers.
func (l *link) watch(conn *quic.Conn) error {
	ticker := time.NewTicker(l.mesh.config.Patience / pulses)
	defer ticker.Stop()
	var heard uint64
	for missed := 0; missed < pulses; {
		select {
		case <-ticker.C:
		case <-l.life.Done():
			return context.Cause(l.life)
		}
		l.datagrams.measure(conn)
		missed++
		if now := conn.ConnectionStats().PacketsReceived; now != heard {
			heard, missed = now, 0
		}
	}
	return errSilent
}

// hangUp tells the other node why.
func hangUp(conn *quic.Conn, cause error) {
	var code quic.ApplicationErrorCode
	if errors.Is(cause, errReplaced) {
		code = replacedCode
	}
	_ = conn.CloseWithError(code, cause.Error()) // It may have hung up first.
}

// plainly words the other node's hanging up, and leaves any other error as it is.
func plainly(err error) error {
	if hungUp, ok := errors.AsType[*quic.ApplicationError](err); ok && hungUp.Remote {
		if hungUp.ErrorCode == replacedCode {
			return errReplaced
		}
		return fmt.Errorf("it hung up: %.200s", hungUp.ErrorMessage)
	}
	return err
}
