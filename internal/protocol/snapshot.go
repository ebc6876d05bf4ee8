package protocol

// The server's datagram:
//
//	era      1 byte   the Enter that it belongs to
//	capture  varint   the tick, in units of TicksPerDatagram
//	applied  varint   the input that the tick used, or 0 before the first
//	spare    int8     the fewest inputs that waited, on the ticks since the last snapshot
//	heard    int8     the newest input received, less applied
//	waited   1 byte   ticks since that was read
//	stride   1 byte   the last snapshot's (see Wait), plus 128 if this one is late
//	private  the state of the client's own traveler for its owner
//	exact    varint 0 if it is as in an acknowledged snapshot; or its length
//	         plus 1, then for each predicted thing its serial (varint) and state
//	check    2 bytes  the sum of the Hash of each update, if there are any
//	update   up to the end, in bits and in order of serial: how far its serial is above the last,
//	         less 1 (number of order 0), the age of its base in captures or 0
//	         for none (number of order 2), then its state

import (
	"errors"
	"math"

	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// MaxSnapshot is the most bytes in a snapshot. It fits the smallest QUIC packet.
	MaxSnapshot = 1100
	// TicksPerDatagram gives 30 datagrams a second, each way.
	TicksPerDatagram = 2
	// History is how many captures both ends remember, to serve as bases.
	History = 32
	// CheckSize is the size of the check that comes before a snapshot's updates.
	CheckSize = 2

	ageOrder = 2
)

// ErrMalformed says that a snapshot cannot be read.
var ErrMalformed = errors.New("a snapshot is malformed")

// Header starts a snapshot.
type Header struct {
	Era     uint8
	Capture uint64
	// Late says that all but the updates is of the tick after the capture's.
	Late bool
	Feed
	Stride uint8
}

// Feed tells a client how its inputs are arriving.
type Feed struct {
	Applied uint64
	// Spare is negative if inputs came too late.
	Spare  int8
	Heard  int8
	Waited uint8
}

const lateBit = 1 << 7

// Tick returns the tick of all but the updates.
func (h *Header) Tick() uint64 {
	if h.Late {
		return h.Capture*TicksPerDatagram + 1
	}
	return h.Capture * TicksPerDatagram
}

// Append appends the header.
func (h *Header) Append(b []byte) []byte {
	b = wire.AppendUint(wire.AppendUint(append(b, h.Era), h.Capture), h.Applied)
	return append(b, byte(h.Spare), byte(h.Heard), h.Waited, h.Stride|byte(h.Tick()%TicksPerDatagram)*lateBit)
}

// ReadHeader reads a snapshot's header.
func ReadHeader(r *wire.Reader) Header {
	h := Header{
		Era: r.Byte(), Capture: r.UintUpTo(maxCount),
		Feed: Feed{Applied: r.UintUpTo(maxCount), Spare: int8(r.Byte()), Heard: int8(r.Byte()), Waited: r.Byte()}, Stride: r.Byte(),
	}
	h.Late, h.Stride = h.Stride >= lateBit, h.Stride%lateBit
	return h
}

// maxCount bounds tick and input numbers, at 70,000 years, so that a float64 holds their fractions.
const maxCount = 1 << 46

// AppendUpdate appends the part of an update that follows its serial, which all clients with the same base
// share, and returns its length in bits. The base is nil if its age is 0.
func (c *Coder) AppendUpdate(b []byte, words, base []int32, age int) (longer []byte, bits int) {
	if age == 0 {
		base = c.zero
	}
	c.bits.Reset(b)
	c.bits.reserve(1)
	c.bits.number(uint32(age), ageOrder)
	c.write(&c.bits, words, base, int64(age)*TicksPerDatagram)
	bits = c.bits.Len() - 8*len(b)
	return c.bits.Finish(), bits
}

// States is the states of some things.
type States struct {
	Serials []uint32
	words   []int32
}

// Reset empties the list.
func (s *States) Reset() { s.Serials, s.words = s.Serials[:0], s.words[:0] }

// Add appends a thing with so many words, and returns them to be filled.
func (s *States) Add(serial uint32, words int) []int32 {
	s.Serials, s.words = append(s.Serials, serial), append(s.words, make([]int32, words)...)
	return s.words[len(s.words)-words:]
}

// At returns the words of the thing at an index.
func (s *States) At(i int) []int32 {
	size := len(s.words) / len(s.Serials)
	return s.words[i*size:][:size]
}

// ReadUpdates decodes a snapshot's updates into states. base gives a thing's state
// so many captures ago, or nil. It reports whether it had them all, and the result
// is what the server meant.
func (c *Coder) ReadUpdates(data []byte, states *States, base func(serial uint32, age int) []int32) (sound bool, err error) {
	if states.Reset(); len(data) == 0 {
		return true, nil
	}
	if len(data) <= CheckSize {
		return false, ErrMalformed
	}
	check, r := uint16(data[0])|uint16(data[1])<<8, bitReader{bytes: data[CheckSize:]}
	for serial := uint64(0); !r.done(); {
		serial += uint64(r.number(0)) + 1
		age, from := r.number(ageOrder), c.zero
		if serial > math.MaxUint32 || age >= History {
			return false, ErrMalformed
		}
		if age > 0 {
			// Without the base's mask, the end of this update cannot be found.
			if from = base(uint32(serial), int(age)); from == nil {
				return false, nil
			}
		}
		words := states.Add(uint32(serial), c.Words)
		c.read(&r, words, from, int64(age)*TicksPerDatagram)
		check -= uint16(Hash(uint32(serial), words))
	}
	return check == 0 && !r.failed, nil
}

// AppendThing appends a serial and a state with no base, as in the exact part of a snapshot.
func (c *Coder) AppendThing(b []byte, serial uint32, words []int32) []byte {
	return c.Append(wire.AppendUint(b, uint64(serial)), words)
}

// ReadThings decodes a run of what AppendThing wrote, in its order.
func (c *Coder) ReadThings(data []byte, states *States) bool {
	for states.Reset(); len(data) > 0; {
		r := wire.NewReader(data)
		words := states.Add(readUint32(&r), c.Words)
		var ok bool
		if data, ok = c.Read(r.Take(r.Len()), words); !ok || r.Err() != nil {
			return false
		}
	}
	return true
}
