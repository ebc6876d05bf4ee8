package script

import (
	"cmp"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

var kinds = map[sim.Kind]lua.LString{
	sim.KindScenery: "scenery", sim.KindTraveler: "player", sim.KindVehicle: "vehicle", sim.KindItem: "item",
	sim.KindCargo: "body", sim.KindProp: "prop", sim.KindProjectile: "projectile",
}

func (s *script) worldFunctions() functions {
	verb := func(m method) lua.LGFunction { return s.changes(s.onThing(m)) }
	return functions{
		"exists":   func(l *lua.LState) int { return give(l, lua.LBool(!s.find(l.Get(1)).IsZero())) },
		"kind":     s.onThing(s.kind),
		"id":       s.onThing(s.id),
		"name":     s.onThing(s.name),
		"position": s.onThing(s.position),
		"rotation": s.onThing(s.rotation),
		"velocity": s.onThing(func(l *lua.LState, e ecs.Entity) int { return give(l, s.newVector(s.sim.VelocityOf(e))) }),
		"parent":   s.onThing(func(l *lua.LState, e ecs.Entity) int { return give(l, s.handle(s.sim.ParentOf(e))) }),
		"children": s.onThing(func(l *lua.LState, e ecs.Entity) int { return give(l, s.handles(s.sim.Children(e))) }),
		"inside":   s.onThing(func(l *lua.LState, e ecs.Entity) int { return give(l, s.handles(s.sim.Inside(e))) }),

		"bounds":  s.onThing(s.bounds),
		"ray":     s.ray,
		"overlap": s.overlap,
		"ground":  s.ground,

		"spawn":      s.changes(s.spawn),
		"destroy":    verb(s.destroy),
		"move":       verb(s.move),
		"teleport":   verb(s.teleport),
		"respawn":    verb(func(l *lua.LState, e ecs.Entity) int { return s.outcome(l, "world.respawn", s.sim.Respawn(e)) }),
		"push":       verb(s.push),
		"set_parent": verb(s.setParent),
		"reshape":    s.changes(s.reshape),
	}
}

func (s *script) kind(l *lua.LState, e ecs.Entity) int {
	return give(l, kinds[s.sim.Identities.Get(e).Kind])
}

func (s *script) id(l *lua.LState, e ecs.Entity) int {
	if o := s.sim.Objects.Get(e); o != nil {
		return give(l, lua.LString(o.Definition.ID))
	}
	return give(l, lua.LNil)
}

func (s *script) name(l *lua.LState, e ecs.Entity) int {
	if traveler := s.sim.Travelers.Get(e); traveler != nil {
		return give(l, lua.LString(traveler.Name))
	}
	if o := s.sim.Objects.Get(e); o != nil {
		return give(l, lua.LString(cmp.Or(o.Definition.Label, o.Definition.ID)))
	}
	return give(l, lua.LNil)
}

func (s *script) position(l *lua.LState, e ecs.Entity) int {
	if pose, ok := s.sim.PoseOf(e); ok {
		return give(l, s.newVector(pose.Position))
	}
	return give(l, lua.LNil)
}

func (s *script) rotation(l *lua.LState, e ecs.Entity) int {
	if pose, ok := s.sim.PoseOf(e); ok {
		return give(l, s.newVector(anglesOf(pose.Rotation)))
	}
	return give(l, lua.LNil)
}

// anglesOf is the reverse of [physics.QuatFromEuler]. Straight up or down, yaw and roll are one turn, which goes to yaw.
func anglesOf(q physics.Quat) physics.Vec3 {
	angle := func(sin, cos float32) float32 { return float32(math.Atan2(float64(sin), float64(cos))) }
	right, up, back := q.Rotate(physics.Vec3{X: 1}), q.Rotate(physics.Vec3{Y: 1}), q.Rotate(physics.Vec3{Z: 1})
	level := float32(math.Hypot(float64(back.X), float64(back.Z)))
	if level < 1e-3 {
		return physics.Vec3{X: angle(-back.Y, level), Y: angle(-right.Z, right.X)}
	}
	return physics.Vec3{X: angle(-back.Y, level), Y: angle(back.X, back.Z), Z: angle(right.Y, up.Y)}
}
