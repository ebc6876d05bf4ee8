package game

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

// maxWarnings is how many different mistakes in showing things one run of a room logs.
const maxWarnings = 64

// Audience is who is shown something. A call that cannot be carried out, such as one that names
// no real sound, shows nothing, and the log says why, once. docs/go-api.md has the names.
type Audience struct {
	room *Room
	of   room.Audience
}

// Everyone is all the players in the room. Its labels and buttons are for later ones too.
func (r *Room) Everyone() Audience { return Audience{r, r.room.Everyone()} }

// To is one player. Their labels and buttons replace everyone's of the same id, and go when they leave the room.
func (r *Room) To(traveler ecs.Entity) Audience { return Audience{r, r.room.To(traveler)} }

// Tell shows a line of text for a few seconds.
func (a Audience) Tell(text string) { a.warn(a.of.Tell(text)) }

// Label shows lasting text under an id, changes it or, with no text, removes it. It is saved
// with the room. Setting the text that it has already costs little, and sends nothing.
func (a Audience) Label(id, text string) { a.warn(a.of.Label(id, text)) }

// Button is [Audience.Label] for a button, whose presses go to [Game.OnPress].
func (a Audience) Button(id, text string) { a.warn(a.of.Button(id, text)) }

// Sound plays click, chime, coin, fanfare, buzz, thud, whoosh, boom or bell at a place, over any that are playing.
func (a Audience) Sound(name string, at physics.Vec3) Playing { return a.play(name, at, false) }

// RestartSound is [Audience.Sound], but fades out the copies of that sound which are playing.
func (a Audience) RestartSound(name string, at physics.Vec3) Playing { return a.play(name, at, true) }

// Playing is a sound that has been started.
type Playing struct {
	audience Audience
	handle   uint64
}

// Stop fades the sound out. It does nothing to one that has ended, nor to the zero Playing.
func (p Playing) Stop() {
	if p.handle != 0 {
		_ = p.audience.of.Hush(p.handle) // Whoever has left hears it no more.
	}
}

func (a Audience) play(name string, at physics.Vec3, restart bool) Playing {
	handle, err := a.of.Sound(name, at, restart)
	a.warn(err)
	return Playing{a, handle}
}

// Effect plays sparkle, confetti, smoke, dust, splash, flash, ring or explosion, at a place.
func (a Audience) Effect(name string, at physics.Vec3) { a.warn(a.of.Effect(name, at)) }

func (a Audience) warn(err error) {
	r := a.room
	if err == nil || r.warned[err.Error()] || len(r.warned) >= maxWarnings {
		return
	}
	if r.warned == nil {
		r.warned = map[string]bool{}
	}
	r.warned[err.Error()] = true
	r.Log().Warn("the game could not show something", "error", err)
}
