package protocol

import (
	"encoding/binary"
	"time"

	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// HeartbeatCaptures is the time between a client's heartbeats: 2 s.
	HeartbeatCaptures = 60
	// Buckets is how many digests share a room's things, by serial. A client that
	// disagrees with one shows only that one's things.
	Buckets = 16
	// WholeSnapshot is the bucket of a doubt about a snapshot.
	WholeSnapshot = Buckets
	// MaxDoubtBytes is the size at which a doubt stops listing things.
	MaxDoubtBytes = MaxClientFrame - 1024
)

// Digests holds, for each bucket, the sum of the [Hash] of its things.
type Digests [Buckets]uint32

// Heartbeat restates what a client should know by now.
type Heartbeat struct {
	World   World
	Capture uint64
	// TickTime is the longest of the room's ticks, lately, in whole microseconds.
	TickTime time.Duration
	// Checked is false while the client has too much to catch up with for the rest to be said.
	Checked bool
	// Unsettled lists the things whose state the client may lack, in order. Those
	// count in the digests with no words, and all others with their state in the capture.
	Unsettled []uint32
	Digests   Digests
}

// AppendFrame appends the heartbeat as it goes on the stream. Unlike [Frame], it need not allocate.
func (m *Heartbeat) AppendFrame(b []byte) []byte {
	// The length always takes two bytes, which a varint may.
	start := len(b)
	b = m.appendFields(append(b, 0, 0))
	length := len(b) - start - 2
	b[start], b[start+1] = byte(length)|0x80, byte(length>>7)
	return b
}

func (m Heartbeat) append(b []byte) []byte { return m.appendFields(b) }

func (m *Heartbeat) appendFields(b []byte) []byte {
	b = wire.AppendUint(m.World.append(append(b, kindHeartbeat)), m.Capture)
	b = appendSerials(wire.AppendBool(wire.AppendUint(b, uint64(m.TickTime.Microseconds())), m.Checked), m.Unsettled)
	for _, digest := range m.Digests {
		b = binary.LittleEndian.AppendUint32(b, digest)
	}
	return b
}

func readHeartbeat(r *wire.Reader) Heartbeat {
	m := Heartbeat{
		World: readWorld(r), Capture: r.UintUpTo(maxCount), TickTime: time.Duration(readUint32(r)) * time.Microsecond,
		Checked: r.Bool(), Unsettled: readSerials(r),
	}
	for i := range m.Digests {
		if b := r.Take(4); b != nil {
			m.Digests[i] = binary.LittleEndian.Uint32(b)
		}
	}
	return m
}

// Doubt is a client's report that a digest or a snapshot's check did not match.
// The server logs what differs, and answers with an [Enter].
type Doubt struct {
	Era     uint8
	Capture uint64
	Bucket  uint8
	// Things is what the client had of the bucket or the snapshot, in order of
	// serial, as [Coder.AppendThing] writes them. It may be cut short.
	Things []byte
}

func (m Doubt) append(b []byte) []byte {
	return wire.AppendBytes(append(wire.AppendUint(append(b, kindDoubt, m.Era), m.Capture), m.Bucket), m.Things)
}

func readDoubt(r *wire.Reader) Doubt {
	return Doubt{Era: r.Byte(), Capture: r.UintUpTo(maxCount), Bucket: uint8(r.UintUpTo(WholeSnapshot)), Things: r.Bytes()}
}
