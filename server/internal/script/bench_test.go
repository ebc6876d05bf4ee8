package script_test

import (
	"testing"

	"github.com/wayfare/wayfare/server/gametest"
)

func benchmark(b *testing.B, source string) {
	b.Helper()
	server := gametest.Start(b, gametest.Config{Worlds: []string{writeYard(b, source)}})
	for b.Loop() {
		server.Tick(1)
	}
	if lines := said(server.Log(), 1); len(lines) > 0 {
		b.Fatal(lines)
	}
}

// BenchmarkPosition reads from Lua, so ns/read includes the loop and the call.
func BenchmarkPosition(b *testing.B) {
	const rooms, reads = 2, 10_000
	for _, c := range []struct{ name, thing string }{
		{"scenery", `"bell"`},
		{"ball", `world.spawn{sphere = 1, position = {50, 9, 50}}`},
		{"vehicle", `"cart"`},
		{"32-parts-and-100-children", `laden()`},
	} {
		b.Run(c.name, func(b *testing.B) {
			benchmark(b, `
				local function laden()
					local parts = {}
					for i = 1, 32 do parts[i] = {sphere = 1, position = {i, 0, 0}} end
					local thing = world.spawn{parts = parts, position = {50, 9, 50}, label = ("long"):rep(50), use = "Use"}
					for i = 1, 100 do world.spawn{sphere = 0.1, position = {50, 9 + i / 10, 50}, parent = thing} end
					return thing
				end
				function on.spawn() state.thing = `+c.thing+` end
				function on.tick()
					local thing = state.thing
					for i = 1, 10000 do world.position(thing) end
				end`)
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rooms*reads), "ns/read")
		})
	}
}

// BenchmarkTick is a tick of two quiet rooms.
func BenchmarkTick(b *testing.B) {
	b.Run("no-hook", func(b *testing.B) { benchmark(b, ``) })
	b.Run("empty-hook", func(b *testing.B) { benchmark(b, `function on.tick() end`) })
}
