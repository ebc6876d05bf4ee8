package protocol

// A WebSocket carries both the control stream and datagrams. Each binary message is:
//
//	channel  1 byte   0 for the next bytes of the control stream, 1 for one datagram
//	payload  the rest

import (
	"fmt"
	"io"
	"slices"
)

// MaxEnvelopePayload is the most bytes in a WebSocket message, after its channel.
const MaxEnvelopePayload = 16 << 10

// Channel says what a WebSocket message carries.
type Channel byte

// The channels.
const (
	StreamChannel Channel = iota
	DatagramChannel
)

// FramingError says how a peer broke the rules of its transport.
type FramingError string

func (e FramingError) Error() string { return string(e) }

// EnvelopeReader reads WebSocket messages into one buffer, which grows only as they need.
type EnvelopeReader struct{ buffer []byte }

// Read reads a message to its end. The payload is valid until the next call. An
// error is the message's own, or a [FramingError].
func (e *EnvelopeReader) Read(message io.Reader) (channel Channel, payload []byte, err error) {
	const leastRoom = 128
	b := e.buffer[:0]
	for err == nil {
		b = slices.Grow(b, leastRoom)
		var n int
		n, err = message.Read(b[len(b):cap(b)])
		if b = b[:len(b)+n]; len(b) > 1+MaxEnvelopePayload {
			return 0, nil, FramingError(fmt.Sprintf("a WebSocket message carries more than %d bytes", MaxEnvelopePayload))
		}
	}
	switch e.buffer = b; {
	case err != io.EOF: // A wrapped EOF is a connection that was cut.
		return 0, nil, err
	case len(b) == 0:
		return 0, nil, FramingError("a WebSocket message is empty")
	case Channel(b[0]) > DatagramChannel:
		return 0, nil, FramingError(fmt.Sprintf("a WebSocket message is for the unknown channel %d", b[0]))
	default:
		return Channel(b[0]), b[1:], nil
	}
}
