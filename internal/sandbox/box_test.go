package sandbox_test

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/internal/sandbox"
)

// run returns a script's results joined by spaces, or its error.
func run(box *sandbox.Box, source string) string {
	program, err := sandbox.Compile("test.lua", source)
	if err != nil {
		return err.Error()
	}
	results, err := box.Run(program)
	if err != nil {
		return err.Error()
	}
	var texts []string
	for _, v := range results {
		texts = append(texts, v.String())
	}
	return strings.Join(texts, " ")
}

func expect(t *testing.T, config sandbox.Config, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		if got := run(sandbox.New(config), source); got != want {
			t.Errorf("%.200s\n got %.300s\nwant %s", source, got, want)
		}
	}
}

func TestLuaMeansWhatItsManualSays(t *testing.T) {
	t.Parallel()
	expect(t, sandbox.Config{}, map[string]string{
		`local a, b = 1, 2; a, b = b, a; return a, b`:                                                                                                                        "2 1",
		`local t = {1, 2}; t[1], t[2] = t[2], t[1]; return t[1], t[2]`:                                                                                                       "2 1",
		`local i, t = 1, {}; i, t[i] = 2, "x"; return i, t[1], t[2]`:                                                                                                         "2 x nil",
		`local function f(s) s = s .. "!"; s = tostring(s); return s end; return f("a")`:                                                                                     "a!",
		`local function two() return 1, 2 end; local a, b, c; a, b, c = two(); return a, b, c`:                                                                               "1 2 nil",
		`local function two() return 1, 2 end; return "a" .. two(), #{two()}`:                                                                                                "a1 2",
		`local function f(...) return select("#", ...), (...), ... end; return f(1, nil)`:                                                                                    "2 1 1 nil",
		`local n = 0; local function up() n = n + 1 end; pcall(error); up(); return n`:                                                                                       "1",
		`local n = 0; pcall(function() n = 1; error("x") end); return n`:                                                                                                     "1",
		`local fs = {}; for i = 1, 2 do local n; n = i; fs[i] = function() return n end end; return fs[1](), fs[2]()`:                                                        "1 2",
		`local f; do local n = 1; f = function() n = n + 1; return n end end; f(); return f()`:                                                                               "3",
		`return pcall(error, "100%", 0)`:                                                                                                                                     "false 100%",
		`return xpcall(function() error("x", 0) end, function(e) return e .. "!" end)`:                                                                                       "false x!",
		`return xpcall(function(a) return a, 2 end, print, 1)`:                                                                                                               "true 1 2",
		`local t = setmetatable({}, {__concat = function() return "c" end, __len = function() return 7 end}); return 1 .. t, #t`:                                             "c 7",
		`local u = {}; local t = setmetatable({}, {__newindex = u}); t[1] = 5; return t[1], u[1]`:                                                                            "nil 5",
		`local t = {3, 1, 2}; t[4] = 0; t[4] = nil; table.sort(t); return table.concat(t, ",")`:                                                                              "1,2,3",
		`local t = {1, 3}; table.insert(t, 2, 2); table.insert(t, 4); table.sort(t, function(a, b) return a > b end); return table.remove(t, 1), table.remove(t), unpack(t)`: "4 1 3 2",
		`local t = {[6e7] = 1}; t[5e7] = 2; return t[6e7], t[5e7]`:                                                                                                           "1 2",
		`return ("%5.2f|%03d|%s|%x|%%|%c"):format(1.5, 7, {}, 255, 65)`:                                                                                                      " 1.50|007|table|ff|%|A",
		`return ("hello"):sub(2, -2), ("ab"):rep(2), ("ab"):reverse():upper(), string.char(97), ("ab"):byte(1, -1)`:                                                          "ell abab BA a 97 98",
		"\ufefflocal a = 1\r\nreturn a\r\n":                                                                                                                                  "1",
	})
}

func TestErrorsNameTheFileAndLine(t *testing.T) {
	t.Parallel()
	expect(t, sandbox.Config{}, map[string]string{
		"\nlocal = 1":             `test.lua:2: syntax error near "="`,
		"\nif x then\nprint(1)\n": "test.lua:3: syntax error at the end of the file",
		"\nbreak":                 "test.lua:2: no loop to break",
		"\r\nerror('boom')":       "test.lua:2: boom",
		"\nerror({})":             "test.lua:2: table",
		"\nerror('bare', 0)":      "test.lua:2: bare",
		"\nassert(false, '5%d')":  "test.lua:2: 5%d",
		"\nreturn 'a' .. nil":     "test.lua:2: cannot join a string and a nil with ..",
		"\nreturn #5":             "test.lua:2: cannot take the length of a number",
		"local t\nt[1] = 2":       "test.lua:2: attempt to index a non-table object(nil) with key '1'",
		"\nmissing()":             "test.lua:2: attempt to call missing, which is nil",
		"local function f()\nreturn 1 + f() end f()": "test.lua:2: stack overflow",
	})
}

func TestNothingOutsideCanBeReached(t *testing.T) {
	t.Parallel()
	box := sandbox.New(sandbox.Config{})
	want := "_G assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawset select setmetatable " +
		"string table tonumber tostring type unpack xpcall"
	if got := strings.Join(sandbox.Members(box.L.G.Global), " "); got != want {
		t.Errorf("the globals are %s", got)
	}
	if got := run(box, `return getmetatable(""), getmetatable(nil), string.dump`); got != "nil nil nil" {
		t.Errorf("got %s", got)
	}
}

func TestARunRepeats(t *testing.T) {
	t.Parallel()
	const source = `
		local t, out = {10, 20, z = 1, a = 2, [{}] = 3, [print] = 4, [2.5] = 5}, {}
		for _, each in ipairs{t, _G, math, string} do
			for k in pairs(each) do out[#out + 1] = tostring(k) end
		end
		return table.concat(out, " "), select(2, pcall(function() return (nil)[t] end)), math.random(), math.random(1e9)`
	first := run(sandbox.New(sandbox.Config{Seed: 1}), source)
	if !strings.HasPrefix(first, "1 2 z a table function 2.5 ") || strings.Contains(first, "0x") {
		t.Errorf("got %s", first)
	}
	if again := run(sandbox.New(sandbox.Config{Seed: 1}), source); again != first {
		t.Errorf("first %s\nthen %s", first, again)
	}
	if other := run(sandbox.New(sandbox.Config{Seed: 2}), source); other == first {
		t.Error("another seed gave the same numbers")
	}
}

func TestEachCallHasAFreshBudget(t *testing.T) {
	t.Parallel()
	box := sandbox.New(sandbox.Config{Budget: 1000})
	run(box, `function count(n) for i = 1, n do end return n end`)
	for _, n := range []lua.LNumber{900, 900, 1100, 900} {
		if _, err := box.Call(box.L.GetGlobal("count"), n); (err != nil) != (n > 1000) {
			t.Errorf("counting to %v: %v", n, err)
		}
	}
}
