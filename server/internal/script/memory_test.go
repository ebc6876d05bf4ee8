package script_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/gametest"
	"github.com/wayfare/wayfare/server/internal/headless"
)

func TestSpawnRunsOnceWhateverBefallsTheRoom(t *testing.T) {
	p := start(t, `
		function on.spawn()
			print("spawn")
			state.post = world.spawn("post", {50, 5, 50})
			show.button("count", "Count")
		end
		function on.join(who) print("join", world.name(who)) end
		function on.press() print(#world.overlap({50, 5, 50}, 3), #world.children(state.post)) end`)
	p.Tick(1)
	p.Crash()
	p.expect("spawn")
	ada := p.Join("ada")
	count := func(before ...string) {
		t.Helper()
		p.Until("the button", func() bool { return ada.Button("count") != "" })
		ada.Choose("count")
		p.Tick(gametest.Second / 4)
		p.expect(append(before, "2 1")...)
	}
	count("join ada")
	p.Join("bo")
	count("join bo")
	if err := ada.Reload(); err != nil {
		t.Fatal(err)
	}
	count()
	p.Restart()
	count()
	p.Move("yard:1")
	count()
	p.Crash()
	count()
}

// A shelf runs one release after another over the same journal.
type shelf struct {
	t     *testing.T
	store *journal.Store
}

func newShelf(t *testing.T) shelf {
	t.Helper()
	store, err := journal.OpenMemory(t.Context())
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	return shelf{t, store}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run returns what the first room's script says in a run of so many ticks, which ends with a save.
func (s shelf) run(ticks int, source string) []string {
	s.t.Helper()
	worlds, err := assets.RegionOfWorlds([]string{writeYard(s.t, source)})
	check(s.t, err)
	var log strings.Builder
	region, err := headless.Start(s.t.Context(), headless.Config{Region: worlds, Journal: s.store, Log: slog.New(slog.NewTextHandler(&log, nil))})
	check(s.t, err)
	for range ticks {
		check(s.t, region.Tick(s.t.Context()))
	}
	check(s.t, region.Stop(s.t.Context()))
	return said(log.String(), 1)
}

func TestARestartChangesNothingThatAScriptCanSee(t *testing.T) {
	t.Parallel()
	const source = `
		state = {seen = {}, ticks = 0}
		function on.spawn() timer.every("roll", 7/60); timer.after("once", 25/60) end
		function on.tick() state.ticks = state.ticks + 1 end
		function on.timer(name)
			state.seen[name .. math.random(1e6)] = {[true] = false, [0.5] = 1/0, "a\0b"}
			local keys = {}
			for key, t in pairs(state.seen) do keys[#keys + 1] = key .. tostring(t[true]) .. t[0.5] .. #t[1] end
			print(state.ticks, room.time(), table.concat(keys, " "))
		end`
	whole := newShelf(t).run(40, source)
	if len(whole) != 6 {
		t.Fatalf("the timers rang thus: %q", whole)
	}
	broken := newShelf(t)
	compare(t, append(broken.run(17, source), broken.run(23, source)...), whole...)
}

func TestStateSurvivesAddedRemovedAndRenamedFields(t *testing.T) {
	t.Parallel()
	const list = ` function on.tick() for key, value in pairs(state) do print(key, value) end end`
	s := newShelf(t)
	s.run(0, `state = {kept = 0, points = 0, old = 0}; function on.spawn() state.kept, state.points = 1, 2 end`)
	const next = `state.kept, state.added, state.old = 0, 3, nil; state.score, state.points = state.points or 0, nil`
	compare(t, s.run(1, next+list), "kept 1", "added 3", "score 2")
	compare(t, s.run(1, next+list), "kept 1", "added 3", "score 2")
}

func TestABrokenReleaseLosesNothing(t *testing.T) {
	t.Parallel()
	const working = `function on.spawn() print("spawn"); state.n = 7; timer.after("t", 3/60) end function on.timer() print(state.n) end`
	s := newShelf(t)
	compare(t, s.run(1, `error("early")`), "stopped yard.lua:1: early")
	compare(t, s.run(1, working), "spawn")
	compare(t, s.run(5, `state.n = nil; error("again")`), "stopped yard.lua:1: again")
	compare(t, s.run(1, working), "7")
}

func TestWhatIsNotPlainDataIsLeftOutWithItsPath(t *testing.T) {
	t.Parallel()
	s := newShelf(t)
	compare(t, s.run(1, `function on.spawn()
		state.doors = {{open = print, name = "front"}, [{}] = 1}
		state.doors.all = state.doors
		for i = 1, 40 do state.deep = {state.deep} end
	end`),
		"note yard.lua: state.doors[1].open is a function, so it is not saved",
		"note yard.lua: state.doors[table] has a table as its key, so it is not saved",
		"note yard.lua: state.doors.all is a table that contains itself, so it is not saved",
		"note yard.lua: state.deep"+strings.Repeat("[1]", 31)+" is nested more than 32 deep, so it is not saved",
	)
	compare(t, s.run(0, `print(state.doors[1].name, state.doors[1].open)`), "front nil")
}

func TestStateThatIsTooLargeStaysAsItWasLastSaved(t *testing.T) {
	t.Parallel()
	const grow = `state.n = 2; for i = 1, 30 do state.wide = {state.wide, state.wide} end`
	const tooLarge = "stopped yard.lua: state has grown past 1048576 bytes, and stays as it was last saved"
	s := newShelf(t)
	compare(t, s.run(1, `function on.spawn() state.n = 1 end function on.tick() `+grow+` end`), tooLarge)
	compare(t, s.run(0, `print(state.n, state.wide)`), "1 nil")

	s = newShelf(t)
	compare(t, s.run(1, `function on.spawn() `+grow+` end`), tooLarge)
	compare(t, s.run(1, `function on.spawn() print("again") end`))
}
