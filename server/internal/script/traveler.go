package script

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/server/internal/room"
)

const maxCount = 1_000_000_000

func (s *script) travelerFunctions() functions {
	verb := func(m method) lua.LGFunction { return s.changes(s.onPlayer(m)) }
	counted := func(function string, step func(*room.Change, ecs.Entity, string, int)) lua.LGFunction {
		return verb(func(l *lua.LState, e ecs.Entity) int {
			var change room.Change
			step(&change, e, l.CheckString(2), s.count(l.Get(3)))
			return s.commit(l, function, change)
		})
	}
	return functions{
		"carries": s.onPlayer(func(l *lua.LState, e ecs.Entity) int {
			return give(l, lua.LNumber(s.sim.Carries(e, l.CheckString(2))))
		}),
		"resource": s.onPlayer(func(l *lua.LState, e ecs.Entity) int {
			return give(l, lua.LNumber(s.sim.Resources(e).Of(l.CheckString(2))))
		}),
		"has_keepsake": s.onPlayer(func(l *lua.LState, e ecs.Entity) int {
			return give(l, lua.LBool(s.sim.Keepsakes(e).Has(l.CheckString(2))))
		}),
		"give":  verb(s.giveItem),
		"take":  counted("traveler.take", (*room.Change).Consume),
		"earn":  counted("traveler.earn", (*room.Change).Earn),
		"spend": counted("traveler.spend", (*room.Change).Spend),
		"award": verb(s.award),
		"seat":  verb(s.seat),
	}
}

func (s *script) count(v lua.LValue) int {
	if v == lua.LNil {
		return 1
	}
	return int(s.number(v, "the count", 1, maxCount))
}

func (s *script) giveItem(l *lua.LState, e ecs.Entity) int {
	var change room.Change
	change.Create(e, s.item(l, 2), s.count(l.Get(3)))
	return s.commit(l, "traveler.give", change)
}

// item reads an item's fields, or its id alone.
func (s *script) item(l *lua.LState, arg int) *level.Object {
	fields := map[string]any{"id": l.ToString(arg)}
	if l.Get(arg).Type() != lua.LTString {
		fields = s.fields(l, arg, "traveler.give")
	}
	if fields["item"] == nil {
		fields["item"] = map[string]any{}
	}
	if fields["position"] == nil {
		fields["position"] = [3]int{}
	}
	return s.object("traveler.give", fields)
}

func (s *script) award(l *lua.LState, e ecs.Entity) int {
	var change room.Change
	change.Award(e, l.CheckString(2))
	return s.commit(l, "traveler.award", change)
}

func (s *script) seat(l *lua.LState, e ecs.Entity) int {
	if l.Get(2) == lua.LNil {
		return s.outcome(l, "traveler.seat", s.sim.Unseat(e))
	}
	vehicle := s.thing(l.Get(2))
	if vehicle.IsZero() {
		return noSuchThing(l)
	}
	seat := -1
	if l.Get(3) != lua.LNil {
		seat = int(s.number(l.Get(3), "the seat", 1, level.MaxSeats)) - 1
	}
	return s.outcome(l, "traveler.seat", s.sim.Seat(e, vehicle, seat))
}
