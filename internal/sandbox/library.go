package sandbox

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// openLibrary replaces the VM's globals with those of its functions that are safe, and our own in place of the rest.
func (b *Box) openLibrary() {
	l := b.L
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenString, lua.OpenTable, lua.OpenMath} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	stock := l.G.Global
	l.G.Global = l.NewTable()
	l.Env = l.G.Global
	from := func(module, names string, own map[string]lua.LGFunction) map[string]lua.LGFunction {
		for name := range strings.FieldsSeq(names) {
			own[name] = l.GetField(stock.RawGetString(module), name).(*lua.LFunction).GFunction
		}
		return own
	}

	base := from("_G", "rawequal rawget select tonumber type", map[string]lua.LGFunction{
		"assert": b.assert, "error": b.raise, "pcall": b.pcall, "xpcall": b.xpcall, "print": b.print, "tostring": b.tostring,
		"getmetatable": getMetatable, "setmetatable": b.setMetatable,
	})
	maps.Copy(base, b.tableGlobals())
	b.fill(l.G.Global, base)
	l.SetGlobal("_G", l.G.Global)

	b.Module("table", b.tableFunctions())
	text := b.Module("string", from("string", "len", b.stringFunctions()))
	l.SetMetatable(lua.LString(""), b.metatable("__index", text))
	numbers := b.Module("math", from("math",
		"abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp ldexp log log10 max min modf pow rad sin sinh sqrt tan tanh",
		map[string]lua.LGFunction{"random": b.random, "randomseed": b.randomSeed}))
	numbers.RawSetString("pi", lua.LNumber(math.Pi))
	numbers.RawSetString("huge", lua.LNumber(math.Inf(1)))
	b.openAdvice()
}

func (b *Box) metatable(event string, method lua.LValue) *lua.LTable {
	t := b.L.CreateTable(0, 1)
	t.RawSetString(event, method)
	return t
}

// Only tables show their metatables: the others are shared by every value of a type.
func getMetatable(l *lua.LState) int {
	if t, ok := l.CheckAny(1).(*lua.LTable); ok {
		l.Push(l.GetMetatable(t))
	} else {
		l.Push(lua.LNil)
	}
	return 1
}

func (b *Box) setMetatable(l *lua.LState) int {
	t := l.CheckTable(1)
	l.CheckTypes(2, lua.LTNil, lua.LTTable)
	if l.GetMetaField(t, "__metatable") != lua.LNil {
		b.Fail("cannot change a protected metatable")
	}
	t.Metatable = l.Get(2)
	l.SetTop(1)
	return 1
}

func (b *Box) assert(l *lua.LState) int {
	if !l.ToBool(1) {
		b.Fail("%s", l.OptString(2, "assertion failed"))
	}
	return l.GetTop()
}

func (b *Box) raise(l *lua.LState) int {
	if text, ok := l.Get(1).(lua.LString); ok && l.OptInt(2, 1) > 0 {
		b.Fail("%s", string(text))
	}
	l.Error(l.Get(1), 0)
	return 0
}

// catchPrice is what unwinding from an error costs, in instructions.
const catchPrice = 200

func (b *Box) pcall(l *lua.LState) int {
	var args []lua.LValue
	for i := 2; i <= l.GetTop(); i++ {
		args = append(args, l.Get(i))
	}
	results, failure := b.protect(nil, l.CheckAny(1), args, nil)
	b.Spend(len(args) + len(results))
	l.Push(lua.LBool(failure == nil))
	if failure != nil {
		b.Spend(catchPrice)
		if text, ok := failure.(lua.LString); ok {
			b.reserve(len(text))
			failure = lua.LString(withoutAddresses(string(text)))
		}
		results = append(results, failure)
	}
	for _, result := range results {
		l.Push(result)
	}
	return 1 + len(results)
}

func (b *Box) xpcall(l *lua.LState) int {
	handler := l.CheckFunction(2)
	l.Remove(2)
	n := b.pcall(l)
	if l.Get(-n) == lua.LFalse {
		l.Insert(handler, l.GetTop())
		l.Call(1, 1)
	}
	return n
}

var address = regexp.MustCompile(`(table|function): 0x[0-9a-f]+`)

// withoutAddresses takes from one of the VM's messages what would differ from run to run.
func withoutAddresses(text string) string {
	if !strings.Contains(text, ": 0x") {
		return text
	}
	return address.ReplaceAllString(text, "$1")
}

// plainText names a table or a function by its type alone, since its address would differ from run to run.
func plainText(v lua.LValue) string {
	switch v.(type) {
	case lua.LString, lua.LNumber, lua.LBool:
		return v.String()
	}
	return v.Type().String()
}

// text is tostring.
func (b *Box) text(v lua.LValue) string {
	if b.callMeta(v, "__tostring", v) {
		v = b.L.Get(-1)
		b.L.Pop(1)
	}
	return plainText(v)
}

func (b *Box) tostring(l *lua.LState) int { return b.pushString(b.text(l.CheckAny(1))) }

// printPrice keeps one call from printing more than a thousand lines.
const printPrice = DefaultBudget / 1000

func (b *Box) print(l *lua.LState) int {
	var line strings.Builder
	for i := range l.GetTop() {
		fmt.Fprint(&line, " ", b.text(l.Get(i+1)))
		b.checkLength(line.Len())
	}
	b.Spend(printPrice + line.Len())
	if b.config.Print != nil {
		b.config.Print(b.Where() + line.String())
	}
	return 0
}

func (b *Box) random(l *lua.LState) int {
	const largest = 1 << 53
	source := rand.New(b.Random)
	if l.GetTop() == 0 {
		l.Push(lua.LNumber(source.Float64()))
		return 1
	}
	low, high := lua.LNumber(1), l.CheckNumber(1)
	if l.GetTop() > 1 {
		low, high = high, l.CheckNumber(2)
	}
	if ordered := -largest <= low && low <= high && high <= largest; !ordered {
		b.Fail("math.random has no whole number from %v to %v", low, high)
	}
	l.Push(lua.LNumber(int64(low) + source.Int64N(int64(high)-int64(low)+1)))
	return 1
}

func (b *Box) randomSeed(l *lua.LState) int {
	b.Random.Seed(math.Float64bits(float64(l.CheckNumber(1))), 0)
	return 0
}
