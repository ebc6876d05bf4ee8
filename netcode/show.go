package netcode

import (
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

// Caption is a label or a button: the game's id for it, and its text.
type Caption = protocol.Caption

// Board is all the labels and buttons that the game now shows the player. It lasts until
// the next Board, or an [Entered] of another room.
type Board struct {
	Labels, Buttons []Caption
}

// Sound is one that the game plays once, at a place.
type Sound struct {
	Name   string
	At     physics.Vec3
	Handle uint64
	// Restart ends the copies that are playing.
	Restart bool
}

// Hush stops the [Sound] with its handle.
type Hush struct {
	Handle uint64
}

// Effect is one that the game shows once, at a place.
type Effect struct {
	Name string
	At   physics.Vec3
}

func (Board) event()  {}
func (Sound) event()  {}
func (Hush) event()   {}
func (Effect) event() {}

// Choose presses a button of the [Board], by its id. The room ignores one that it does not show.
func (c *Client) Choose(button string) { c.command(protocol.Choose, button, "") }

func (c *Client) hearShow(m protocol.Show) {
	if m.Board != nil {
		c.emit(Board(*m.Board))
	}
	for _, cue := range m.Cues {
		switch {
		case !cue.Sound:
			c.emit(Effect{cue.Name, cue.At})
		case cue.Name == "":
			c.emit(Hush{cue.Handle})
		default:
			c.emit(Sound{cue.Name, cue.At, cue.Handle, cue.Restart})
		}
	}
}
