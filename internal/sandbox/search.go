package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// startOf reads the position at which a search begins, as an offset.
func startOf(l *lua.LState, text string) int {
	start := whole(l, 3, 1)
	if start < 0 {
		start += len(text) + 1
	}
	return min(max(start-1, 0), len(text))
}

func (b *Box) find(l *lua.LState) int {
	text, pattern := l.CheckString(1), l.CheckString(2)
	start := startOf(l, text)
	if l.ToBool(4) {
		b.Spend(len(text) / bulk)
		if i := strings.Index(text[start:], pattern); i >= 0 {
			return push(l, lua.LNumber(start+i+1), lua.LNumber(start+i+len(pattern)))
		}
		return push(l, lua.LNil)
	}
	m := b.newMatcher(text, pattern)
	if !m.search(start) {
		return push(l, lua.LNil)
	}
	return push(l, lua.LNumber(m.whole.start+1), lua.LNumber(m.whole.end)) + push(l, m.values(m.captures)...)
}

func (b *Box) match(l *lua.LState) int {
	m := b.newMatcher(l.CheckString(1), l.CheckString(2))
	if !m.search(startOf(l, m.text)) {
		return push(l, lua.LNil)
	}
	return push(l, m.results()...)
}

func (b *Box) gmatch(l *lua.LState) int {
	m, start := b.newMatcher(l.CheckString(1), l.CheckString(2)), 0
	// The strings are upvalues only so that the census sees them.
	return push(l, l.NewClosure(func(l *lua.LState) int {
		if !m.search(start) {
			return 0
		}
		start = m.resume()
		return push(l, m.results()...)
	}, l.Get(1), l.Get(2)))
}

func (b *Box) gsub(l *lua.LState) int {
	m := b.newMatcher(l.CheckString(1), l.CheckString(2))
	l.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	var out strings.Builder
	copied, count := 0, 0
	for start, limit := 0, whole(l, 4, len(m.text)+1); count < limit && m.search(start); start = m.resume() {
		out.WriteString(m.text[copied:m.whole.start])
		out.WriteString(b.replacement(m, l.Get(3)))
		b.checkLength(out.Len())
		copied = m.whole.end
		count++
	}
	return b.pushString(out.String()+m.text[copied:]) + push(l, lua.LNumber(count))
}

func (b *Box) replacement(m *matcher, with lua.LValue) string {
	var v lua.LValue
	switch with := with.(type) {
	case *lua.LTable:
		v = b.L.GetTable(with, m.results()[0])
	case *lua.LFunction:
		b.L.Push(with)
		b.L.Call(push(b.L, m.results()...), 1)
		v = b.L.Get(-1)
		b.L.Pop(1)
	default:
		return b.expand(m, with.String())
	}
	if lua.LVIsFalse(v) {
		return m.text[m.whole.start:m.whole.end]
	}
	if !lua.LVCanConvToString(v) {
		b.Fail("string.gsub cannot put a %s in a string", v.Type())
	}
	return v.String()
}

// expand fills in the %0 to %9 of a replacement.
func (b *Box) expand(m *matcher, template string) string {
	b.Spend(len(template) / 4)
	var out strings.Builder
	for i := 0; i < len(template); i++ {
		c := template[i]
		if c != '%' || i+1 == len(template) {
			out.WriteByte(c)
			continue
		}
		i++
		switch c = template[i]; {
		case c == '0':
			out.WriteString(m.text[m.whole.start:m.whole.end])
		case c < '1' || c > '9':
			out.WriteByte(c)
		case int(c-'0') > max(1, len(m.captures)):
			b.Fail("the pattern has no capture %%%c", c)
		default:
			out.WriteString(m.results()[c-'1'].String())
		}
		b.checkLength(out.Len())
	}
	return out.String()
}
