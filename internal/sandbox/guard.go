package sandbox

import lua "github.com/yuin/gopher-lua"

// The guards are locals of every program, under names that no script can spell.
const (
	guardConcat = "(concat)" // a .. b
	guardLength = "(length)" // #a
	guardSpread = "(spread)" // ...
	guardSet    = "(set)"    // t[k] = v
	guardKey    = "(key)"    // {[k] = v}
)

func (b *Box) guards() []lua.LValue {
	var guards []lua.LValue
	for _, guard := range []lua.LGFunction{b.concat, b.length, b.spread, b.set, b.key} {
		guards = append(guards, b.L.NewFunction(guard))
	}
	return guards
}

func (b *Box) concat(l *lua.LState) int {
	left, right := l.Get(1), l.Get(2)
	if lua.LVCanConvToString(left) && lua.LVCanConvToString(right) {
		return b.pushString(left.String() + right.String())
	}
	if !b.callMeta(left, "__concat", left, right) && !b.callMeta(right, "__concat", left, right) {
		b.Fail("cannot join a %s and a %s with ..", left.Type(), right.Type())
	}
	return 1
}

// callMeta calls a metamethod of v, if it has that one, and leaves its result on the stack.
func (b *Box) callMeta(v lua.LValue, event string, args ...lua.LValue) bool {
	method := b.L.GetMetaField(v, event)
	if method == lua.LNil {
		return false
	}
	b.L.Push(method)
	for _, arg := range args {
		b.L.Push(arg)
	}
	b.L.Call(len(args), 1)
	return true
}

func (b *Box) length(l *lua.LState) int {
	switch v := l.Get(1).(type) {
	case lua.LString:
		l.Push(lua.LNumber(len(v)))
	case *lua.LTable:
		if !b.callMeta(v, "__len", v) {
			l.Push(lua.LNumber(b.lengthOf(v)))
		}
	default:
		b.Fail("cannot take the length of a %s", v.Type())
	}
	return 1
}

// lengthOf pays for the search: the VM finds a list's end by walking back over the holes after it.
func (b *Box) lengthOf(t *lua.LTable) int {
	n := t.Len()
	b.Spend((slotsOf(t) - n) / bulk)
	return n
}

func (b *Box) spread(l *lua.LState) int {
	b.Spend(l.GetTop())
	return l.GetTop()
}

func (b *Box) set(l *lua.LState) int {
	// The table that grows may be any along a chain of __newindex.
	for v, hops := l.Get(1), 0; hops < lua.MaxTableGetLoop; hops++ {
		t, ok := v.(*lua.LTable)
		if !ok {
			break
		}
		b.stretch(slotsOf(t), l.Get(2))
		v = l.GetMetaField(t, "__newindex")
	}
	l.SetTable(l.Get(1), l.Get(2), l.Get(3))
	return 0
}

func (b *Box) key(l *lua.LState) int {
	b.stretch(0, l.Get(1))
	return 1
}

// stretch pays for the holes that a key adds to an array of so many slots.
func (b *Box) stretch(slots int, key lua.LValue) {
	if n, ok := key.(lua.LNumber); ok && n <= MaxList && n > lua.LNumber(slots) {
		b.Spend((int(n) - slots) / bulk)
	}
}
