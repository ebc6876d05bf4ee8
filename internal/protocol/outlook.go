package protocol

// A glimpse is the server's other datagram, which shows a room beyond a doorway:
//
//	era      1 byte   the Enter that it belongs to, plus 128
//	vista    varint
//	capture  varint   that room's
//	things   up to the end: serial (varint) and state, with no base
//
// No glimpse builds on another, so none is acknowledged, and all who look share the same.

import (
	"math"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

const (
	// GlimpseBit marks a glimpse's first byte. No era has it.
	GlimpseBit = 1 << 7
	// TicksPerGlimpse gives 15 glimpses a second.
	TicksPerGlimpse = 2 * TicksPerDatagram
	// MaxOpenings is how many doorways are staged for a client at once.
	MaxOpenings = 4
	// MaxSighted is the most things of one room that glimpses show.
	MaxSighted = 96
)

// Passage says what will happen to a client's island at a doorway's plane.
type Passage uint8

// The passages.
const (
	Undecided Passage = iota
	Reserved          // It has its places, and will cross.
	Barred            // It has been refused, and will be stopped.
)

// Opening is a doorway that a client should stage.
type Opening struct {
	Doorway int // An index into the level's.
	Passage Passage
	// Room is where it leads. It is empty if the traveler may not look.
	Room, Title, Release string
}

// Vista is a stream of glimpses of one room.
type Vista struct {
	// Number is never used again for the same Enter. Serials belong to it.
	Number               uint32
	Room, Title, Release string
}

// Outlook restates all the openings and vistas that a client has.
type Outlook struct {
	Openings []Opening
	// Vistas may have one more, for the room that the traveler has just left.
	Vistas []Vista
}

func (m Outlook) append(b []byte) []byte {
	b = wire.AppendUint(append(b, kindOutlook), uint64(len(m.Openings)))
	for _, o := range m.Openings {
		b = append(wire.AppendUint(b, uint64(o.Doorway)), byte(o.Passage))
		b = wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(b, o.Room), o.Title), o.Release)
	}
	b = wire.AppendUint(b, uint64(len(m.Vistas)))
	for _, v := range m.Vistas {
		b = wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(wire.AppendUint(b, uint64(v.Number)), v.Room), v.Title), v.Release)
	}
	return b
}

func readOutlook(r *wire.Reader) (m Outlook) {
	for range r.UintUpTo(MaxOpenings) {
		m.Openings = append(m.Openings, Opening{
			Doorway: int(r.UintUpTo(math.MaxInt32)), Passage: Passage(r.UintUpTo(uint64(Barred))), Room: r.Text(), Title: r.Text(), Release: r.Text(),
		})
	}
	for range r.UintUpTo(MaxOpenings + 1) {
		m.Vistas = append(m.Vistas, Vista{Number: readUint32(r), Room: r.Text(), Title: r.Text(), Release: r.Text()})
	}
	return m
}

// Sights is the roster of a vista. Its things come in any order, and may come again once gone.
type Sights struct {
	Vista  uint32
	Roster Roster
}

func (m Sights) append(b []byte) []byte {
	return m.Roster.appendFields(wire.AppendUint(append(b, kindSights), uint64(m.Vista)))
}

func readSights(r *wire.Reader) Sights { return Sights{Vista: readUint32(r), Roster: readRoster(r)} }

// GlimpseHeader follows a glimpse's era.
type GlimpseHeader struct {
	Vista   uint32
	Capture uint64
}

// Append appends the header.
func (h GlimpseHeader) Append(b []byte) []byte {
	return wire.AppendUint(wire.AppendUint(b, uint64(h.Vista)), h.Capture)
}

// ReadGlimpseHeader reads what follows a glimpse's era.
func ReadGlimpseHeader(r *wire.Reader) GlimpseHeader {
	return GlimpseHeader{Vista: readUint32(r), Capture: r.UintUpTo(maxCount)}
}

// Aperture is the walk-through doorway by which a traveler has come. Its zero value is none.
type Aperture struct {
	// From is its id in the room that was left, and To in the one that is entered.
	From, To string
	// Offset and Yaw take the last room's coordinates to this one's: turn, then move.
	Offset physics.Vec3
	Yaw    float32
}

// Shift returns the transform.
func (a *Aperture) Shift() physics.Pose {
	return physics.Pose{Position: a.Offset, Rotation: physics.QuatFromYaw(a.Yaw)}
}

func (a *Aperture) append(b []byte) []byte {
	b = wire.AppendBytes(wire.AppendBytes(b, a.From), a.To)
	for _, v := range [...]float32{a.Offset.X, a.Offset.Y, a.Offset.Z, a.Yaw} {
		b = wire.AppendFloat(b, v)
	}
	return b
}

func readAperture(r *wire.Reader) Aperture {
	return Aperture{From: r.Text(), To: r.Text(), Offset: readVector(r), Yaw: r.Float()}
}
