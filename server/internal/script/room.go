package script

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
)

func (s *script) roomFunctions() functions {
	return functions{
		"name":     func(l *lua.LState) int { return give(l, lua.LString(atlas.ShortName(s.room.ID()))) },
		"time":     func(l *lua.LState) int { return give(l, lua.LNumber(s.sim.Tick)/physics.TickRate) },
		"players":  func(l *lua.LState) int { return give(l, s.handles(s.room.Joined())) },
		"flag":     s.flag,
		"set_flag": s.changes(s.setFlag),
	}
}

func (s *script) flag(l *lua.LState) int {
	s.box.Spend(lookupPrice + len(s.sim.Flags())/16)
	return give(l, lua.LBool(s.sim.Flags().Has(l.CheckString(1))))
}

func (s *script) setFlag(l *lua.LState) int {
	var change room.Change
	change.SetFlag(l.CheckString(1), l.OptBool(2, true))
	return s.commit(l, "room.set_flag", change)
}

// commit queues a lasting change. There is no callback, since a function would not survive a save: a refusal is noted.
func (s *script) commit(l *lua.LState, function string, change room.Change) int {
	s.box.Spend(commitPrice)
	where := s.box.Where()
	s.room.Commit(change, func(err error) {
		if err != nil {
			s.box.Note("%s %s is refused: %v", where, function, err)
		}
	})
	return give(l, lua.LTrue)
}
