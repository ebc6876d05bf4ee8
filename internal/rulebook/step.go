package rulebook

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// Pace multiplies a walker's or a vehicle's limits, for one tick.
type Pace struct{ Speed, Acceleration, Jump float32 }

// Engine is the simulation, as a predicted system reaches it. The methods of rules.Step describe these.
type Engine interface {
	Store() *Store
	Tick() uint64
	Players() []ecs.Entity
	Object(id string) ecs.Entity
	Seat(traveler ecs.Entity) (vehicle ecs.Entity, seat int)
	Movement(traveler ecs.Entity) (forward, right float32)
	Grounded(traveler ecs.Entity) bool
	Motion(e ecs.Entity) (pose physics.Pose, velocity physics.Vec3)
	Ray(from, along physics.Vec3, ignore ecs.Entity) (thing ecs.Entity, point, normal physics.Vec3)
	Push(e ecs.Entity, change physics.Vec3)
	Scale(e ecs.Entity, by Pace)
}

// Step is what a predicted system is given.
type Step struct{ engine Engine }

// NewStep returns the Step of a simulation.
func NewStep(engine Engine) *Step { return &Step{engine} }

// Engine returns the simulation.
func (s *Step) Engine() Engine { return s.engine }
