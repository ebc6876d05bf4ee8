package script

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/physics"
)

// maxCoordinate is that of a world file.
const maxCoordinate = 100_000

// give makes values a function's results.
func give(l *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		l.Push(v)
	}
	return len(values)
}

// changes marks a function as one that changes the room.
func (s *script) changes(fn lua.LGFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		if s.readOnly != "" {
			s.box.Fail("the room cannot be changed here, since %s", s.readOnly)
		}
		s.box.Spend(changePrice)
		return fn(l)
	}
}

// outcome gives true, or else nil and the engine's reason. The reason is noted too, since few scripts check.
func (s *script) outcome(l *lua.LState, function string, err error) int {
	if err == nil {
		return give(l, lua.LTrue)
	}
	if !errors.Is(err, errNoSuchThing) { // Its handle has been noted.
		s.box.Note("%s is refused: %v", function, err)
	}
	return give(l, lua.LNil, lua.LString(err.Error()))
}

func (s *script) number(v lua.LValue, what string, least, most float64) float64 {
	n, ok := v.(lua.LNumber)
	if !ok {
		s.box.Fail("%s must be a number, not a %s", what, v.Type())
	}
	if within := least <= float64(n) && float64(n) <= most; !within {
		s.box.Fail("%s must be from %.10g to %.10g, not %v", what, least, most, float64(n))
	}
	return float64(n)
}

// size reads an optional distance or time.
func (s *script) size(v lua.LValue, what string, otherwise float32) float32 {
	if v == lua.LNil {
		return otherwise
	}
	return float32(s.number(v, what, 0, maxCoordinate))
}

func (s *script) vec3(v lua.LValue, what string) physics.Vec3 {
	t, ok := v.(*lua.LTable)
	if !ok || t.RawGetInt(3) == lua.LNil {
		s.box.Fail("%s must be a list of three numbers, like {0, 1, 0}", what)
	}
	part := func(i int) float32 {
		return float32(s.number(t.RawGetInt(i), "each part of "+what, -maxCoordinate, maxCoordinate))
	}
	return physics.Vec3{X: part(1), Y: part(2), Z: part(3)}
}

// place reads a position, or a thing that stands for its own.
func (s *script) place(v lua.LValue, what string) (physics.Vec3, bool) {
	if v.Type() != lua.LTString {
		return s.vec3(v, what), true
	}
	pose, ok := s.sim.PoseOf(s.thing(v))
	return pose.Position, ok
}

func (s *script) newVector(v physics.Vec3) *lua.LTable {
	t := s.box.L.CreateTable(3, 0)
	t.RawSetInt(1, lua.LNumber(v.X))
	t.RawSetInt(2, lua.LNumber(v.Y))
	t.RawSetInt(3, lua.LNumber(v.Z))
	t.Metatable = s.vector
	return t
}

// newVectorType explains the commonest slip. It cannot grant the wish, since a metatable is not saved with state.
func (s *script) newVectorType() *lua.LTable {
	t := s.box.L.NewTable()
	t.RawSetString("__metatable", lua.LFalse)
	t.RawSetString("__index", s.box.L.NewFunction(func(l *lua.LState) int {
		if name, ok := l.Get(2).(lua.LString); ok {
			s.box.Spend(queryPrice)
			s.box.Note("a vector has no member %.64q: it is a list, so x, y and z are [1], [2] and [3]", string(name))
		}
		return 0
	}))
	return t
}

// options reads an optional table of options, and notes those that the function does not know.
func (s *script) options(l *lua.LState, arg int, function string, known ...string) func(string) lua.LValue {
	t := l.OptTable(arg, nil)
	if t == nil {
		return func(string) lua.LValue { return lua.LNil }
	}
	s.box.Options(t, function, known...)
	return t.RawGetString
}
