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

	"github.com/wayfare/wayfare/netcode/internal/protocol"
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
	frame, err := r.Peek(2)
	if err != nil || frame[0] != finalBinary || frame[1] <= masked || frame[1] >= masked|twoByteLength {
		return nil, false
	}
	if frame, err = r.Peek(maskedHeaderSize + int(frame[1]-masked)); err != nil {
		return nil, false
	}
	mask, message := [4]byte(frame[2:]), frame[maskedHeaderSize:]
	if protocol.Channel(message[0]^mask[0]) != protocol.DatagramChannel {
		return nil, false
	}
	for i := range message {
		message[i] ^= mask[i%len(mask)]
	}
	_, _ = r.Discard(len(frame)) // They are buffered.
	return message[1:], true
}
