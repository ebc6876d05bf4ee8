package gametest

import (
	"slices"
	"strings"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/netcode"
)

// shown is what a player's page has been given.
type shown struct {
	room     string
	told     []string
	played   []string
	chat     []string
	sounds   map[uint64]string // Their names, by handle.
	board    netcode.Board
	messages []rules.Envelope
	// snapshots is how many had come by the last tick.
	snapshots int
}

// listen does a page's work after a tick.
func (p *Player) listen() {
	if !p.connected {
		return
	}
	for _, event := range p.Events() {
		p.hear(event)
	}
	stats := p.Stats()
	if stats.Snapshots != p.shown.snapshots {
		p.correction, p.shown.snapshots = max(p.correction, stats.Correction), stats.Snapshots
	}
	if stats.Arrivals != p.arrivals {
		p.correction, p.arrivals = max(p.correction, stats.Arrival), stats.Arrivals
	}
}

func (p *Player) hear(event netcode.Event) {
	switch s := &p.shown; e := event.(type) {
	case netcode.LevelWanted:
		if encoded := p.server.region.Fetch(e.Release); encoded != nil {
			p.server.must(p.LoadLevel(encoded))
		}
	case netcode.Entered:
		if e.Room != s.room {
			s.room, s.board = e.Room, netcode.Board{}
		}
	case netcode.Notice:
		s.told = append(s.told, e.Text)
	case netcode.Refused:
		s.told = append(s.told, e.Reason)
	case netcode.Board:
		s.board = e
	case netcode.Chat:
		s.chat = append(s.chat, e.From.Name+": "+e.Text)
	case netcode.Sound:
		s.hearSound(e)
	case netcode.Hush:
		if name, heard := s.sounds[e.Handle]; heard {
			s.played = append(s.played, "stop "+name)
		}
	case netcode.Effect:
		s.played = append(s.played, e.Name)
	case netcode.Message:
		s.messages = append(s.messages, e.Envelope)
	case netcode.Closed:
		p.server.t.Fatalf("gametest: the connection of %s was closed: %s", p.name, e.Reason)
	}
}

func (s *shown) hearSound(sound netcode.Sound) {
	if s.sounds == nil {
		s.sounds = map[uint64]string{}
	}
	if s.sounds[sound.Handle] = sound.Name; sound.Restart {
		sound.Name = "restart " + sound.Name
	}
	s.played = append(s.played, sound.Name)
}

// Heard returns the chat that the player has been shown, each line like "Ada: hello".
func (p *Player) Heard() []string { return slices.Clone(p.shown.chat) }

// Told returns every notice and refusal that the player has been shown, the oldest first.
func (p *Player) Told() []string { return slices.Clone(p.shown.told) }

// WasTold reports whether any of them has the text in it.
func (p *Player) WasTold(text string) bool {
	return slices.ContainsFunc(p.shown.told, func(told string) bool { return strings.Contains(told, text) })
}

// Played returns the names of every sound and effect that the player has been given. A sound may also be like "restart bell" or "stop bell".
func (p *Player) Played() []string { return slices.Clone(p.shown.played) }

// Label returns the text of the label that the player now sees under an id, or "".
func (p *Player) Label(id string) string { return textOf(p.shown.board.Labels, id) }

// Button is [Player.Label] for a button. Press it with Choose.
func (p *Player) Button(id string) string { return textOf(p.shown.board.Buttons, id) }

func textOf(captions []netcode.Caption, id string) string {
	if i := slices.IndexFunc(captions, func(c netcode.Caption) bool { return c.ID == id }); i >= 0 {
		return captions[i].Text
	}
	return ""
}

// Received returns every message of a kind that a player has been sent, the oldest first.
func Received[T any](p *Player, message rules.Message[T]) (values []T) {
	for _, e := range p.shown.messages {
		if value, ok := message.Unpack(p, e); ok {
			values = append(values, value)
		}
	}
	return values
}
