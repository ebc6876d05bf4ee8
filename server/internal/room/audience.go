package room

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/physics"
)

// How many passing things one player is given in a second. The rest are dropped.
const maxLinesPerSecond, maxCuesPerSecond = 16, 64

// The sounds and effects that the page can make: see assets/client/src/show.
var (
	Sounds  = []string{"click", "chime", "coin", "fanfare", "buzz", "thud", "whoosh", "boom", "bell"}
	Effects = []string{"sparkle", "confetti", "smoke", "dust", "splash", "flash", "ring", "explosion"}
)

var errNoAudience = errors.New("that is not a traveler in this room")

// Audience is everyone in a room, or one player. Only a room's games may use one.
type Audience struct {
	display  *display
	everyone bool
	traveler ecs.Entity
}

// Tell shows a passing line.
func (a Audience) Tell(text string) error {
	if err := checkShownText(text); err != nil || text == "" {
		return err
	}
	r := a.display.room
	return a.each(func(p *player, s *screen) {
		if s.lines.take(r.state.Tick, maxLinesPerSecond) {
			r.notify(text, p.traveler)
		}
	})
}

// Label shows lasting text under an id, changes it or, with no text, removes it.
func (a Audience) Label(id, text string) error {
	b, err := a.board()
	if err != nil {
		return err
	}
	return b.set(&b.Labels, "label", maxLabels, host.Caption{ID: id, Text: text})
}

// Button is Label for a button, whose presses go to [Game.Press].
func (a Audience) Button(id, text string) error {
	b, err := a.board()
	if err != nil {
		return err
	}
	return b.set(&b.Buttons, "button", maxButtons, host.Caption{ID: id, Text: text})
}

// Sound plays one of [Sounds] at a place, over the copies that are playing or in their stead.
func (a Audience) Sound(name string, at physics.Vec3, restart bool) (handle uint64, err error) {
	// Handles follow the tick, so that one which was saved does not name a sound of the room's next run.
	d := a.display
	d.lastSound = max(d.lastSound+1, d.room.state.Tick<<10)
	return d.lastSound, a.cue(host.Cue{Sound: true, Name: name, At: at, Handle: d.lastSound, Restart: restart}, "sound", Sounds)
}

// Hush stops a sound, if it is still playing.
func (a Audience) Hush(handle uint64) error { return a.send(host.Cue{Sound: true, Handle: handle}) }

// Effect plays one of [Effects] at a place.
func (a Audience) Effect(name string, at physics.Vec3) error {
	return a.cue(host.Cue{Name: name, At: at}, "effect", Effects)
}

func (a Audience) cue(cue host.Cue, noun string, names []string) error {
	if !slices.Contains(names, cue.Name) {
		return fmt.Errorf("there is no %s %.64q: there are %s", noun, cue.Name, strings.Join(names, ", "))
	}
	if !cue.At.IsFinite() {
		return fmt.Errorf("the place of the %s %q is not finite", noun, cue.Name)
	}
	return a.send(cue)
}

func (a Audience) send(cue host.Cue) error {
	return a.each(func(_ *player, s *screen) {
		if s.played.take(a.display.room.state.Tick, maxCuesPerSecond) {
			s.cues = append(s.cues, cue)
		}
	})
}

func (a Audience) each(do func(*player, *screen)) error {
	found := a.everyone
	for _, p := range a.display.room.players {
		if a.everyone || p.traveler == a.traveler {
			do(p, a.display.screenOfPlayer(p))
			found = true
		}
	}
	if !found {
		return errNoAudience
	}
	return nil
}

func (a Audience) board() (*board, error) {
	if a.everyone {
		return &a.display.common, nil
	}
	p := a.display.room.playerOf(a.traveler)
	if p == nil {
		return nil, errNoAudience
	}
	return &a.display.screenOfPlayer(p).own, nil
}

// allowance counts what has been given in the current second.
type allowance struct {
	second uint64
	used   int
}

func (a *allowance) take(tick uint64, limit int) bool {
	if second := tick / physics.TickRate; second != a.second {
		*a = allowance{second: second}
	}
	a.used++
	return a.used <= limit
}
