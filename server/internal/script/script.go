// Package script runs a world's Lua as one of its room's games. docs/scripting.md is the manual.
//
// A VM cannot be saved. So all that lasts is in the memory that the room checkpoints along with its things: the state
// table, the timers, the random numbers, and whether the spawn hook has run. A script acts only through the room's
// recorded verbs, so a replay needs no Lua.
package script

import (
	"log/slog"

	"github.com/cespare/xxhash/v2"
	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sandbox"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/internal/room"
)

// What the engine's work costs a script, in instructions. One takes about 25 ns.
const (
	lookupPrice = 10
	queryPrice  = 100
	changePrice = 100
	buildPrice  = 500
	commitPrice = 2000
	// A generator has a budget of its own, so few may run in one call.
	generatorPrice = 10_000
)

type script struct {
	room.Bystander
	room *room.Room
	sim  *sim.State
	log  *slog.Logger
	box  *sandbox.Box

	hooks  *lua.LTable // The global "on".
	vector *lua.LTable // The metatable of positions and the like.
	known  map[string]ecs.Entity
	found  []ecs.Entity

	// readOnly is why the running call may not change the room, or "".
	readOnly string
	stopped  bool

	spawned bool
	timers  timers
	// memory is what was last saved. A script that has not loaded keeps it for one that will.
	memory []byte
	loaded bool
}

// New is a [room.Maker]. It returns nil for a world without a script.
func New(r *room.Room) room.Game {
	if r.Level().Script.Name == "" {
		return nil
	}
	s := &script{room: r, sim: r.State(), log: r.Log(), known: map[string]ecs.Entity{}}
	s.box = sandbox.New(sandbox.Config{
		Seed:  xxhash.Sum64String(string(r.ID())),
		Note:  func(note string) { s.log.Warn("script note", "note", note) },
		Print: func(text string) { s.log.Info("script prints", "text", text) },
	})
	s.hooks, s.vector = s.box.L.NewTable(), s.newVectorType()
	s.box.Keep(s.hooks)
	s.box.L.SetGlobal("on", s.hooks)
	s.box.Module("world", s.worldFunctions())
	s.box.Module("traveler", s.travelerFunctions())
	s.box.Module("room", s.roomFunctions())
	s.box.Module("show", s.showFunctions())
	s.box.Module("timer", s.timerFunctions())
	return s
}

type functions = map[string]lua.LGFunction

func (s *script) Name() string { return "script" }

func (s *script) OfTheWorld() {}

// Start does not go by fresh: a script whose top level failed in a fresh room is still owed its spawn hook.
func (s *script) Start(_ bool, memory []byte) {
	s.memory = append(s.memory, memory...)
	if err := s.load(); err != nil {
		s.stop(err)
		return
	}
	if s.loaded = true; !s.spawned {
		s.spawned = true
		s.call("spawn")
	}
}

// load runs the top level between two layings of the saved state. It sees what was saved, and what it assigns to a
// field that was saved is only a default.
func (s *script) load() error {
	file := s.room.Level().Script
	program, err := sandbox.Compile(file.Name, file.Source)
	if err != nil {
		return err
	}
	saved, err := s.readMemory()
	if err != nil {
		return err
	}
	given := s.box.L.NewTable()
	for key, value := range sandbox.Entries(saved.state) {
		given.RawSet(key, value)
	}
	s.box.L.SetGlobal("state", given)

	s.readOnly = "the top level runs again whenever the room loads: do that in on.spawn"
	_, err = s.box.Run(program)
	if s.readOnly = ""; err != nil {
		return err
	}
	state := s.state()
	for key, value := range sandbox.Entries(saved.state) {
		if given.RawGet(key) != lua.LNil || state.RawGet(key) != lua.LNil {
			state.RawSet(key, value)
		}
	}
	if s.spawned, s.timers = saved.spawned, saved.timers; saved.random != nil {
		*s.box.Random = *saved.random
	}
	s.checkHooks()
	return nil
}

// state returns the global of that name, which a script may have replaced.
func (s *script) state() *lua.LTable {
	v := s.box.L.G.Global.RawGetString("state")
	t, ok := v.(*lua.LTable)
	if !ok {
		s.box.Note("%s: state must be a table, not a %s, and is empty again", s.room.Level().Script.Name, v.Type())
		t = s.box.L.NewTable()
		s.box.L.G.Global.RawSetString("state", t)
	}
	return t
}

// stop leaves the room to go on without its script, until it next loads.
func (s *script) stop(err error) {
	s.stopped = true
	s.log.Error("script stopped", "error", err)
}
