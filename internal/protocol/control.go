// Package protocol is the wire format between a client and a node: messages on
// one reliable control stream, inputs and snapshots in datagrams.
package protocol

// A frame on the control stream:
//
//	length  varint, of what follows
//	kind    1 byte
//	fields  in the order of the message's struct

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/wayfare/wayfare/internal/wire"
)

// Version changes whenever old and new could misread each other. The start of
// Hello and the whole of Goodbye never change, so a mismatch can be explained.
const Version = 8

// The most bytes in a frame, by its sender.
const (
	MaxClientFrame = 1 << 13
	MaxServerFrame = 1 << 16
)

// Message is one of the message types of this package.
type Message interface {
	append(b []byte) []byte
}

const (
	kindHello byte = iota + 1
	kindGoodbye
	_ // Unused.
	kindEnter
	kindRoster
	kindNotice
	kindHeartbeat
	kindDoubt
	kindCommand
	kindOutlook
	kindSights
	kindGround
	kindEffect
	kindStatus
	kindListing
	kindPurse
	kindUnderway
	kindShow
	kindSaid
	kindCommons
	kindRevised
	kindRedefined
	kindHeard
)

// Frame returns the message as it goes on the stream.
func Frame(m Message) []byte {
	// The length is written last, into the end of the space that is left for it.
	const space, usual = binary.MaxVarintLen32, 192
	frame := m.append(make([]byte, space, usual))
	var length [space]byte
	n := binary.PutUvarint(length[:], uint64(len(frame)-space))
	copy(frame[space-n:], length[:n])
	return frame[space-n:]
}

// NextMessage decodes the first frame of stream and returns what follows it.
// The message is nil until the frame is whole, and may point into stream.
func NextMessage(stream []byte, limit int) (m Message, rest []byte, err error) {
	length, header := binary.Uvarint(stream)
	if header < 0 || length > uint64(limit) {
		return nil, nil, fmt.Errorf("a message is longer than %d bytes", limit)
	}
	end := header + int(length)
	if header == 0 || len(stream) < end {
		return nil, stream, nil
	}
	r := wire.NewReader(stream[header:end])
	m = readMessage(&r)
	if err := r.Finish(); err != nil {
		return nil, nil, fmt.Errorf("a message is malformed: %w", err)
	}
	return m, stream[end:], nil
}

func readMessage(r *wire.Reader) Message {
	switch kind := r.Byte(); kind {
	case kindHello:
		return readHello(r)
	case kindGoodbye:
		return Goodbye{Reason: r.Text(), Retry: r.Bool(), Reload: r.Bool()}
	case kindEnter:
		return readEnter(r)
	case kindRoster:
		return readRoster(r)
	case kindNotice:
		return Notice{Text: r.Text()}
	case kindHeartbeat:
		return readHeartbeat(r)
	case kindDoubt:
		return readDoubt(r)
	case kindCommand:
		return readCommand(r)
	case kindStatus:
		return readStatus(r)
	case kindListing:
		return readListing(r)
	case kindPurse:
		return readPurse(r)
	case kindOutlook:
		return readOutlook(r)
	case kindSights:
		return readSights(r)
	case kindGround:
		return ReadGround(r)
	case kindEffect:
		return readEffect(r)
	case kindSaid:
		return Said{Name: r.Text(), Data: r.Text()}
	case kindCommons:
		return Commons{Components: r.Bytes()}
	case kindShow:
		return readShow(r)
	case kindRevised:
		return readRevised(r)
	case kindRedefined:
		return readRedefined(r)
	case kindHeard:
		return readHeard(r)
	case kindUnderway:
		return Underway{}
	default:
		r.Fail(fmt.Errorf("unknown kind %d", kind))
		return nil
	}
}

func readUint32(r *wire.Reader) uint32 { return uint32(r.UintUpTo(math.MaxUint32)) }
