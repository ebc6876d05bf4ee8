package script

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

func (s *script) showFunctions() functions {
	return functions{
		"notice": s.shows("show.notice", 2, func(l *lua.LState, a room.Audience) error { return a.Tell(l.CheckString(1)) }),
		"text":   s.caption("show.text", room.Audience.Label),
		"button": s.caption("show.button", room.Audience.Button),
		"sound":  s.cue("show.sound", room.Audience.Sound),
		"effect": s.cue("show.effect", room.Audience.Effect),
	}
}

// shows makes a function whose last argument is its options, which may name the one player who is shown.
func (s *script) shows(function string, last int, show func(*lua.LState, room.Audience) error) lua.LGFunction {
	return s.changes(func(l *lua.LState) int {
		audience := s.room.Everyone()
		if to := s.options(l, last, function, "to")("to"); to != lua.LNil {
			traveler := s.thing(to)
			if traveler.IsZero() {
				return noSuchThing(l)
			}
			audience = s.room.To(traveler)
		}
		return s.outcome(l, function, show(l, audience))
	})
}

func (s *script) caption(function string, set func(a room.Audience, id, text string) error) lua.LGFunction {
	return s.shows(function, 3, func(l *lua.LState, a room.Audience) error {
		text := ""
		if l.Get(2) != lua.LNil {
			text = l.CheckString(2)
		}
		return set(a, l.CheckString(1), text)
	})
}

func (s *script) cue(function string, play func(room.Audience, string, physics.Vec3) error) lua.LGFunction {
	return s.shows(function, 3, func(l *lua.LState, a room.Audience) error {
		at, ok := s.place(l.Get(2), "the place")
		if !ok {
			return errNoSuchThing
		}
		return play(a, l.CheckString(1), at)
	})
}
