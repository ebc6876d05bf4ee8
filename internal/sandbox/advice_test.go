package sandbox_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/internal/sandbox"
)

func shop() (*sandbox.Box, *[]string) {
	var notes []string
	hear := func(note string) { notes = append(notes, note) }
	box := sandbox.New(sandbox.Config{Note: hear, Print: hear})
	trade := func(l *lua.LState) int {
		box.Options(l.CheckTable(1), "shop.buy", "count", "price")
		return 0
	}
	box.Module("shop", map[string]lua.LGFunction{"buy": trade, "sell": trade, "sell_all": trade})
	return box, &notes
}

func TestMistakesAreNotedOnce(t *testing.T) {
	t.Parallel()
	box, notes := shop()
	got := run(box, `for i = 1, 3 do
		found = shop.sel or shop.teleport or os or string.uper
		shop.buy{cuont = 1, price = 2}
	end
	print("found", found, {})`)
	want := []string{
		`test.lua:2: shop has no member "sel" (did you mean sell or sell_all?)`,
		`test.lua:2: shop has no member "teleport"`,
		`test.lua:2: there is no os: a script is one file, with no access to files, the network or a clock`,
		`test.lua:2: string has no member "uper" (did you mean upper?)`,
		`test.lua:3: shop.buy has no option "cuont" (did you mean count?). Its options are count, price`,
		`test.lua:5: found nil table`,
	}
	if diff := cmp.Diff(want, *notes); diff != "" || got != "" {
		t.Error(got, diff)
	}
}

func TestCallingAMissingMemberListsTheRealOnes(t *testing.T) {
	t.Parallel()
	const want = `test.lua:1: shop has no function "bey" (did you mean buy?). Its members are buy, sell, sell_all`
	for _, source := range []string{`shop.bey()`, `return shop.bey()`, `shop:bey()`, "shop.bey(shop.other,\nmath.tau)"} {
		box, _ := shop()
		if got := run(box, source); got != want {
			t.Errorf("%s: %s", source, got)
		}
	}
}

func TestNotesAreBounded(t *testing.T) {
	t.Parallel()
	box, notes := shop()
	if got := run(box, `for i = 1, 1000 do local _ = shop["x" .. i] end`); got != "" || len(*notes) != 100 {
		t.Errorf("%d notes, and %q", len(*notes), got)
	}
}
