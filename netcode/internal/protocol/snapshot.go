package protocol

// The server's datagram:
//
//	hop       varint   the Enter that it belongs to
//	sequence  varint   from 1 in each hop
//	tick      varint
//	state     the private state of the client's own traveler
//	entity    serial (varint), then its public state, up to the end
//
// A state is a mask of the components present (varint), then their words in
// groups of eight: a byte that says which are not zero, and a zigzag varint
// for each of those.

import (
	"slices"

	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// MaxSnapshot is the most bytes in a snapshot. It fits the smallest QUIC packet.
	MaxSnapshot = 1100
	// TicksPerDatagram gives 30 datagrams a second, each way.
	TicksPerDatagram = 2

	groupSize = 8
)

// Header starts a snapshot.
type Header struct {
	Hop      uint32
	Sequence uint64
	Tick     uint64
}

// Append appends the header.
func (h Header) Append(b []byte) []byte {
	return wire.AppendUint(wire.AppendUint(wire.AppendUint(b, uint64(h.Hop)), h.Sequence), h.Tick)
}

// ReadHeader reads a snapshot's header.
func ReadHeader(r *wire.Reader) Header {
	return Header{Hop: readUint32(r), Sequence: r.Uint(), Tick: r.Uint()}
}

// AppendEntity appends an entity's serial and public state.
func AppendEntity(b []byte, serial uint32, q *sim.Quantised) []byte {
	return AppendState(wire.AppendUint(b, uint64(serial)), q)
}

// ReadEntity reads what AppendEntity wrote, and returns the serial.
func ReadEntity(r *wire.Reader, q *sim.Quantised, replica *sim.Entities) uint32 {
	serial := readUint32(r)
	ReadState(r, q, replica, sim.Everyone)
	return serial
}

// AppendState appends one quantised state.
func AppendState(b []byte, q *sim.Quantised) []byte {
	b = wire.AppendUint(b, uint64(q.Mask))
	for group := range slices.Chunk(q.Words, groupSize) {
		present := len(b)
		b = append(b, 0)
		for i, word := range group {
			if word != 0 {
				b[present] |= 1 << i
				b = wire.AppendInt(b, int64(word))
			}
		}
	}
	return b
}

// ReadState reads what AppendState wrote into q.
func ReadState(r *wire.Reader, q *sim.Quantised, replica *sim.Entities, a sim.Audience) {
	q.Mask, q.Words = readUint32(r), q.Words[:0]
	count, ok := replica.WordCount(q.Mask, a)
	if !ok {
		r.Fail(wire.ErrRange)
	}
	var present byte
	for i := range count {
		if i%groupSize == 0 {
			present = r.Byte()
		}
		var word int32
		if present&(1<<(i%groupSize)) != 0 {
			word = int32(r.Int())
		}
		q.Words = append(q.Words, word)
	}
}
