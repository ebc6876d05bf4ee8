package script

import (
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sandbox"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

var hookNames = []string{"crossing", "interact", "join", "leave", "press", "seat", "sensor", "spawn", "tick", "timer"}

// actions are what on.interact calls each thing that a press can do.
var actions = map[sim.Action]lua.LString{
	sim.ActionTake: "take", sim.ActionDrive: "drive", sim.ActionRide: "ride", sim.ActionStand: "stand",
	sim.ActionEnter: "enter", sim.ActionTravel: "enter", sim.ActionRight: "right",
	sim.ActionOpen: "open", sim.ActionClose: "close", sim.ActionUse: "use",
}

var secondsPerTick lua.LValue = lua.LNumber(1.0 / physics.TickRate)

// checkHooks notes the functions that would never be called.
func (s *script) checkHooks() {
	if t, ok := s.box.L.GetGlobal("on").(*lua.LTable); ok && t != s.hooks {
		s.hooks = t
		s.box.Keep(t)
	}
	file := s.room.Level().Script.Name
	for _, name := range sandbox.Members(s.hooks) {
		switch fn, ok := s.hooks.RawGetString(name).(*lua.LFunction); {
		case !ok || fn.IsG:
			s.box.Note("%s: on.%s is not one of the script's functions", file, name)
		case !slices.Contains(hookNames, name):
			s.box.Note("%s:%d: there is no hook %q%s. The hooks are %s",
				file, fn.Proto.LineDefined, name, sandbox.Suggest(name, hookNames), strings.Join(hookNames, ", "))
		}
	}
}

// has spares a hook that is not there the making of its arguments.
func (s *script) has(hook string) bool {
	return !s.stopped && s.hooks.RawGetString(hook).Type() == lua.LTFunction
}

// call returns the hook's first result.
func (s *script) call(hook string, args ...lua.LValue) lua.LValue {
	if !s.has(hook) {
		return lua.LNil
	}
	outer := s.room.Doing().Swap("the script")
	results, err := s.box.Call(s.hooks.RawGetString(hook), args...)
	s.room.Doing().Swap(outer)
	if err != nil {
		s.stop(err)
	}
	if len(results) == 0 {
		return lua.LNil
	}
	return results[0]
}

// refusal reads a hook's answer: false or a reason refuses.
func refusal(answer lua.LValue) error {
	if reason, ok := answer.(lua.LString); ok {
		return errors.New(string(reason))
	}
	if answer == lua.LFalse {
		return errors.New("")
	}
	return nil
}

// optional makes nil of an empty text.
func optional(text string) lua.LValue {
	if text == "" {
		return lua.LNil
	}
	return lua.LString(text)
}

// Tick reads the step's events itself, since they still have the key of a thing that has gone.
func (s *script) Tick() {
	for _, e := range s.sim.Events() {
		switch {
		case (e.Kind == sim.EventEnter || e.Kind == sim.EventLeave) && s.has("sensor") && s.sim.World.Alive(e.Thing):
			s.call("sensor", s.handle(e.Thing), s.handleOfKey(e.Key), lua.LBool(e.Kind == sim.EventEnter))
		case (e.Kind == sim.EventSit || e.Kind == sim.EventStand) && s.has("seat"):
			s.call("seat", lua.LString(e.Key), s.handle(e.Thing), lua.LBool(e.Kind == sim.EventSit))
		}
	}
	s.ringTimers()
	s.call("tick", secondsPerTick)
}

func (s *script) MayEnter(v room.Visit) error { return s.mayCross(v, "in") }

func (s *script) MayLeave(v room.Visit) error { return s.mayCross(v, "out") }

func (s *script) mayCross(v room.Visit, direction lua.LString) error {
	if v.World == "" {
		return nil
	}
	s.readOnly = "on.crossing is a question, which may be asked many times: do that in on.join or on.leave"
	defer func() { s.readOnly = "" }()
	return refusal(s.call("crossing", lua.LString(v.Key), direction, lua.LString(v.World), optional(v.Doorway)))
}

func (s *script) Join(v room.Visit) {
	s.call("join", lua.LString(v.Key), optional(v.World), optional(v.Doorway))
}

func (s *script) Leave(v room.Visit) {
	s.call("leave", lua.LString(v.Key), optional(v.World), optional(v.Doorway))
}

func (s *script) Interact(traveler ecs.Entity, prompt sim.Prompt) error {
	if !s.has("interact") {
		return nil
	}
	target := s.handle(prompt.Target)
	if actions[prompt.Action] == "enter" {
		target = lua.LString(s.room.Level().Doorways[prompt.Doorway].ID)
	}
	return refusal(s.call("interact", s.handle(traveler), target, actions[prompt.Action]))
}

func (s *script) Press(traveler ecs.Entity, button string) {
	s.call("press", s.handle(traveler), lua.LString(button))
}
