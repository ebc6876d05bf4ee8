package script_test

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/server/gametest"
)

func TestTimersRingInOrderBeforeTheTick(t *testing.T) {
	p := start(t, `
		local ticks = 0
		function on.spawn()
			timer.every("pulse", 2/60); timer.after("late", 9); timer.after("late", 3/60); timer.after("never", 1/60)
			print(timer.cancel("never"), timer.cancel("never"), timer.left("late"), timer.left("never"))
		end
		function on.timer(name) print(name, ticks) end
		function on.tick(seconds) ticks = ticks + seconds * 60 end`)
	p.Tick(6)
	p.expect("true false 0.05 nil", "pulse 1", "late 2", "pulse 3", "pulse 5")
}

func TestInteractHearsAndRefuses(t *testing.T) {
	p := start(t, `function on.interact(who, thing, action)
		print(world.name(who), thing, action)
		if thing == "cart" and not state.asked then state.asked = true; return "Ask nicely." end
	end
	function on.seat(who, vehicle, seated) print("seat", world.name(who), vehicle, seated) end`)
	ada := p.Join("ada")
	ada.Interact()
	p.expect("ada bell use")
	ada.GoTo(1.4, -4)
	ada.Interact()
	if p.expect("ada cart drive"); !ada.WasTold("Ask nicely.") {
		t.Errorf("ada was told %q", ada.Told())
	}
	ada.Interact()
	p.expect("ada cart drive", "seat ada cart true")
}

func TestSensorHearsWhatComesAndGoes(t *testing.T) {
	p := start(t, `function on.sensor(sensor, thing, entered)
		print(sensor, world.exists(thing) and world.name(thing) or thing, entered, #world.inside(sensor))
		if thing == "crate" and entered then world.destroy(thing) end
		if world.exists("crate") and not entered then world.teleport("crate", sensor) end
	end`)
	ada := p.Join("ada")
	ada.GoTo(3, 0)
	p.expect("plate ada true 1")
	p.Restart()
	p.expect()
	ada.GoTo(0, 0)
	p.expect("plate ada false 0", "plate crate true 1", "plate crate false 0")
}

func TestCrossingIsAskedAndThenToldOf(t *testing.T) {
	p := start(t, `
		function on.spawn() show.button("open", "Open") end
		function on.press() state.open = true end
		function on.join(who, from, doorway) print("join", world.name(who), from, doorway) end
		function on.leave(who, to, doorway) print("leave", world.exists(who), to, doorway) end
		function on.crossing(who, direction, other, doorway)
			if direction == "out" and not state.open then return "the arch is shut" end
			if not state[direction] then print(world.name(who), direction, other, doorway) end
			state[direction] = true
		end`)
	ada := p.Join("ada")
	p.expect("join ada nil nil")
	ada.GoTo(1.5, -8)
	p.Until("a refusal", func() bool { return ada.Toward(1.5, -12) || ada.WasTold("the arch is shut") })
	ada.GoTo(1.5, -8)
	if p.expect(); ada.Room() != "yard:1" {
		t.Fatal("ada went through a shut arch")
	}
	ada.Choose("open")
	ada.GoTo(1.5, -12)
	p.Tick(gametest.Second / 2)
	p.expect("ada out yard arch", "leave false yard arch")
	compare(t, said(p.Log(), 2), "ada in yard arch", "join ada yard arch")
}

func TestShowingReachesEveryoneOrOne(t *testing.T) {
	p := start(t, `
		function on.spawn() show.button("go", "Go"); show.text("score", 0) end
		function on.press(who, button)
			show.button(button, nil)
			show.text("secret", "yours", {to = who}); show.notice("Off!")
			show.stop(show.sound("chime", who, {to = who, restart = true})); show.effect("smoke", {0, 1, 0})
		end`)
	ada, bo := p.Join("ada"), p.Join("bo")
	p.Until("the button", func() bool { return ada.Button("go") == "Go" })
	ada.Choose("go")
	p.Until("the button to go", func() bool { return bo.Button("go") == "" })
	p.Tick(6)
	if ada.Label("secret") != "yours" || bo.Label("secret") != "" || bo.Label("score") != "0" || !bo.WasTold("Off!") {
		t.Errorf("ada reads %q; bo %q, %q and %q", ada.Label("secret"), bo.Label("secret"), bo.Label("score"), bo.Told())
	}
	if !slices.Equal(ada.Played(), []string{"restart chime", "stop chime", "smoke"}) || !slices.Equal(bo.Played(), []string{"smoke"}) {
		t.Errorf("ada was played %q, and bo %q", ada.Played(), bo.Played())
	}

	// An effect is no thing in the room, so nothing of it is left for a latecomer, whoever has gone.
	ada.Disconnect()
	cy := p.Join("cy")
	if p.Tick(6); len(cy.Played()) > 0 || cy.Label("score") != "0" {
		t.Errorf("a latecomer was played %q, and reads %q", cy.Played(), cy.Label("score"))
	}
	p.expect()
}
