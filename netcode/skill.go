package netcode

import (
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

// Use asks to use one of the level's skills on the ground at a place. The answer is a
// [Cast] whose caster is the traveler, or a [Refused].
func (c *Client) Use(skill string, x, z float32) {
	if (physics.Vec3{X: x, Z: z}).IsFinite() {
		c.ask(protocol.Command{Verb: protocol.Cast, Subject: skill, At: [2]float32{x, z}})
	}
}

// Cast says that a skill has been accepted, and so will happen. Each client in the room hears it once.
type Cast struct {
	// Number is the same in its [Impact], and is never used again in the room.
	Number uint64
	Skill  string
	// Caster is a traveler's key, and From where they stood. It is empty if a scenario cast it.
	Caster   string
	From, At physics.Vec3
}

// Impact says that a cast has taken effect. The ground has changed by the time that it is heard, once.
type Impact struct {
	Number uint64
	Skill  string
	At     physics.Vec3
	Radius float32
}

// Refused says why the player's own use of a skill has come to nothing. It has cost them nothing.
type Refused struct {
	Skill, Reason string
}

func (Cast) event()    {}
func (Impact) event()  {}
func (Refused) event() {}
