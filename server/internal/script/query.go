package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const defaultRayLength = 100

func (s *script) bounds(l *lua.LState, e ecs.Entity) int {
	s.box.Spend(queryPrice)
	option := s.options(l, 2, "world.bounds", "children")
	bounds, err := s.sim.Bounds(e, lua.LVAsBool(option("children")))
	if err != nil {
		return s.outcome(l, "world.bounds", err)
	}
	return give(l, s.newVector(bounds.Min), s.newVector(bounds.Max))
}

func (s *script) ray(l *lua.LState) int {
	s.box.Spend(queryPrice)
	option := s.options(l, 3, "world.ray", "ignore", "length", "radius")
	ray := sim.Ray{
		From: s.vec3(l.Get(1), "the start"), Direction: s.vec3(l.Get(2), "the direction"),
		Length: s.size(option("length"), "the length", defaultRayLength), Radius: s.size(option("radius"), "the radius", 0),
	}
	if ignore := option("ignore"); ignore != lua.LNil {
		ray.Ignore = s.thing(ignore)
	}
	hit, err := s.sim.Ray(ray)
	if err != nil {
		return s.outcome(l, "world.ray", err)
	}
	if hit.Thing.IsZero() {
		return give(l, lua.LNil)
	}
	return give(l, s.handle(hit.Thing), s.newVector(hit.Point), s.newVector(hit.Normal), lua.LNumber(hit.Distance))
}

func (s *script) overlap(l *lua.LState) int {
	s.box.Spend(queryPrice)
	centre, ok := s.place(l.Get(1), "the centre")
	if !ok {
		return noSuchThing(l)
	}
	volume := sim.Volume{Pose: physics.Pose{Position: centre}}
	if size := l.Get(2); size.Type() == lua.LTTable {
		volume.Box = s.vec3(size, "the box")
	} else {
		volume.Radius = float32(s.number(size, "the radius", 0, maxCoordinate))
	}
	var err error
	if s.found, err = s.sim.Overlap(volume, s.found[:0]); err != nil {
		return s.outcome(l, "world.overlap", err)
	}
	return give(l, s.handles(slices.Values(s.found)))
}

func (s *script) ground(l *lua.LState) int {
	s.box.Spend(queryPrice)
	x, z := s.number(l.Get(1), "x", -maxCoordinate, maxCoordinate), s.number(l.Get(2), "z", -maxCoordinate, maxCoordinate)
	if ground := s.sim.Ground(); ground != nil {
		height, _ := ground.Terrain().Height(float32(x), float32(z))
		return give(l, lua.LNumber(height))
	}
	return give(l, lua.LNil)
}
