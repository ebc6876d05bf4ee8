package sandbox

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (b *Box) stringFunctions() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"byte": b.bytesOf, "char": b.char, "format": b.format, "rep": b.repeat, "reverse": b.reverse, "sub": b.sub,
		"lower": func(l *lua.LState) int { return b.pushString(strings.ToLower(l.CheckString(1))) },
		"upper": func(l *lua.LState) int { return b.pushString(strings.ToUpper(l.CheckString(1))) },
		"find":  b.find, "match": b.match, "gmatch": b.gmatch, "gsub": b.gsub,
	}
}

// slice takes Lua's inclusive positions, where a negative one counts from the end.
func slice(s string, first, last int) string {
	if first < 0 {
		first += len(s) + 1
	}
	if last < 0 {
		last += len(s) + 1
	}
	if first, last = max(first, 1), min(last, len(s)); first > last {
		return ""
	}
	return s[first-1 : last]
}

// sub copies, or a short string could keep a long one alive unseen.
func (b *Box) sub(l *lua.LState) int {
	return b.pushString(strings.Clone(slice(l.CheckString(1), whole(l, 2, 1), whole(l, 3, -1))))
}

func (b *Box) bytesOf(l *lua.LState) int {
	first := whole(l, 2, 1)
	s := slice(l.CheckString(1), first, whole(l, 3, first))
	b.reserveResults(1, len(s))
	for i := range len(s) {
		l.Push(lua.LNumber(s[i]))
	}
	return len(s)
}

func (b *Box) char(l *lua.LState) int {
	s := make([]byte, l.GetTop())
	for i := range s {
		s[i] = byte(l.CheckInt(i + 1))
	}
	return b.pushString(string(s))
}

func (b *Box) repeat(l *lua.LState) int {
	s, times := l.CheckString(1), min(max(whole(l, 2, 0), 0), MaxString+1)
	b.checkLength(len(s) * times)
	return b.pushString(strings.Repeat(s, times))
}

func (b *Box) reverse(l *lua.LState) int {
	s := []byte(l.CheckString(1))
	slices.Reverse(s)
	return b.pushString(string(s))
}

// As in C Lua, a width or a precision has at most two digits.
var directive = regexp.MustCompile(`^%[-+ #0]{0,5}\d{0,2}(\.\d{0,2})?[%cdieEfgGoqsxX]`)

// directivePrice is what formatting one value costs, in instructions.
const directivePrice = 16

func (b *Box) format(l *lua.LState) int {
	var out strings.Builder
	rest, arg := l.CheckString(1), 1
	for {
		i := strings.IndexByte(rest, '%')
		if i < 0 {
			return b.pushString(out.String() + rest)
		}
		b.Spend(directivePrice)
		spec := directive.FindString(rest[i:])
		if spec == "" {
			b.Fail("string.format does not know %.6q", rest[i:])
		}
		out.WriteString(rest[:i])
		rest = rest[i+len(spec):]
		if strings.HasSuffix(spec, "%") {
			out.WriteByte('%')
			continue
		}
		arg++
		switch flags, verb := spec[:len(spec)-1], spec[len(spec)-1]; verb {
		case 's', 'q':
			fmt.Fprintf(&out, spec, b.text(l.CheckAny(arg)))
		case 'c':
			out.WriteByte(byte(l.CheckInt(arg)))
		case 'd', 'i':
			fmt.Fprintf(&out, flags+"d", l.CheckInt64(arg))
		case 'o', 'x', 'X':
			fmt.Fprintf(&out, spec, l.CheckInt64(arg))
		default:
			fmt.Fprintf(&out, spec, float64(l.CheckNumber(arg)))
		}
		b.checkLength(out.Len())
	}
}
