package script

import (
	"errors"
	"iter"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sandbox"
)

const (
	// maxCandidates is how many of a world's ids are searched for near misses.
	maxCandidates = 2000
	// maxKnown is how many handles are remembered.
	maxKnown = 1 << 14
)

var errNoSuchThing = errors.New("there is no such thing in this room")

// handle returns what a script calls a thing: its id if this room authored it, and otherwise its key. Either is a
// string, so it can be compared, used as a key and saved, and it is good after a restart.
func (s *script) handle(e ecs.Entity) lua.LValue {
	if o := s.sim.Objects.Get(e); o != nil && s.lookUp(o.Definition.ID) == e {
		return lua.LString(o.Definition.ID)
	}
	return optional(s.sim.KeyOf(e))
}

// handleOfKey also serves for a thing that has gone. A spawned thing's key has a ~, and no id has.
func (s *script) handleOfKey(key string) lua.LValue {
	if e := s.sim.ByKey(key); !e.IsZero() {
		return s.handle(e)
	}
	if id, own := strings.CutSuffix(key, "@"+string(s.room.ID())); own && !strings.Contains(id, "~") {
		return lua.LString(id)
	}
	return lua.LString(key)
}

func (s *script) handles(things iter.Seq[ecs.Entity]) *lua.LTable {
	list := s.box.L.CreateTable(0, 0)
	for e := range things {
		s.box.Spend(lookupPrice)
		list.Append(s.handle(e))
	}
	return list
}

// find returns the zero Entity for a handle that names nothing here.
func (s *script) find(handle lua.LValue) ecs.Entity {
	s.box.Spend(lookupPrice)
	if name, ok := handle.(lua.LString); ok {
		return s.lookUp(string(name))
	}
	return ecs.Entity{}
}

// lookUp remembers what it finds, since the simulation has to build keys from an id.
func (s *script) lookUp(name string) ecs.Entity {
	e, ok := s.known[name]
	if ok && s.sim.World.Alive(e) {
		return e
	}
	if e = s.sim.Find(name); !e.IsZero() {
		if len(s.known) == maxKnown {
			clear(s.known)
		}
		s.known[name] = e
	}
	return e
}

// thing is find, with a note for a handle that names nothing.
func (s *script) thing(handle lua.LValue) ecs.Entity {
	e := s.find(handle)
	if !e.IsZero() {
		return e
	}
	s.box.Spend(queryPrice)
	name, ok := handle.(lua.LString)
	if !ok {
		s.box.Note("a handle is a string, such as an object's id, and this is a %s", handle.Type())
	} else if s.box.FirstTime("handle " + string(name)) {
		var ids []string
		for i, objects := 0, s.room.Level().Objects; i < min(len(objects), maxCandidates); i++ {
			if objects[i].ID != string(name) {
				ids = append(ids, objects[i].ID)
			}
		}
		s.box.Note("nothing in this room is called %.200q%s", string(name), sandbox.Suggest(string(name), ids))
	}
	return e
}

// A method is a function whose first argument is a thing.
type method func(l *lua.LState, e ecs.Entity) int

// onThing gives nil and a reason if the thing is not here.
func (s *script) onThing(m method) lua.LGFunction {
	return func(l *lua.LState) int {
		e := s.thing(l.Get(1))
		if e.IsZero() {
			return noSuchThing(l)
		}
		return m(l, e)
	}
}

func noSuchThing(l *lua.LState) int { return give(l, lua.LNil, lua.LString(errNoSuchThing.Error())) }

func (s *script) onPlayer(m method) lua.LGFunction {
	return s.onThing(func(l *lua.LState, e ecs.Entity) int {
		if !s.sim.Travelers.Has(e) {
			s.box.Note("%q is not a player", l.ToString(1))
			return give(l, lua.LNil, lua.LString("that is not a player"))
		}
		return m(l, e)
	})
}
