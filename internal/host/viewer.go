package host

import (
	"math"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

// Handover is the part of a [Viewer] that follows its traveler from room to
// room, unapplied inputs included. The zero Handover is a new connection's.
type Handover struct {
	hop    uint32
	turn   float32
	inputs inputBuffer
	// These are only for the room that admits it.
	through  Aperture
	recalled bool
}

// Turned returns the handover for a traveler whose gaze was turned by yaw.
func (h Handover) Turned(yaw float32) Handover {
	h.turn += yaw
	return h
}

// Through returns the handover for a traveler who has come through an aperture.
func (h Handover) Through(a Aperture) Handover {
	h.through = a
	return h
}

// Recalled returns the handover with which the room that sent h takes its
// traveler back. It wins even over a room that has already accepted h.
func (h Handover) Recalled() Handover {
	h.hop++
	h.recalled = true
	return h
}

// since is the newest input that the next room need not be sent. One that takes a traveler
// back is sent none, as the room that had them meanwhile has used those.
func (h *Handover) since() uint64 {
	if h.recalled {
		return noReplay
	}
	return h.inputs.newest
}

// Append appends the handover's encoding.
func (h *Handover) Append(b []byte) []byte {
	return h.inputs.append(wire.AppendFloat(wire.AppendUint(b, uint64(h.hop)), h.turn))
}

// Read decodes what Append wrote.
func (h *Handover) Read(r *wire.Reader) {
	h.hop, h.turn = uint32(r.UintUpTo(math.MaxInt32-2)), r.Float()
	h.inputs.read(r)
}

// Viewer is a room's record of one client. It belongs to the room's goroutine.
type Viewer struct {
	Handover
	session *Session
	self    ecs.Entity

	picture
	outlook        outlook
	snapshot       []byte  // Made, and about to be posted.
	entries        uint32  // How often the client has been told to enter this room.
	groundEdition  uint64  // The last that the client was told.
	repairAfter    uint64  // A capture.
	status         *Status // What the client has been told since it last entered.
	commonsEdition uint32
	talk           protocol.Allowance
	purse          protocol.Purse
	purseEntry     uint32 // The entry after which it was told purse.
}

// Open reports whether the client is still connected, and still this room's.
func (v *Viewer) Open() bool { return !v.session.closed.Load() && v.session.hop.Load() == v.hop }

// Close ends the client's session, unless another room has it by now.
func (v *Viewer) Close(reason string, retry bool) {
	if v.Open() {
		v.session.endBy(v.hop, protocol.Goodbye{Reason: reason, Retry: retry})
	}
}

// Notify shows the player a line of text. It is dropped if the client is far behind.
func (v *Viewer) Notify(text string) {
	if v.keepingUp() {
		v.session.send(v.hop, protocol.Notice{Text: text})
	}
}

// Hear passes on a line of chat, unless the client is behind.
func (v *Viewer) Hear(key, name, text string) {
	if v.keepingUp() {
		v.session.send(v.hop, protocol.Heard{Key: key, Name: name, Text: text})
	}
}

// Reassure keeps a client from giving up while its traveler is frozen, unless another room has it by now.
func (v *Viewer) Reassure() {
	if v.Open() && v.keepingUp() {
		v.session.send(v.hop, protocol.Underway{})
	}
}

// NextInput returns the player's input for one tick. After 250 ms of silence it is neutral.
func (v *Viewer) NextInput() sim.Input {
	v.receive()
	in := v.inputs.next()
	in.Gaze.Yaw += v.turn
	return in
}

func (v *Viewer) receive() {
	for range len(v.session.inputs) {
		select {
		case packet := <-v.session.inputs:
			v.inputs.add(&packet)
			v.acknowledge(packet.Ack)
		default:
			return
		}
	}
}

func (v *Viewer) keepingUp() bool { return len(v.session.frames) < maxQueuedFrames/2 }
