package protocol

// The client's datagram:
//
//	era      1 byte   the Enter whose snapshots are acknowledged
//	ack      varint   the newest capture applied
//	earlier  varint   bit n: capture ack-n was applied
//	view     1 byte   see Hindsight
//	newest   varint   the number of the last input below
//	count    varint
//	input    7 bytes, count times, oldest first:
//	         forward, right (int8), buttons and the handbrake, yaw, pitch (int16)
//	         and, if ownBit is among the buttons, the game's own controls: see rulebook.Controls
//	overdue  to the end, up to MaxOverdue times: how far it is behind the newest (1 byte), and an input

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

// Redundancy is how many inputs a datagram repeats. Two are new in each, so
// three datagrams in a row can be lost at no cost.
const Redundancy = 8

// MaxOverdue is how many [Overdue] inputs a datagram may hold.
const MaxOverdue = 4

const (
	inputSize                = 7
	handbrakeBit sim.Buttons = 1 << 7
	ownBit       sim.Buttons = 1 << 6
	axisSteps                = math.MaxInt8
	angleSteps               = math.MaxInt16 / math.Pi
)

// Ack names the snapshots that a client has applied.
type Ack struct {
	Era    uint8
	Newest uint64
	// Earlier has bit n set if capture Newest-n was applied.
	Earlier uint32
}

// Inputs is the client's datagram. Inputs are numbered from 1 for the whole
// connection, across rooms.
type Inputs struct {
	Ack    Ack
	View   Hindsight
	Newest uint64
	Count  int
	Recent [Redundancy]Packed
	// Overdue ends at the first whose Behind is 0.
	Overdue [MaxOverdue]Overdue
}

// Overdue is an input from before the recent ones that holds a press. The next input makes
// up for lost axes but not for a lost press, so that is repeated until the server has it.
type Overdue struct {
	Behind uint8 // Its number is so much less than the newest.
	Input  Packed
}

// Append appends the datagram.
func (p *Inputs) Append(b []byte) []byte {
	b = wire.AppendUint(wire.AppendUint(append(b, p.Ack.Era), p.Ack.Newest), uint64(p.Ack.Earlier))
	b = wire.AppendUint(wire.AppendUint(append(b, byte(p.View)), p.Newest), uint64(p.Count))
	for i := range p.Count {
		b = p.Recent[i].Append(b)
	}
	for i := 0; i < MaxOverdue && p.Overdue[i].Behind != 0; i++ {
		b = p.Overdue[i].Input.Append(append(b, p.Overdue[i].Behind))
	}
	return b
}

var errNotOverdue = errors.New("an overdue input is recent, or from before the first")

// Read decodes a datagram into p.
func (p *Inputs) Read(datagram []byte) error {
	r := wire.NewReader(datagram)
	p.Ack = Ack{Era: r.Byte(), Newest: r.Uint(), Earlier: readUint32(&r)}
	p.View, p.Newest = Hindsight(r.Byte()), r.UintUpTo(maxCount)
	p.Count = int(r.UintUpTo(min(Redundancy, p.Newest)))
	for i := range p.Count {
		p.Recent[i] = ReadPacked(&r)
	}
	p.Overdue = [MaxOverdue]Overdue{}
	for i := 0; i < MaxOverdue && r.Len() > 0; i++ {
		p.Overdue[i] = Overdue{Behind: r.Byte(), Input: ReadPacked(&r)}
		if behind := uint64(p.Overdue[i].Behind); behind < Redundancy || behind >= p.Newest {
			r.Fail(errNotOverdue)
		}
	}
	if err := r.Finish(); err != nil {
		return fmt.Errorf("an input datagram is malformed: %w", err)
	}
	return nil
}

// Packed is one input as it is sent. Any bytes are a valid one, so only those that are news need be unpacked.
type Packed struct {
	common [inputSize]byte
	own    rules.Controls
}

// Pack quantises an input.
func Pack(in sim.Input) Packed {
	if in = in.Clamped(); in.Handbrake {
		in.Buttons |= handbrakeBit
	}
	if in.Buttons &^= ownBit; in.Own != (rules.Controls{}) {
		in.Buttons |= ownBit
	}
	p := [inputSize]byte{byte(round(in.Forward * axisSteps)), byte(round(in.Right * axisSteps)), byte(in.Buttons)}
	binary.LittleEndian.PutUint16(p[3:], uint16(round(in.Gaze.Yaw*angleSteps)))
	binary.LittleEndian.PutUint16(p[5:], uint16(round(in.Gaze.Pitch*angleSteps)))
	return Packed{p, in.Own}
}

// Append appends an input's bytes.
func (p *Packed) Append(b []byte) []byte {
	if b = append(b, p.common[:]...); p.hasOwn() {
		b = rulebook.Controls(p.own).Append(b)
	}
	return b
}

func (p *Packed) hasOwn() bool { return sim.Buttons(p.common[2])&ownBit != 0 }

// ReadPacked reads an input's bytes.
func ReadPacked(r *wire.Reader) (p Packed) {
	if copy(p.common[:], r.Take(inputSize)); p.hasOwn() {
		p.own = rules.Controls(rulebook.ReadControls(r))
	}
	return p
}

// Unpack returns the input as the simulation gets it.
func (p Packed) Unpack() sim.Input {
	angle := func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) / angleSteps }
	return sim.Input{
		Forward:   float32(int8(p.common[0])) / axisSteps,
		Right:     float32(int8(p.common[1])) / axisSteps,
		Buttons:   sim.Buttons(p.common[2]) &^ (handbrakeBit | ownBit),
		Handbrake: sim.Buttons(p.common[2])&handbrakeBit != 0,
		Gaze:      sim.Gaze{Yaw: angle(p.common[3:]), Pitch: angle(p.common[5:])},
		Looking:   true,
		Own:       p.own,
	}.Clamped()
}

func round(v float32) int { return int(math.Round(float64(v))) }
