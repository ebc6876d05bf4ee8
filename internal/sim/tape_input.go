package sim

// Inputs are nearly all of a recording, so each is spelt as a change:
//
//	traveler  their serial, less that of the input before (number)
//	flags     1 byte: the constants below
//	floats    for each that has changed, its bits less those that the traveler last had (number)
//	buttons   1 byte, if any is pressed
//	own       the game's own controls as rulebook spells them, unless they are neutral
//
// A steady input is then the same three bytes for everyone, which compress to almost nothing.

import (
	"math"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/internal/wire"
)

// inputFloats has the bits of an input's forward, right, yaw and pitch.
type inputFloats [4]uint32

// The flags below these say which of the floats have changed.
const (
	flagButtons = 1 << (iota + len(inputFloats{}))
	flagHandbrake
	flagLooking
	flagOwn
)

// input records a whole call. It waits in the buffer for the end of the next.
func (t *tape) input(traveler ecs.Entity, in Input) {
	if t == nil || t.inCall {
		return
	}
	serial := t.state.SerialOf(traveler)
	b := wire.AppendInt(append(t.buffer, byte(callSetInput)), int64(serial)-int64(t.lastSteers))
	flagsAt := len(b)
	b = append(b, flagIf(in.Buttons != 0, flagButtons)|flagIf(in.Handbrake, flagHandbrake)|flagIf(in.Looking, flagLooking))
	last := &t.memoOf(traveler, serial).floats
	for i, v := range [...]float32{in.Forward, in.Right, in.Gaze.Yaw, in.Gaze.Pitch} {
		if bits := math.Float32bits(v); bits != last[i] {
			b[flagsAt] |= 1 << i
			b, last[i] = wire.AppendInt(b, int64(int32(bits-last[i]))), bits
		}
	}
	if in.Buttons != 0 {
		b = append(b, byte(in.Buttons))
	}
	if in.Own != (rules.Controls{}) {
		b[flagsAt] |= flagOwn
		b = rulebook.Controls(in.Own).Append(b)
	}
	t.buffer, t.lastSteers = b, serial
}

func flagIf(set bool, flag byte) byte {
	if set {
		return flag
	}
	return 0
}

// input leaves the tape's memory to the call of SetInput that follows.
func (p *playback) input() (ecs.Entity, Input) {
	t := p.state.tape
	serial := t.lastSteers + uint32(p.number())
	traveler, flags := p.find(serial), p.in.Byte()
	var floats [len(inputFloats{})]float32
	for i, bits := range t.memoOf(traveler, serial).floats {
		if flags&(1<<i) != 0 {
			bits += uint32(p.number())
		}
		floats[i] = math.Float32frombits(bits)
	}
	var buttons Buttons
	if flags&flagButtons != 0 {
		buttons = Buttons(p.in.Byte())
	}
	var own rules.Controls
	if flags&flagOwn != 0 {
		own = rules.Controls(rulebook.ReadControls(&p.in))
	}
	p.check()
	// Without names, so that a new field does not compile until it is recorded.
	return traveler, Input{floats[0], floats[1], buttons, flags&flagHandbrake != 0, Gaze{floats[2], floats[3]}, flags&flagLooking != 0, own}
}
