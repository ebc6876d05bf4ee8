package rules

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/physics"
)

// TickSeconds is how long a [Step] lasts.
const TickSeconds = 1.0 / physics.TickRate

// Step is one tick, as a predicted system sees it. Its methods take any handle: one of
// a thing that has gone, or is of the wrong kind, gives zero and changes nothing.
type Step rulebook.Step

func (s *Step) engine() rulebook.Engine { return (*rulebook.Step)(s).Engine() }

// Components makes a Step a [World].
func (s *Step) Components() *Components { return (*Components)(s.engine().Store()) }

// Tick returns the number of this tick. Each room counts its own, so a component
// that crosses should hold the ticks that are left, and not one to wait for.
func (s *Step) Tick() uint64 { return s.engine().Tick() }

// Players returns the travelers. The slice is valid for this step.
func (s *Step) Players() []ecs.Entity { return s.engine().Players() }

// Object returns the thing that has an id in this room's world file.
func (s *Step) Object(id string) ecs.Entity { return s.engine().Object(id) }

// Seat returns the vehicle that a player sits in, and which seat: 0 drives.
func (s *Step) Seat(player ecs.Entity) (vehicle ecs.Entity, seat int) { return s.engine().Seat(player) }

// Driving returns the vehicle that a player drives, or the zero Entity.
func (s *Step) Driving(player ecs.Entity) ecs.Entity {
	if vehicle, seat := s.Seat(player); seat == 0 {
		return vehicle
	}
	return ecs.Entity{}
}

// Movement returns a player's built-in axes, from -1 to 1. For a driver they are throttle and steering.
func (s *Step) Movement(player ecs.Entity) (forward, right float32) {
	return s.engine().Movement(player)
}

// Grounded reports whether a player stands on something.
func (s *Step) Grounded(player ecs.Entity) bool { return s.engine().Grounded(player) }

// Pose returns a thing's centre and rotation, or a player's feet and heading. Forward is -Z.
func (s *Step) Pose(thing ecs.Entity) physics.Pose {
	pose, _ := s.engine().Motion(thing)
	return pose
}

// Velocity returns a thing's velocity, in m/s.
func (s *Step) Velocity(thing ecs.Entity) physics.Vec3 {
	_, velocity := s.engine().Motion(thing)
	return velocity
}

// Hit is where a ray met something.
type Hit struct {
	Thing         ecs.Entity
	Point, Normal physics.Vec3
}

// Ray returns the first solid on the way from a point along a vector, passing through players and ignore.
func (s *Step) Ray(from, along physics.Vec3, ignore ecs.Entity) (hit Hit, ok bool) {
	hit.Thing, hit.Point, hit.Normal = s.engine().Ray(from, along, ignore)
	return hit, !hit.Thing.IsZero()
}

// Push adds to the velocity of a loose thing or a player on foot, in m/s. One above the thing's limit does nothing.
func (s *Step) Push(thing ecs.Entity, change physics.Vec3) { s.engine().Push(thing, change) }

// ScaleSpeed multiplies the top speed of a vehicle or a player on foot, on this tick only.
// Factors multiply one another, and their product is kept between 0 and 10.
func (s *Step) ScaleSpeed(thing ecs.Entity, factor float32) {
	s.engine().Scale(thing, rulebook.Pace{Speed: factor, Acceleration: 1, Jump: 1})
}

// ScaleAcceleration is [Step.ScaleSpeed] for how fast a vehicle gains speed.
func (s *Step) ScaleAcceleration(vehicle ecs.Entity, factor float32) {
	s.engine().Scale(vehicle, rulebook.Pace{Speed: 1, Acceleration: factor, Jump: 1})
}

// ScaleJump is [Step.ScaleSpeed] for the speed with which a player jumps.
func (s *Step) ScaleJump(player ecs.Entity, factor float32) {
	s.engine().Scale(player, rulebook.Pace{Speed: 1, Acceleration: 1, Jump: factor})
}
