package script_test

import (
	"strings"
	"testing"

	"github.com/wayfare/wayfare/server/gametest"
)

func TestReading(t *testing.T) {
	p := start(t, `function on.join(who)
		print(world.kind(who), world.kind("bell"), world.kind("lift"), world.kind("crate"), world.kind("cart"))
		print(world.name("bell"), world.id("bell"), world.id(who), world.exists("bell"), world.exists("ghost"))
		print(v(world.position("bell")), v(world.velocity("bell")), room.name(), room.players()[1] == who)
		local least, most = world.bounds("lift")
		print(v(least), v(most))
		local thing, point, normal, distance = world.ray({-10, 5, 0}, {0, -1, 0})
		print(thing, ("%.2f %.2f"):format(point[2], distance), v(normal))
		print(world.ray({-10, 5, 0}, {0, -1, 0}, {length = 1}), (world.ray({-10, 5, 0}, {0, -1, 0}, {ignore = "lift"})))
		print(table.concat(world.overlap({-10, 2, 0}, 1)), #world.overlap({-10, 2, 0}, {9, 0.5, 9}))
	end`)
	p.Join("ada")
	p.expect(
		"player scenery prop body vehicle",
		"brass bell bell nil true false",
		"0,0.5,1.2 0,0,0 yard:1 true",
		"-11,0.8,-1 -9,1.3,1",
		"lift 1.25 3.75 0,1,0",
		"nil terrain",
		"lift 0",
	)
}

func TestMoving(t *testing.T) {
	p := start(t, `
		function on.spawn()
			world.move("lift", {-10, 3, 0}, {seconds = 1, rotation = {0.3, -2, 0.5}})
			world.teleport("crate", {20, 9, 0}, {rotation = {math.pi / 2, 1, 0}})
			print(v(world.position("crate")), v(world.rotation("crate")))
			world.push("crate", {0, 0, 2})
			timer.every("look", 0.5)
		end
		function on.timer()
			print(v(world.position("lift")))
			if room.time() < 1 then return print(math.floor(world.velocity("crate")[3] + 0.5)) end
			world.respawn("crate")
			print(v(world.rotation("lift")), math.floor(world.position("crate")[1] + 0.5))
		end`)
	p.Tick(gametest.Second)
	p.expect("20,9,0 1.6,1,0", "-10,2,0", "2", "-10,3,0", "0.3,-2,0.5 10")
}

func TestSpawningParentingAndDestroying(t *testing.T) {
	p := start(t, `function on.spawn()
		local post = world.spawn("post", {5, 1, 5})
		local flag = world.children(post)[1]
		local knob = world.spawn{sphere = 0.1, position = {5, 3, 5}, parent = flag}
		print(world.id(post), world.id(flag), world.parent(knob) == flag, v(select(2, world.bounds(post, {children = true}))))
		world.move(knob, {0, 2, 0})
		world.set_parent(post, "lift")
		world.move("lift", {-10, 2, 0})
		print(v(world.position(knob)), world.parent(post))
		world.set_parent(knob, nil)
		print(world.destroy("lift"), world.exists(flag), world.exists(knob))
		print(world.kind(world.spawn{box = {1.6, 0.3, 2.4}, position = {20, 1, 0}, vehicle = {}}))
	end`)
	p.expect("post flag true 5.1,3.1,5.3", "5,5,5 lift", "true false true", "vehicle")
}

func TestChildrenStayAttachedThroughSavesAndCrossings(t *testing.T) {
	p := start(t, `
		function on.spawn() if room.name() == "yard:1" then world.spawn{id = "mast", sphere = 0.1, position = {0, 3, -5}, parent = "cart"} end end
		function on.join(who, from)
			if not from then return traveler.seat(who, "cart", 1) end
			for _, thing in ipairs(world.overlap(who, 1)) do
				for _, child in ipairs(world.children(thing)) do print(world.id(thing), world.id(child), world.destroy(child)) end
			end
		end`)
	ada := p.Join("ada")
	p.Restart()
	ada.GoTo(0, -20)
	p.Tick(gametest.Second / 2)
	p.expect()
	compare(t, said(p.Log(), 2), "cart mast true")
	p.Audit()
}

func TestLastingChangesSurviveACrash(t *testing.T) {
	p := start(t, `
		function on.spawn() show.button("read", "Read"); world.reshape{type = "crater", position = {30, 0, 30}, radius = 4, depth = 2} end
		function on.interact(who)
			room.set_flag("rung"); room.set_flag("other"); room.set_flag("other", false)
			traveler.give(who, "key"); traveler.give(who, {id = "arrow", item = {slot = "quiver", stack = 9}}, 5); traveler.take(who, "arrow", 2)
			traveler.earn(who, "coins", 7); traveler.spend(who, "coins"); traveler.award(who, "Ringer")
			traveler.spend(who, "gems")
		end
		function on.press(who)
			print(room.flag("rung"), room.flag("other"), traveler.carries(who, "key"), traveler.carries(who, "arrow"))
			print(traveler.resource(who, "coins"), traveler.has_keepsake(who, "Ringer"), math.floor(world.ground(30, 30) + 0.5))
		end`)
	ada := p.Join("ada")
	ada.Interact()
	p.Tick(gametest.Second)
	p.expect("note yard.lua:7: traveler.spend is refused: ...")
	p.Crash()
	ada.Choose("read")
	p.Tick(gametest.Second / 2)
	p.expect("true false 1 3", "6 true -2")
	p.Audit()
}

func TestWhatTheEngineOwnsCannotBeDestroyed(t *testing.T) {
	p := start(t, `function on.join(who)
		for _, thing in ipairs{who, "bell", "terrain", "bell"} do print(world.destroy(thing), world.exists(thing)) end
		print(world.destroy("bell"))
	end`)
	p.Join("ada")
	const note, kept = "note yard.lua:2: world.destroy is refused: ...", "nil true"
	p.expect(note, kept, note, kept, note, kept, kept, "nil bell...")
	for _, reason := range []string{"is a traveler, who belongs to the engine", "is fixed scenery", "the terrain belongs to the engine"} {
		if !strings.Contains(p.Log(), reason) {
			t.Errorf("no refusal says %q", reason)
		}
	}
}
