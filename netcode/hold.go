package netcode

import "github.com/wayfare/wayfare/internal/sim"

// Held says that the traveler is held, with the text to show, or with none that they are
// free. While they are held, their input is neutral but for the gaze.
type Held struct {
	Text string
}

func (Held) event() {}

// hold is the client's side of a hold. The inputs themselves are made neutral, so the
// prediction agrees with the server during the hold, and after it whenever it ends.
type hold struct {
	text string
	// wished are the axes, the handbrake and the game's own controls as the player has them.
	wished sim.Input
}

func (c *Client) setHold(text string) {
	if text == c.hold.text {
		return
	}
	c.hold.text = text
	c.applyControls()
	if text != "" {
		c.pilot.still()
	}
	c.emit(Held{Text: text})
}

func (c *Client) applyControls() {
	in, controls := c.hold.wished, &c.pilot.controls
	if c.hold.text != "" {
		in = sim.Input{}
	}
	controls.Forward, controls.Right, controls.Handbrake = in.Forward, in.Right, in.Handbrake
	// Presses wait in the pilot for their tick.
	in.Own.Pressed, c.hold.wished.Own.Pressed = in.Own.Pressed|controls.Own.Pressed, 0
	controls.Own = in.Own
}

// still makes neutral the inputs on their way, as the server will, so that one correction is enough.
func (p *pilot) still() {
	p.controls.Buttons, p.controls.Own.Pressed, p.taken = 0, 0, p.taken.Neutral()
	for i := range p.entries {
		p.entries[i].input = p.entries[i].input.Neutral()
	}
}
