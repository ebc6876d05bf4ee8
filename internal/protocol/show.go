package protocol

// A Show is:
//
//	board  a bool, then if set the labels and the buttons: a count, then each one's id and text
//	cues   count, then each one's bool for a sound, name, three floats, handle, and bool for a restart

import (
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// Show is what a game has the page show.
type Show struct {
	// Board, if set, replaces the last. In a room with a game, one follows every [Enter].
	Board *Board
	Cues  []Cue
}

// Board is what stays on a player's screen, in the order in which it was first shown.
type Board struct {
	Labels, Buttons []Caption
}

// Caption is a label or a button.
type Caption struct {
	ID, Text string
}

// Cue is a sound or an effect that is played once, and ends by itself. A sound with no name stops the one with its handle.
type Cue struct {
	Sound  bool
	Name   string
	At     physics.Vec3
	Handle uint64
	// Restart ends the copies of the sound that are playing.
	Restart bool
}

func (m Show) append(b []byte) []byte {
	if b = wire.AppendBool(append(b, kindShow), m.Board != nil); m.Board != nil {
		b = m.Board.Append(b)
	}
	b = wire.AppendUint(b, uint64(len(m.Cues)))
	for _, cue := range m.Cues {
		b = wire.AppendBytes(wire.AppendBool(b, cue.Sound), cue.Name)
		b = wire.AppendFloat(wire.AppendFloat(wire.AppendFloat(b, cue.At.X), cue.At.Y), cue.At.Z)
		b = wire.AppendBool(wire.AppendUint(b, cue.Handle), cue.Restart)
	}
	return b
}

func readShow(r *wire.Reader) (m Show) {
	if r.Bool() {
		m.Board = new(Board)
		m.Board.Read(r)
	}
	for range r.Count() {
		m.Cues = append(m.Cues, Cue{Sound: r.Bool(), Name: r.Text(), At: physics.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()}, Handle: r.Uint(), Restart: r.Bool()})
	}
	return m
}

// Append appends the board's encoding.
func (m *Board) Append(b []byte) []byte {
	return appendCaptions(appendCaptions(b, m.Labels), m.Buttons)
}

// Read decodes what Append wrote.
func (m *Board) Read(r *wire.Reader) { m.Labels, m.Buttons = readCaptions(r), readCaptions(r) }

func appendCaptions(b []byte, captions []Caption) []byte {
	b = wire.AppendUint(b, uint64(len(captions)))
	for _, c := range captions {
		b = wire.AppendBytes(wire.AppendBytes(b, c.ID), c.Text)
	}
	return b
}

func readCaptions(r *wire.Reader) (captions []Caption) {
	for range r.Count() {
		captions = append(captions, Caption{ID: r.Text(), Text: r.Text()})
	}
	return captions
}
