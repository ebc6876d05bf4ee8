package script

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/server/internal/room"
)

func (s *script) showFunctions() functions {
	return functions{
		"notice": s.shows("show.notice", 2, func(l *lua.LState, a room.Audience) error { return a.Tell(l.CheckString(1)) }),
		"text":   s.caption("show.text", room.Audience.Label),
		"button": s.caption("show.button", room.Audience.Button),
		"sound":  s.changes(s.playSound),
		"stop": s.changes(func(l *lua.LState) int {
			return s.outcome(l, "show.stop", s.room.Everyone().Hush(uint64(s.number(l.Get(1), "the sound's handle", 1, 1<<53))))
		}),
		"effect": s.shows("show.effect", 3, func(l *lua.LState, a room.Audience) error {
			at, ok := s.place(l.Get(2), "the place")
			if !ok {
				return errNoSuchThing
			}
			return a.Effect(l.CheckString(1), at)
		}),
	}
}

// shows makes a function whose last argument is its options, which may name the one player who is shown.
func (s *script) shows(function string, last int, show func(*lua.LState, room.Audience) error) lua.LGFunction {
	return s.changes(func(l *lua.LState) int {
		audience, ok := s.audience(s.options(l, last, function, "to")("to"))
		if !ok {
			return noSuchThing(l)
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

// playSound gives the sound's handle.
func (s *script) playSound(l *lua.LState) int {
	const function = "show.sound"
	option := s.options(l, 3, function, "to", "restart")
	audience, present := s.audience(option("to"))
	at, placed := s.place(l.Get(2), "the place")
	if !present || !placed {
		return noSuchThing(l)
	}
	handle, err := audience.Sound(l.CheckString(1), at, lua.LVAsBool(option("restart")))
	if err != nil {
		return s.outcome(l, function, err)
	}
	return give(l, lua.LNumber(handle))
}

// audience is everyone, for nil.
func (s *script) audience(to lua.LValue) (_ room.Audience, ok bool) {
	if to == lua.LNil {
		return s.room.Everyone(), true
	}
	traveler := s.thing(to)
	return s.room.To(traveler), !traveler.IsZero()
}
