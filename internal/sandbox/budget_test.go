package sandbox_test

import (
	"strings"
	"testing"

	"github.com/wayfare/wayfare/internal/sandbox"
)

// Each loop here is short, and would fit the budget if its one dear operation cost a single instruction.
func TestNothingGetsRoundTheBudget(t *testing.T) {
	t.Parallel()
	const holes = `local t = {}; t[90000] = 1; `
	const list = `local t = {}; for i = 1, 2000 do t[i] = i end; `
	const long = `local s = ("a"):rep(2000); `
	cases := map[string]string{}
	for _, source := range []string{
		`while true do end`,
		`::top:: goto top`,
		`local function f() return f() end f()`,
		`while true do pcall(function() while true do end end) end`,
		`return pcall(function() while true do end end)`,
		`xpcall(function() while true do end end, function() while true do end end)`,
		`table.sort({1, 2}, function() while true do end end)`,
		`for i = 1, 1000 do pcall(error) end`,
		`for i = 1, 100 do print() end`,
		`for i = 1, 100 do local t = {}; t[90000] = 1 end`,
		`for i = 1, 100 do local t = {[90000] = 1} end`,
		`for i = 1, 100 do rawset({}, 90000, 1) end`,
		holes + `for i = 1, 100 do setmetatable(t, {__newindex = {}})[80000] = 1 end`,
		holes + `for i = 1, 100 do next(t) end`,
		holes + `t[90000] = nil; for i = 1, 100 do local n = #t end`,
		`local t = {}; for i = 1, 2000 do t[-i] = 1; t[-i] = nil end; for i = 1, 1000 do next(t) end`,
		list + `for i = 1, 100 do unpack(t) end`,
		list + `for i = 1, 100 do table.concat(t) end`,
		list + `for i = 1, 100 do table.sort(t) end`,
		list + `for i = 1, 500 do table.insert(t, 1, 0) end`,
		list + `for i = 1, 1000 do table.remove(t, 1) end`,
		list + `local function f(...) for i = 1, 100 do local u = {...} end end f(unpack(t))`,
		long + `for i = 1, 1000 do local u = s .. i end`,
		long + `for i = 1, 1000 do s:upper() end`,
		long + `for i = 1, 100 do s:byte(1, -1) end`,
		long + `for i = 1, 1000 do s:find("b", 1, true) end`,
		long + `s:find("a*a*a*a*a*a*b")`,
		long + `s:gsub("%bab", "")`,
		`local s = ("a"):rep(60000); for i = 1, 2000 do local less = s < s end`,
	} {
		cases[source] = "test.lua:1: the script overran its budget of 60000 instructions"
	}
	expect(t, sandbox.Config{Budget: 60000}, cases)
}

func TestSizesAreBounded(t *testing.T) {
	t.Parallel()
	const tooLong = "test.lua:1: a string may have at most 65536 bytes"
	const tooDeep = "test.lua:1: this is nested more than 500 deep"
	expect(t, sandbox.Config{}, map[string]string{
		`local s = "a"; while true do s = s .. s end`:                                        tooLong,
		`return ("a"):rep(1e18)`:                                                             tooLong,
		`return table.concat({1, 2, 3}, ("a"):rep(60000))`:                                   tooLong,
		`local s = ("a"):rep(1000); s:gsub(".", s)`:                                          tooLong,
		`local s = ("a"):rep(60000); s:format():gsub(".+", "%0%0")`:                          tooLong,
		`local s = ("a"):rep(60000); ("%s%s"):format(s, s)`:                                  tooLong,
		`return "` + strings.Repeat("a", 70000) + `"`:                                        tooLong,
		`return ("%999999d"):format(1)`:                                                      `test.lua:1: string.format does not know "%99999"`,
		`return ("a"):find(("a?"):rep(300))`:                                                 "test.lua:1: a pattern may have at most 512 bytes",
		`return unpack({}, -1e300, 1e300)`:                                                   "test.lua:1: a function may return at most 8000 values",
		`local t = {[1e5] = 1}; table.insert(t, 1)`:                                          "test.lua:1: a list may have at most 100000 values",
		`math.random(2, 1)`:                                                                  "test.lua:1: math.random has no whole number from 2 to 1",
		`local t = setmetatable({}, {__index = function(t, k) return t[k] end}); return t.x`: "test.lua:1: stack overflow",
		`local function f() local _, e = pcall(f); error(e, 0) end f()`:                      "test.lua:1: pcall is nested more than 16 deep",
		"return " + strings.Repeat("{", 600) + strings.Repeat("}", 600):                      tooDeep,
		"return x" + strings.Repeat("+x", 600):                                               tooDeep,
		strings.Repeat(" ", sandbox.MaxSource+1):                                             "test.lua: a script may have at most 1048576 bytes, and this has 1048577",
	})
}

func TestMemoryIsBoundedWhereverItIsKept(t *testing.T) {
	t.Parallel()
	const want = "test.lua:1: the script keeps more than 32 MB of memory"
	const chunk = `local s = ("a"):rep(60000); `
	expect(t, sandbox.Config{Budget: 1 << 22}, map[string]string{
		chunk + `t = {}; while true do t[#t + 1] = s end`:                                        want,
		chunk + `local t; while true do t = {t, s} end`:                                          want,
		chunk + `local f; while true do local g, u = f, s; f = function() return g, u end end`:   want,
		chunk + `local t = {}; while true do t = setmetatable({s}, t) end`:                       want,
		chunk + `pcall(function() local t = {}; while true do t[#t + 1] = s:gmatch("") end end)`: want,
	})
}

func TestMemoryAddsUpOverCalls(t *testing.T) {
	t.Parallel()
	box := sandbox.New(sandbox.Config{})
	run(box, `local kept, s = {}, ("a"):rep(60000); function grow() for i = 1, 50 do kept[#kept + 1] = s end end`)
	for calls := range 100 {
		if _, err := box.Call(box.L.GetGlobal("grow")); err != nil {
			if calls < 10 || !strings.Contains(err.Error(), "memory") {
				t.Errorf("after %d calls: %v", calls, err)
			}
			return
		}
	}
	t.Error("300 MB were kept")
}

func TestRemovedKeysDoNotPileUp(t *testing.T) {
	t.Parallel()
	box := sandbox.New(sandbox.Config{})
	run(box, `t, n = {first = 1, second = 2}, 0; function churn() for i = 1, 3000 do n = n - 1; t[n] = 1; t[n] = nil end end`)
	for range 5 {
		if _, err := box.Call(box.L.GetGlobal("churn")); err != nil {
			t.Fatal(err)
		}
	}
	// Walking off the table's end is paid for by the removed key, and 15,000 of them would overrun the budget.
	if got := run(box, `for i = 1, 2000 do next(t, "second") end; return next(t)`); got != "first 1" {
		t.Errorf("got %s", got)
	}
}
