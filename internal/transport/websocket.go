package transport

import (
	"bufio"
	"context"
	"crypto/tls"
	"io"
	"net"
	"slices"
	"sync"

	"github.com/coder/websocket"

	"github.com/wayfare/wayfare/internal/protocol"
)

// sendBufferBytes is about a second of a crowd's snapshots. The kernel would
// otherwise hold minutes of them for a slow link, where none can be replaced.
const sendBufferBytes = 16 << 10

// webSocket carries the control stream and datagrams in one TCP connection.
//
// Whoever calls ReceiveDatagram does the reading for both. A goroutine of its
// own would cost a second wake-up for every datagram.
type webSocket struct {
	socket *websocket.Conn
	tcp    net.Conn
	// A server's shortcuts use these, under the socket. They are nil on a client.
	reader *bufio.Reader
	writer io.Writer

	incoming  protocol.EnvelopeReader
	stream    *io.PipeReader
	forStream *io.PipeWriter

	sending  sync.Mutex
	outgoing []byte
}

// newWebSocket takes a socket over, given the connection that it runs on.
func newWebSocket(socket *websocket.Conn, under net.Conn) *webSocket {
	// The library would hang up at its limit, before the peer could be told why.
	socket.SetReadLimit(-1)
	c := &webSocket{socket: socket, tcp: innermost(under)}
	c.stream, c.forStream = io.Pipe()
	if tcp, ok := c.tcp.(interface{ SetWriteBuffer(int) error }); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes) // It fails only once closed, which the first read reports.
	}
	return c
}

func innermost(conn net.Conn) net.Conn {
	switch outer := conn.(type) {
	case *tls.Conn:
		return innermost(outer.NetConn())
	case peekedConn:
		return outer.Conn
	default:
		return conn
	}
}

func (c *webSocket) Kind() Kind { return WebSocket }

func (c *webSocket) Read(p []byte) (int, error) { return c.stream.Read(p) }

func (c *webSocket) Write(p []byte) (n int, err error) {
	for piece := range slices.Chunk(p, protocol.MaxEnvelopePayload) {
		if err := c.send(protocol.StreamChannel, piece); err != nil {
			return n, err
		}
		n += len(piece)
	}
	return n, nil
}

func (c *webSocket) SendDatagram(data []byte) error { return c.send(protocol.DatagramChannel, data) }

func (c *webSocket) send(channel protocol.Channel, payload []byte) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	if c.writer != nil {
		// The socket's own frames are one write each too, so the two cannot interleave.
		c.outgoing = appendFrame(c.outgoing[:0], channel, payload)
		_, err := c.writer.Write(c.outgoing)
		return err
	}
	c.outgoing = append(append(c.outgoing[:0], byte(channel)), payload...)
	return c.socket.Write(context.Background(), websocket.MessageBinary, c.outgoing)
}

func (c *webSocket) ReceiveDatagram() ([]byte, error) {
	for {
		if datagram, ok, err := c.next(); ok || err != nil {
			return datagram, err
		}
	}
}

// next reads one message. It returns a datagram, and passes on a piece of the stream.
func (c *webSocket) next() (datagram []byte, ok bool, err error) {
	channel, payload, err := c.receive()
	if err == nil && channel == protocol.DatagramChannel {
		return payload, true, nil
	}
	if err == nil {
		_, err = c.forStream.Write(payload)
	}
	if err != nil {
		c.forStream.CloseWithError(err)
	}
	return nil, false, err
}

func (c *webSocket) receive() (protocol.Channel, []byte, error) {
	if c.reader != nil {
		if payload, ok := shortDatagram(c.reader); ok {
			return protocol.DatagramChannel, payload, nil
		}
	}
	kind, message, err := c.socket.Reader(context.Background())
	switch {
	case err != nil:
		return 0, nil, err
	case kind != websocket.MessageBinary:
		return 0, nil, protocol.FramingError("a WebSocket message is text, not binary")
	default:
		return c.incoming.Read(message)
	}
}

// Close says no farewell, in TLS or WebSocket, as either would wait for a stalled peer.
func (c *webSocket) Close() error {
	c.forStream.CloseWithError(net.ErrClosed)
	err := c.tcp.Close()
	_ = c.socket.CloseNow() // It finds its connection closed.
	return err
}
