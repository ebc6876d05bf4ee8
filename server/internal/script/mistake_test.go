package script_test

import (
	"testing"
)

func TestSlipsAreNotedOnceAndTheScriptGoesOn(t *testing.T) {
	p := start(t, `function on.tik() end
		function on.tick()
			local probe = world.spwan
			world.move("lift", {-10, 2, 0}, {secnds = 1})
			local made = world.spawn{parts = {{sphere = 1, positon = {0, 0, 0}}}, position = {0, 50, 0}, colour = "#ffffff"}
			print(probe, world.exists(made), world.position("lift").x, world.position("crat"), world.push("crat", {0, 1, 0}), (world.name(7)))
			traveler.award("bell", "Ringer")
			show.sound("honk", "bell")
		end`)
	p.Tick(2)
	p.expect(
		`note yard.lua:1: there is no hook "tik" (did you mean tick?). The hooks are crossing, ...`,
		`note yard.lua:3: world has no member "spwan" (did you mean spawn?)`,
		`note yard.lua:4: world.move has no option "secnds" (did you mean seconds?). Its options are rotation, seconds`,
		`note yard.lua:5: world.spawn: colour: unknown field (did you mean "color"?)...`,
		`note yard.lua:5: world.spawn: parts[0].positon: unknown field (did you mean "position"?)...`,
		`note yard.lua:6: a vector has no member "x": it is a list, so x, y and z are [1], [2] and [3]`,
		`note yard.lua:6: nothing in this room is called "crat" (did you mean crate or cart?)`,
		`note yard.lua:6: a handle is a string, such as an object's id, and this is a number`,
		"nil true nil nil nil nil",
		`note yard.lua:7: "bell" is not a player`,
		`note yard.lua:8: show.sound is refused: there is no sound "honk": there are ...`,
		"nil true nil nil nil nil",
	)
}

func TestErrorsNameTheCause(t *testing.T) {
	p := start(t, `function on.spawn() for _, call in ipairs{
		function() timer.afer("x", 1) end,
		function() timer.after("x", 0/0) end,
		function() world.push("crate", {x = 1, y = 0, z = 0}) end,
		function() world.teleport("crate", {0, 1e9, 0}) end,
		function() world.spawn{sphere = -1, position = {0, 0, 0}} end,
		function() world.spawn{sphere = print} end,
		function() world.spawn{1, 2} end,
		function() for i = 1, 1025 do timer.after("t" .. i, 9) end end,
	} do print(select(2, pcall(call))) end end`)
	p.expect(
		`note yard.lua:2: timer has no member "afer" (did you mean after?)`,
		`yard.lua:2: timer has no function "afer" (did you mean after?). Its members are after, cancel, every, left`,
		"yard.lua:3: the seconds must be from 0 to 1000000000, not NaN",
		"yard.lua:4: the push must be a list of three numbers, like {0, 1, 0}",
		"yard.lua:5: each part of the position must be from -100000 to 100000, not 1e+09",
		"yard.lua:6: world.spawn: sphere: -1 is out of range...",
		"yard.lua:7: world.spawn: the table.sphere is a function, not plain data",
		"yard.lua:8: world.spawn takes named fields, not a list",
		"yard.lua:9: a room may have at most 1024 timers",
	)
}

func TestAStoppedScriptLeavesItsRoomRunning(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ source, want string }{
		"error":     {"function on.tick()\nlocal x = nil + 1 end", "stopped yard.lua:2: cannot perform add operation..."},
		"budget":    {"function on.tick()\nwhile true do pcall(world.position, 'cart') end end", "stopped yard.lua:2: the script overran its budget..."},
		"top level": {"\nworld.destroy('crate')", "stopped yard.lua:2: the room cannot be changed here, since the top level runs again..."},
	} {
		t.Run(name, func(t *testing.T) {
			p := start(t, `function on.interact() return "No." end `+c.source)
			ada := p.Join("ada")
			ada.GoTo(1.4, -4)
			ada.Interact()
			if p.expect(c.want); ada.Sees().Self.Vehicle == 0 {
				t.Errorf("ada could not board, and was told %q", ada.Told())
			}
		})
	}
}

func TestACrossingHookCannotChangeTheRoom(t *testing.T) {
	p := start(t, `function on.crossing() world.destroy("crate") end`)
	ada := p.Join("ada")
	ada.GoTo(1.5, -8)
	ada.GoTo(1.5, -12)
	p.expect("stopped yard.lua:1: the room cannot be changed here, since on.crossing is a question...")
}
