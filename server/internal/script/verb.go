package script

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

func (s *script) spawn(l *lua.LState) int {
	spawn := s.spawnObject
	if l.Get(1).Type() == lua.LTString {
		spawn = s.spawnTemplate
	}
	e, err := spawn(l)
	if err != nil {
		return s.outcome(l, "world.spawn", err)
	}
	return give(l, s.handle(e))
}

func (s *script) spawnTemplate(l *lua.LState) (ecs.Entity, error) {
	s.box.Spend(buildPrice)
	at := physics.Pose{Position: s.vec3(l.Get(2), "the position")}
	at.Rotation = s.turn(s.options(l, 3, "world.spawn", "rotation")("rotation"), physics.IdentityQuat())
	return s.sim.SpawnTemplate(l.CheckString(1), at)
}

func (s *script) spawnObject(l *lua.LState) (ecs.Entity, error) {
	fields := s.fields(l, 1, "world.spawn")
	if fields["id"] == nil {
		fields["id"] = "object"
	}
	// A handle need not be an id, which is all that a file allows.
	parent, _ := fields["parent"].(string)
	if parent != "" {
		delete(fields, "parent")
	}
	object := s.object("world.spawn", fields)
	object.Parent = parent
	return s.sim.Spawn(object)
}

// turn reads an optional rotation.
func (s *script) turn(v lua.LValue, otherwise physics.Quat) physics.Quat {
	if v == lua.LNil {
		return otherwise
	}
	return physics.QuatFromEuler(s.vec3(v, "the rotation"))
}

func (s *script) destroy(l *lua.LState, e ecs.Entity) int {
	err := s.sim.Destroy(e)
	if errors.Is(err, sim.ErrHasRow) {
		var change room.Change
		change.Destroy(e)
		return s.commit(l, "world.destroy", change)
	}
	return s.outcome(l, "world.destroy", err)
}

func (s *script) move(l *lua.LState, e ecs.Entity) int {
	option := s.options(l, 3, "world.move", "rotation", "seconds")
	now, _ := s.sim.PoseOf(e)
	if parent, ok := s.sim.PoseOf(s.sim.ParentOf(e)); ok {
		now = parent.Inverse().Mul(now)
	}
	to := physics.Pose{Position: s.vec3(l.Get(2), "the position"), Rotation: s.turn(option("rotation"), now.Rotation)}
	return s.outcome(l, "world.move", s.sim.Move(e, to, s.size(option("seconds"), "the seconds", 0)))
}

func (s *script) teleport(l *lua.LState, e ecs.Entity) int {
	option := s.options(l, 3, "world.teleport", "rotation")
	now, _ := s.sim.PoseOf(e)
	position, ok := s.place(l.Get(2), "the position")
	if !ok {
		return noSuchThing(l)
	}
	to := physics.Pose{Position: position, Rotation: s.turn(option("rotation"), now.Rotation)}
	return s.outcome(l, "world.teleport", s.sim.Teleport(e, to))
}

func (s *script) push(l *lua.LState, e ecs.Entity) int {
	return s.outcome(l, "world.push", s.sim.Push(e, s.vec3(l.Get(2), "the push")))
}

func (s *script) setParent(l *lua.LState, e ecs.Entity) int {
	var parent ecs.Entity
	if handle := l.Get(2); handle != lua.LNil {
		if parent = s.thing(handle); parent.IsZero() {
			return noSuchThing(l)
		}
	}
	return s.outcome(l, "world.set_parent", s.sim.SetParent(e, parent))
}

func (s *script) reshape(l *lua.LState) int {
	s.box.Spend(commitPrice)
	brush := compile(s, "world.reshape", s.fields(l, 1, "world.reshape"), assets.CompileBrush)
	return s.outcome(l, "world.reshape", s.room.Reshape(brush))
}
