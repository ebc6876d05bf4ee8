package protocol

import "github.com/wayfare/wayfare/internal/wire"

// MaxPatch is the largest patch that a [Revised] carries.
const MaxPatch = MaxServerFrame * 3 / 4

// Revised says that the room runs another release. Each [Heartbeat] says so too, for a client that has missed this.
type Revised struct {
	World World
	// Patch leads to it from the release From, as level.Diff has it. Without one, the whole is fetched.
	From  string
	Patch []byte
}

func (m Revised) append(b []byte) []byte {
	return wire.AppendBytes(wire.AppendBytes(m.World.append(append(b, kindRevised)), m.From), m.Patch)
}

func readRevised(r *wire.Reader) Revised {
	return Revised{World: readWorld(r), From: r.Text(), Patch: r.Bytes()}
}

// Redefined describes anew a thing whose object has been edited.
type Redefined struct {
	Serial uint32
	Record []byte
}

func (m Redefined) append(b []byte) []byte {
	return wire.AppendBytes(wire.AppendUint(append(b, kindRedefined), uint64(m.Serial)), m.Record)
}

func readRedefined(r *wire.Reader) Redefined {
	return Redefined{Serial: readUint32(r), Record: r.Bytes()}
}
