package page

import (
	"fmt"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
)

// Object is a JavaScript object, in the form that js.ValueOf takes. The shapes
// are declared in assets/client/src/core/events.ts and level.ts.
type Object = map[string]any

// Event describes one of the client's events, or returns nil for one whose news
// the page takes from views: see [Framer].
func Event(event netcode.Event) Object {
	switch e := event.(type) {
	case netcode.Entered:
		return Object{"type": "entered", "room": e.Room}
	case netcode.LevelWanted:
		return Object{"type": "levelWanted", "release": e.Release}
	case netcode.LevelReady, netcode.Appeared, netcode.Vanished:
		return nil
	case netcode.Notice:
		return Object{"type": "notice", "text": e.Text}
	case netcode.Held:
		return Object{"type": "held", "text": e.Text}
	case netcode.Party:
		return describeParty(e)
	case netcode.Listing:
		return describeListing(e)
	case netcode.Purse:
		return describePurse(e)
	case netcode.Cast:
		return describeCast(e)
	case netcode.Impact:
		return describeImpact(e)
	case netcode.Refused:
		return Object{"type": "refused", "skill": e.Skill, "reason": e.Reason}
	case netcode.Board:
		return Object{"type": "board", "labels": describeCaptions(e.Labels), "buttons": describeCaptions(e.Buttons)}
	case netcode.Sound:
		return Object{"type": "sound", "name": e.Name, "at": triple(e.At), "handle": float64(e.Handle), "restart": e.Restart}
	case netcode.Hush:
		return Object{"type": "hush", "handle": float64(e.Handle)}
	case netcode.Chat:
		return Object{"type": "chat", "key": e.From.Key, "name": e.From.Name, "text": e.Text}
	case netcode.Effect:
		return Object{"type": "effect", "name": e.Name, "at": triple(e.At)}
	case netcode.Closed:
		return Object{"type": "closed", "reason": e.Reason, "retry": e.Retry, "reload": e.Reload}
	default:
		return Object{"type": "failed", "reason": fmt.Sprintf("The page has no form for the event %T.", event)}
	}
}

func describeCaptions(captions []netcode.Caption) []any {
	described := make([]any, len(captions))
	for i, c := range captions {
		described[i] = Object{"id": c.ID, "text": c.Text}
	}
	return described
}

var actionNames = map[sim.Action]string{
	sim.ActionNone:    "none",
	sim.ActionTake:    "take",
	sim.ActionDrive:   "drive",
	sim.ActionRide:    "ride",
	sim.ActionBlocked: "blocked",
	sim.ActionStand:   "stand",
	sim.ActionEnter:   "enter",
	sim.ActionTravel:  "travel",
	sim.ActionRight:   "right",
	sim.ActionOpen:    "open",
	sim.ActionClose:   "close",
	sim.ActionUse:     "use",
	sim.ActionLand:    "land",
}

// Prompt describes a change in what the interact button does.
func Prompt(prompt netcode.Prompt) Object {
	action, known := actionNames[prompt.Action]
	if !known {
		action = actionNames[sim.ActionNone]
	}
	return Object{"type": "prompt", "action": action, "label": prompt.Label}
}
