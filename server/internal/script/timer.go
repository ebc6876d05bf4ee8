package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/physics"
)

const (
	maxTimers    = 1024
	maxTimerName = 256
	maxSeconds   = 1e9
	// maxRings is how many timers ring in a tick, each with a budget of its own. The rest wait for the next.
	maxRings = 64
)

// A timer counts the room's ticks, so it stands still while the room is not running.
type timer struct {
	name   string
	due    uint64
	period uint64 // Zero if it rings once.
}

// timers are in the order in which they will ring.
type timers []timer

func (ts timers) find(name string) int {
	return slices.IndexFunc(ts, func(t timer) bool { return t.name == name })
}

func (ts *timers) cancel(name string) bool {
	i := ts.find(name)
	if i >= 0 {
		*ts = slices.Delete(*ts, i, i+1)
	}
	return i >= 0
}

func (ts *timers) add(t timer) {
	i := len(*ts)
	for i > 0 && (*ts)[i-1].due > t.due {
		i--
	}
	*ts = slices.Insert(*ts, i, t)
}

func (s *script) ringTimers() {
	for range maxRings {
		if s.stopped || len(s.timers) == 0 || s.timers[0].due > s.sim.Tick {
			return
		}
		t := s.timers[0]
		if s.timers = slices.Delete(s.timers, 0, 1); t.period > 0 {
			s.timers.add(timer{t.name, s.sim.Tick + t.period, t.period})
		}
		s.call("timer", lua.LString(t.name))
	}
}

func (s *script) timerFunctions() functions {
	return functions{
		"after":  s.changes(func(l *lua.LState) int { return s.setTimer(l, false) }),
		"every":  s.changes(func(l *lua.LState) int { return s.setTimer(l, true) }),
		"cancel": s.changes(func(l *lua.LState) int { return give(l, lua.LBool(s.timers.cancel(l.CheckString(1)))) }),
		"left":   s.timeLeft,
	}
}

func (s *script) setTimer(l *lua.LState, repeats bool) int {
	name := l.CheckString(1)
	ticks := uint64(max(1, math.Round(s.number(l.Get(2), "the seconds", 0, maxSeconds)*physics.TickRate)))
	if len(name) > maxTimerName {
		s.box.Fail("a timer's name may have at most %d bytes", maxTimerName)
	}
	if !s.timers.cancel(name) && len(s.timers) >= maxTimers {
		s.box.Fail("a room may have at most %d timers", maxTimers)
	}
	t := timer{name: name, due: s.sim.Tick + ticks}
	if repeats {
		t.period = ticks
	}
	s.timers.add(t)
	return 0
}

func (s *script) timeLeft(l *lua.LState) int {
	s.box.Spend(queryPrice)
	i := s.timers.find(l.CheckString(1))
	if i < 0 {
		return give(l, lua.LNil)
	}
	return give(l, lua.LNumber(max(s.timers[i].due, s.sim.Tick)-s.sim.Tick)/physics.TickRate)
}
