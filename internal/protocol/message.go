package protocol

import (
	"encoding/binary"
	"slices"

	"github.com/wayfare/wayfare/internal/wire"
)

// Hello is the client's first message.
type Hello struct {
	Version uint64
	// Build names the bundle that a browser runs. It is empty for any other client.
	Build string
	// Ticket is from the lobby, and good for this one connection.
	Ticket string
	// Rules lists what the client's game has declared.
	Rules string
}

func (m Hello) append(b []byte) []byte {
	b = wire.AppendBytes(wire.AppendUint(append(b, kindHello), m.Version), m.Build)
	return wire.AppendBytes(wire.AppendBytes(b, m.Ticket), m.Rules)
}

func readHello(r *wire.Reader) Hello {
	m := Hello{Version: r.Uint(), Build: r.Text()}
	if m.Version != Version {
		r.Take(r.Len())
		return m
	}
	m.Ticket, m.Rules = r.Text(), r.Text()
	return m
}

// Goodbye is the server's last message, since close codes do not reach browsers.
type Goodbye struct {
	Reason string
	Retry  bool // Connecting again may help.
	Reload bool // The client is of another build.
}

func (m Goodbye) append(b []byte) []byte {
	return wire.AppendBool(wire.AppendBool(wire.AppendBytes(append(b, kindGoodbye), m.Reason), m.Retry), m.Reload)
}

// World says which level a room runs.
type World struct {
	// Version rises whenever a running room's release changes.
	Version uint64
	Release string
}

func (m World) append(b []byte) []byte {
	return wire.AppendBytes(wire.AppendUint(b, m.Version), m.Release)
}

func readWorld(r *wire.Reader) World { return World{Version: r.Uint(), Release: r.Text()} }

// Enter starts the client afresh in a room: on joining, on each crossing, and after a [Doubt].
type Enter struct {
	// Era differs from that of the last few Enters, and marks the datagrams that belong to this one.
	Era   uint8
	Room  string
	Title string
	World World
	Self  uint32
	// Tick is the room's. What a teleport did to the gaze before it is in Turn, or has been overruled.
	Tick uint64
	// Turn is added to the yaw of the client's inputs. A crossing changes Turn
	// and not the inputs, so those in flight stay right.
	Turn float32
	// Through is set if the traveler has just come through an aperture.
	Through Aperture
	// Rules is a digest of the room's, which may differ from those of the node that took the Hello.
	Rules uint32
}

func (m Enter) append(b []byte) []byte {
	b = m.World.append(wire.AppendBytes(wire.AppendBytes(append(b, kindEnter, m.Era), m.Room), m.Title))
	b = m.Through.append(wire.AppendFloat(wire.AppendUint(wire.AppendUint(b, uint64(m.Self)), m.Tick), m.Turn))
	return wire.AppendUint(b, uint64(m.Rules))
}

func readEnter(r *wire.Reader) Enter {
	return Enter{
		Era: r.Byte(), Room: r.Text(), Title: r.Text(), World: readWorld(r), Self: readUint32(r), Tick: r.Uint(), Turn: r.Float(),
		Through: readAperture(r), Rules: readUint32(r),
	}
}

// Roster says which entities have gone, and describes those that have come.
type Roster struct {
	Capture uint64
	Gone    []uint32
	Come    []Description
}

// Description is what never changes about an entity, and its state in the roster's capture.
type Description struct {
	Serial        uint32
	Record, State []byte
}

func (m Roster) append(b []byte) []byte { return m.appendFields(append(b, kindRoster)) }

func (m *Roster) appendFields(b []byte) []byte {
	b = wire.AppendUint(appendSerials(wire.AppendUint(b, m.Capture), m.Gone), uint64(len(m.Come)))
	size := 0
	for _, d := range m.Come {
		size += 3*binary.MaxVarintLen32 + len(d.Record) + len(d.State)
	}
	b = slices.Grow(b, size)
	for _, d := range m.Come {
		b = wire.AppendBytes(wire.AppendBytes(wire.AppendUint(b, uint64(d.Serial)), d.Record), d.State)
	}
	return b
}

func readRoster(r *wire.Reader) Roster {
	m := Roster{Capture: r.UintUpTo(maxCount), Gone: readSerials(r)}
	for range r.Count() {
		m.Come = append(m.Come, Description{Serial: readUint32(r), Record: r.Bytes(), State: r.Bytes()})
	}
	return m
}

// appendSerials writes differences, which are short if the serials rise.
func appendSerials(b []byte, serials []uint32) []byte {
	b = wire.AppendUint(b, uint64(len(serials)))
	var last uint32
	for _, serial := range serials {
		b, last = wire.AppendUint(b, uint64(serial-last)), serial
	}
	return b
}

func readSerials(r *wire.Reader) (serials []uint32) {
	var last uint32
	for range r.Count() {
		last += readUint32(r)
		serials = append(serials, last)
	}
	return serials
}

// Notice is text for the player, such as why something was refused.
type Notice struct {
	Text string
}

func (m Notice) append(b []byte) []byte { return wire.AppendBytes(append(b, kindNotice), m.Text) }

// Underway says that no snapshots come because the traveler is between two rooms.
type Underway struct{}

func (Underway) append(b []byte) []byte { return append(b, kindUnderway) }
