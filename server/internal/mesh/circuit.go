package mesh

import (
	"context"
	"errors"
	"fmt"
)

// End is given what comes along a [Circuit]. Neither method may block.
type End interface {
	// Receive may keep the message. An error fails the whole link.
	Receive(message []byte) error
	// ReceiveDatagram must not keep the data. It may run at the same time as Receive.
	ReceiveDatagram(data []byte)
}

// Circuit is a conversation between two nodes: messages that are neither lost nor
// reordered for as long as it lasts, and datagrams. Thousands share a link's packets.
type Circuit struct {
	link   *link
	number uint64
	end    End
	opened bool // The other node has been sent, or has sent, the first message.

	life context.Context
	stop context.CancelFunc
}

// Accept says who takes the circuits that other nodes open. It is given each one's first
// message, must not block, and returns nil to refuse it.
func (m *Mesh) Accept(accept func(c *Circuit, opening []byte) End) { m.accept.Store(&accept) }

// Open returns a circuit at once. The other node hears of it with its first message.
func (m *Mesh) Open(to Node, end End) *Circuit {
	l := m.link(to)
	c := l.newCircuit(l.numbers.Add(1))
	c.end = end
	l.circuits.Store(c.number, c)
	return c
}

func (l *link) newCircuit(number uint64) *Circuit {
	c := &Circuit{link: l, number: number, opened: !l.dialled}
	c.life, c.stop = context.WithCancel(l.life)
	return c
}

// Done is closed once either end has closed the circuit, or the link has failed.
func (c *Circuit) Done() <-chan struct{} { return c.life.Done() }

// Send waits while the link is behind, and keeps the message. It and Close are for one goroutine.
func (c *Circuit) Send(message []byte) {
	next := letter{kindCarry, c.number, Message{Body: message}}
	if !c.opened {
		c.opened, next.kind = true, kindOpen
	}
	c.link.lanes[circuitLane].put(c.life, next)
}

// SendDatagram never waits. Data of more than [MaxDatagramBytes] is lost.
func (c *Circuit) SendDatagram(data []byte) { c.link.datagrams.add(c.number, data) }

// Close ends the circuit, after all that has been sent.
func (c *Circuit) Close() {
	if c.opened && c.life.Err() == nil {
		c.link.lanes[circuitLane].put(c.life, letter{kind: kindClose, number: c.number})
	}
	c.forget()
}

func (c *Circuit) forget() {
	c.link.circuits.Delete(c.number)
	c.stop()
}

func (l *link) circuit(number uint64) *Circuit {
	found, _ := l.circuits.Load(number)
	c, _ := found.(*Circuit)
	return c
}

func (l *link) hearCircuit(next letter) error {
	switch c := l.circuit(next.number); {
	case next.kind == kindOpen && (c != nil || l.dialled):
		return errors.New("a circuit was opened twice, or by the wrong node")
	case next.kind == kindOpen:
		l.acceptCircuit(next.number, next.Body)
	case c == nil: // It has been closed at this end.
	case next.kind == kindClose:
		c.forget()
	default:
		if err := c.end.Receive(next.Body); err != nil {
			return fmt.Errorf("a circuit's message is malformed: %w", err)
		}
	}
	return nil
}

func (l *link) acceptCircuit(number uint64, opening []byte) {
	c := l.newCircuit(number)
	if accept := l.mesh.accept.Load(); accept != nil {
		c.end = (*accept)(c, opening)
	}
	if c.end == nil {
		l.workers.Go(c.Close) // A reader that waited to write could deadlock with the other node's.
		return
	}
	if l.circuits.Store(number, c); c.life.Err() != nil {
		c.forget() // Its end closed it before it was stored.
	}
}
