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
const Version = 1

// The most bytes in a frame, by its sender.
const (
	MaxClientFrame = 1 << 10
	MaxServerFrame = 1 << 16
)

// Message is one of the message types of this package.
type Message interface {
	append(b []byte) []byte
}

const (
	kindHello byte = iota + 1
	kindGoodbye
	kindWelcome
	kindEnter
	kindRoster
	kindNotice
)

// Hello is the client's first message.
type Hello struct {
	Version    uint64
	Name       string // For a new traveler.
	Credential string // Empty on a first visit.
}

// Goodbye is the server's last message, since close codes do not reach browsers.
type Goodbye struct {
	Reason string
	Retry  bool // Connecting again may help.
}

// Welcome gives a new guest the credential to return with.
type Welcome struct {
	Credential string
}

// Enter starts the client afresh in a room, on joining and on each crossing.
type Enter struct {
	// Hop rises with each Enter, and marks the datagrams that belong to it.
	Hop     uint32
	Room    string
	Title   string
	Release string
	Self    uint32
	// Turn is added to the yaw of the client's inputs. A crossing changes Turn
	// and not the inputs, so those in flight stay right.
	Turn float32
}

// Roster says which entities have gone, and describes those that have come.
type Roster struct {
	Gone []uint32
	Come []Description
}

// Description is what never changes about an entity.
type Description struct {
	Serial uint32
	Record []byte
}

// Notice is text for the player, such as why something was refused.
type Notice struct {
	Text string
}

func (m Hello) append(b []byte) []byte {
	return wire.AppendBytes(wire.AppendBytes(wire.AppendUint(append(b, kindHello), m.Version), m.Name), m.Credential)
}

func (m Goodbye) append(b []byte) []byte {
	return wire.AppendBool(wire.AppendBytes(append(b, kindGoodbye), m.Reason), m.Retry)
}

func (m Welcome) append(b []byte) []byte {
	return wire.AppendBytes(append(b, kindWelcome), m.Credential)
}

func (m Enter) append(b []byte) []byte {
	b = wire.AppendUint(append(b, kindEnter), uint64(m.Hop))
	b = wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(b, m.Room), m.Title), m.Release)
	return wire.AppendFloat(wire.AppendUint(b, uint64(m.Self)), m.Turn)
}

func (m Roster) append(b []byte) []byte {
	b = wire.AppendUint(append(b, kindRoster), uint64(len(m.Gone)))
	for _, serial := range m.Gone {
		b = wire.AppendUint(b, uint64(serial))
	}
	b = wire.AppendUint(b, uint64(len(m.Come)))
	for _, d := range m.Come {
		b = wire.AppendBytes(wire.AppendUint(b, uint64(d.Serial)), d.Record)
	}
	return b
}

func (m Notice) append(b []byte) []byte { return wire.AppendBytes(append(b, kindNotice), m.Text) }

// Frame returns the message as it goes on the stream.
func Frame(m Message) []byte { return wire.AppendBytes(nil, m.append(nil)) }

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
		version := r.Uint()
		if version != Version {
			r.Take(r.Len())
			return Hello{Version: version}
		}
		return Hello{Version: version, Name: r.Text(), Credential: r.Text()}
	case kindGoodbye:
		return Goodbye{Reason: r.Text(), Retry: r.Bool()}
	case kindWelcome:
		return Welcome{Credential: r.Text()}
	case kindEnter:
		return Enter{Hop: readUint32(r), Room: r.Text(), Title: r.Text(), Release: r.Text(), Self: readUint32(r), Turn: r.Float()}
	case kindRoster:
		var m Roster
		for range r.Count() {
			m.Gone = append(m.Gone, readUint32(r))
		}
		for range r.Count() {
			m.Come = append(m.Come, Description{Serial: readUint32(r), Record: r.Bytes()})
		}
		return m
	case kindNotice:
		return Notice{Text: r.Text()}
	default:
		r.Fail(fmt.Errorf("unknown kind %d", kind))
		return nil
	}
}

func readUint32(r *wire.Reader) uint32 { return uint32(r.UintUpTo(math.MaxUint32)) }
