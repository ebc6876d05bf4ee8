package sandbox_test

import (
	"fmt"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/internal/sandbox"
)

// outcome spells what a script returns, or its error. The VM turns a panic of Go's into an error, which no script may cause.
func outcome(t *testing.T, program *sandbox.Program, globals ...string) string {
	t.Helper()
	box := sandbox.New(sandbox.Config{Budget: 20_000})
	for i, text := range globals {
		box.L.SetGlobal(string(rune('a'+i)), lua.LString(text))
	}
	results, err := box.Run(program)
	said := fmt.Sprint(err)
	for _, result := range results {
		plain, err := box.Plain(result, "result")
		said += fmt.Sprint(" ", plain, err)
	}
	if strings.Contains(said, "runtime error: ") {
		t.Fatal(said)
	}
	return said
}

func FuzzScript(f *testing.F) {
	f.Add(`local t = {3, 1, x = "y"}; t[1], t[2] = t[2], t[1]; table.insert(t, 1, 5); table.sort(t); return table.concat(t, ",", 1, 2), table.remove(t, 1), unpack(t, 1, 2)`)
	f.Add(`local function f(n, ...) if n > 0 then return f(n - 1, n, ...) end return select(-1, ...) end; return pcall(f, 3), math.random(1, 9), 7 % 2 ^ 3`)
	f.Add(`local t = setmetatable({}, {__index = function(_, k) return k .. "!" end}); for k, v in pairs({a = 1}) do rawset(t, k, v) end; return t.b, next(t), #t, tonumber("f", 16)`)
	f.Add(`local s = ("ab"):rep(3):sub(2, -2); repeat s = s:upper() until true; for i = 1, 2 do s = s .. i end; return s:byte(1, 2), xpcall(error, tostring, {})`)
	f.Fuzz(func(t *testing.T, source string) {
		program, err := sandbox.Compile("test.lua", source)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "test.lua:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		if first, second := outcome(t, program), outcome(t, program); first != second {
			t.Errorf("it gives %s, and then %s", first, second)
		}
	})
}

// FuzzPattern has find, match and gsub agree on where a pattern is, and puts the same text through format.
func FuzzPattern(f *testing.F) {
	program, err := sandbox.Compile("test.lua", `
		local _, formatted = pcall(string.format, b, a, 7, -1.5)
		local _, replaced = pcall(string.gsub, a, b, c)
		local first, last = a:find(b)
		local _, count = a:gsub(b, "", 1)
		local agree = (first ~= nil) == (a:match(b) ~= nil) and (first ~= nil) == (count == 1)
		for _ in a:gmatch(b) do end
		return agree and (not first or first >= 1 and last >= first - 1 and last <= #a), formatted, replaced`)
	if err != nil {
		f.Fatal(err)
	}
	f.Add("key = 12", "^(%a+)%s*=%s*(%d-)$", "%2%%%1")
	f.Add("f(a(b))c", "%f[%w]().%b()[^]a-c]?", "%0")
	f.Add("abab", "(ab)%1", "")
	f.Add("x", "%5s%03d%.2f", "")
	f.Fuzz(func(t *testing.T, text, pattern, replacement string) {
		if said := outcome(t, program, text, pattern, replacement); strings.HasPrefix(said, "<nil> false") {
			t.Errorf("find, match and gsub disagree on %q in %q", pattern, text)
		}
	})
}
