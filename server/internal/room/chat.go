package room

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wayfare/wayfare/physics"
)

const (
	maxChatLength = 300 // In characters.
	// A player may say chatBurst lines at once, and then one every chatTicks.
	chatBurst, chatTicks = 5, 2 * physics.TickRate
	// maxChatPerSecond is for the whole room, since each line goes to everyone.
	maxChatPerSecond = 20
)

func (r *Room) chat(p *player, text string) {
	text = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }), " ")
	now := r.state.Tick
	switch due := max(p.chatDue, now); {
	case text == "":
	case r.site.Blueprint.Level.NoChat:
		r.notify("This world has no chat.", p.traveler)
	case utf8.RuneCountInString(text) > maxChatLength:
		r.notify(fmt.Sprintf("That was not sent: a line has at most %d characters.", maxChatLength), p.traveler)
	case due-now > (chatBurst-1)*chatTicks:
		r.notify("That was not sent: you are writing too fast.", p.traveler)
	case !r.chatter.take(now, maxChatPerSecond):
		r.notify("That was not sent: too many are writing at once.", p.traveler)
	default:
		p.chatDue = due + chatTicks
		key, name := r.state.KeyOf(p.traveler), r.nameOf(p.traveler)
		for _, hearer := range r.players {
			if hearer.viewer != nil {
				hearer.viewer.Hear(key, name, text)
			}
		}
	}
}
