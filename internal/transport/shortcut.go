package transport

// A crowd's connections have all left the cache by their next turn, so a message costs
// about as much as the objects that it touches. A server therefore frames its own
// messages, and reads the one shape of frame that inputs come in (RFC 6455, 5.2):
//
//	0x82            final and binary
//	length  1 byte  below 126, or 126 and then 2 bytes; plus 0x80 from a client
//	mask    4 bytes from a client
//
// Every other frame is left to the library, which shares the reader.

import (
	"bufio"
	"encoding/binary"

	"github.com/wayfare/wayfare/internal/protocol"
)

const (
	finalBinary, masked = 0x82, 0x80
	twoByteLength       = 126
	maskedHeaderSize    = 6
)

// appendFrame appends a server's message, of at most protocol.MaxEnvelopePayload.
func appendFrame(b []byte, channel protocol.Channel, payload []byte) []byte {
	if length := 1 + len(payload); length < twoByteLength {
		b = append(b, finalBinary, byte(length))
	} else {
		b = binary.BigEndian.AppendUint16(append(b, finalBinary, twoByteLength), uint16(length))
	}
	return append(append(b, byte(channel)), payload...)
}

// shortDatagram waits for a client's next frame. If that is a short datagram it
// returns the payload, which is valid until r is next used. Otherwise it consumes nothing.
func shortDatagram(r *bufio.Reader) (payload []byte, ok bool) {
	start, _ := r.Peek(2) // The library meets any error again.
	frame, _ := r.Peek(shortFrameSize(start))
	payload, size := cutShortDatagram(frame)
	_, _ = r.Discard(size) // They are buffered.
	return payload, size > 0
}

// shortFrameSize returns the size of the frame that b starts, or 0 if it is of another shape.
func shortFrameSize(b []byte) int {
	if len(b) < 2 || b[0] != finalBinary || b[1] <= masked || b[1] >= masked|twoByteLength {
		return 0
	}
	return maskedHeaderSize + int(b[1]-masked)
}

// cutShortDatagram unmasks in place the whole short datagram that b starts with. The size of its frame is 0 if there is none.
func cutShortDatagram(b []byte) (payload []byte, size int) {
	if size = shortFrameSize(b); size == 0 || size > len(b) {
		return nil, 0
	}
	mask, message := [4]byte(b[2:]), b[maskedHeaderSize:size]
	if protocol.Channel(message[0]^mask[0]) != protocol.DatagramChannel {
		return nil, 0
	}
	for i := range message {
		message[i] ^= mask[i%len(mask)]
	}
	return message[1:], size
}
