package sandbox

import (
	"iter"
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Entries walks a table as pairs does: its list first, then its other keys in the order in which it first got them.
func Entries(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for key, value := t.Next(lua.LNil); key != lua.LNil && yield(key, value); {
			key, value = t.Next(key)
		}
	}
}

func (b *Box) tableGlobals() map[string]lua.LGFunction {
	ipairs := b.L.NewFunction(nextIndex)
	pairs := b.L.NewFunction(b.next)
	return map[string]lua.LGFunction{
		"next": b.next, "unpack": b.unpack, "rawset": b.rawSet,
		"pairs":  func(l *lua.LState) int { return push(l, pairs, l.CheckTable(1), lua.LNil) },
		"ipairs": func(l *lua.LState) int { return push(l, ipairs, l.CheckTable(1), lua.LNumber(0)) },
	}
}

func (b *Box) tableFunctions() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"concat": b.join, "insert": b.insert, "remove": b.remove, "sort": b.sort, "unpack": b.unpack,
	}
}

func push(l *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		l.Push(v)
	}
	return len(values)
}

func nextIndex(l *lua.LState) int {
	i := l.CheckInt(2) + 1
	if v := l.CheckTable(1).RawGetInt(i); v != lua.LNil {
		return push(l, lua.LNumber(i), v)
	}
	return 0
}

// next pays for the holes that it steps over, and for the removed keys that it may.
func (b *Box) next(l *lua.LState) int {
	t, from := l.CheckTable(1), l.Get(2)
	key, value := t.Next(from)
	shape := shapeOf(t)
	place := func(key lua.LValue) int {
		if n, ok := key.(lua.LNumber); ok && n >= 1 && n <= lua.LNumber(shape.slots) && n == lua.LNumber(int(n)) {
			return int(n)
		}
		return shape.slots + 1
	}
	skipped := place(key)
	if skipped > shape.slots {
		skipped += shape.removed
	}
	if from != lua.LNil {
		skipped -= place(from)
	}
	b.Spend(skipped / bulk)
	if key == lua.LNil {
		return push(l, lua.LNil)
	}
	return push(l, key, value)
}

func (b *Box) rawSet(l *lua.LState) int {
	t := l.CheckTable(1)
	b.stretch(slotsOf(t), l.Get(2))
	l.RawSet(t, l.CheckAny(2), l.CheckAny(3))
	return push(l, t)
}

// maxResults is how many values unpack and string.byte may return.
const maxResults = 8000

func (b *Box) reserveResults(first, last int) {
	if float64(last)-float64(first) >= maxResults {
		b.Fail("a function may return at most %d values", maxResults)
	}
	if last > first {
		b.Spend(last - first)
	}
}

func (b *Box) unpack(l *lua.LState) int {
	t := l.CheckTable(1)
	first, last := whole(l, 2, 1), whole(l, 3, b.lengthOf(t))
	b.reserveResults(first, last)
	for i := first; i <= last; i++ {
		l.Push(t.RawGet(lua.LNumber(i)))
	}
	return max(0, last-first+1)
}

// whole reads an optional index or count. It is kept small enough that sums of them cannot overflow.
func whole(l *lua.LState, arg, otherwise int) int {
	const limit = 1 << 30
	if n := l.OptNumber(arg, lua.LNumber(otherwise)); n > -limit {
		return int(min(n, limit))
	}
	return -limit
}

func (b *Box) join(l *lua.LState) int {
	t, separator := l.CheckTable(1), l.OptString(2, "")
	var joined strings.Builder
	for i, last := whole(l, 3, 1), whole(l, 4, b.lengthOf(t)); i <= last; i++ {
		b.Spend(1)
		v := t.RawGetInt(i)
		if !lua.LVCanConvToString(v) {
			b.Fail("table.concat cannot join the %s at index %d", v.Type(), i)
		}
		joined.WriteString(v.String())
		if i < last {
			joined.WriteString(separator)
		}
		b.checkLength(joined.Len())
	}
	return b.pushString(joined.String())
}

func (b *Box) insert(l *lua.LState) int {
	t := l.CheckTable(1)
	n := b.lengthOf(t)
	place, value := n+1, l.CheckAny(2)
	if l.GetTop() > 2 {
		place, value = whole(l, 2, 0), l.Get(3)
	}
	if n >= MaxList {
		b.Fail("a list may have at most %d values", MaxList)
	}
	if place < 1 || place > n+1 {
		b.Fail("table.insert has no place %d in a list of %d", place, n)
	}
	b.Spend((n - place + 1) / 4)
	for i := n; i >= place; i-- {
		t.RawSetInt(i+1, t.RawGetInt(i))
	}
	t.RawSetInt(place, value)
	return 0
}

func (b *Box) remove(l *lua.LState) int {
	t := l.CheckTable(1)
	n := b.lengthOf(t)
	place := whole(l, 2, n)
	if place < 1 || place > n {
		return 0
	}
	b.Spend((n - place) / bulk)
	return push(l, t.Remove(place))
}

// sort is stable, so that equal values do not depend on Go's choice of algorithm.
func (b *Box) sort(l *lua.LState) int {
	t, less := l.CheckTable(1), l.OptFunction(2, nil)
	values := make([]lua.LValue, b.lengthOf(t))
	b.Spend(len(values))
	for i := range values {
		values[i] = t.RawGetInt(i + 1)
	}
	sort.SliceStable(values, func(i, j int) bool {
		b.Spend(b.weight)
		if less == nil {
			return l.LessThan(values[i], values[j])
		}
		push(l, less, values[i], values[j])
		l.Call(2, 1)
		defer l.Pop(1)
		return l.ToBool(-1)
	})
	for i, v := range values {
		t.RawSetInt(i+1, v)
	}
	return 0
}
