package game

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// Find returns the object that the world has under an id, or the thing with a key. It is zero if that is not here.
func (r *Room) Find(name string) ecs.Entity { return r.state.Find(name) }

// ObjectID returns the id of the object or template that a thing was made from, in whichever room.
// It is "" for a traveler, and for a thing that is not here.
func (r *Room) ObjectID(thing ecs.Entity) string {
	if o := r.state.Objects.Get(thing); o != nil {
		return o.Definition.ID
	}
	return ""
}

// Pose returns a thing's centre and rotation, or a traveler's feet and heading. It reports false if the thing is not here.
func (r *Room) Pose(thing ecs.Entity) (physics.Pose, bool) { return r.state.PoseOf(thing) }

// Position is [Room.Pose] for just the position, which is zero if the thing is not here.
func (r *Room) Position(thing ecs.Entity) physics.Vec3 {
	pose, _ := r.state.PoseOf(thing)
	return pose.Position
}

// Velocity returns a thing's velocity, in m/s.
func (r *Room) Velocity(thing ecs.Entity) physics.Vec3 { return r.state.VelocityOf(thing) }

// SeatOf returns the vehicle that a traveler sits in, which is zero on foot, and their seat.
func (r *Room) SeatOf(traveler ecs.Entity) (vehicle ecs.Entity, seat int) {
	if s := r.state.Seats.Get(traveler); s != nil {
		return s.Vehicle, int(s.Seat)
	}
	return ecs.Entity{}, 0
}

// Parent returns what a thing is attached to, or the zero Entity.
func (r *Room) Parent(thing ecs.Entity) ecs.Entity { return r.state.ParentOf(thing) }

// Children returns what is attached directly to a thing.
func (r *Room) Children(thing ecs.Entity) []ecs.Entity {
	return slices.Collect(r.state.Children(thing))
}

// Inside returns the travelers, vehicles and loose bodies that the last step left in a sensor.
func (r *Room) Inside(sensor ecs.Entity) []ecs.Entity { return slices.Collect(r.state.Inside(sensor)) }

// Bounds returns the least box along the world's axes that holds a thing's real shape, and if asked all its children.
func (r *Room) Bounds(thing ecs.Entity, withChildren bool) (Bounds, error) {
	bounds, err := r.state.Bounds(thing, withChildren)
	return Bounds(bounds), err
}

// Overlap returns the objects, travelers and loose items that are in a box or a ball.
func (r *Room) Overlap(v Volume) ([]ecs.Entity, error) { return r.state.Overlap(sim.Volume(v), nil) }

// LineOfSight returns the ray from a traveler's eyes along their gaze, which passes through them and their vehicle.
func (r *Room) LineOfSight(traveler ecs.Entity, length float32) Ray {
	return Ray(r.state.LineOfSight(traveler, length))
}

// Ray returns the first thing that a ray meets. For a miss the hit's Thing is zero.
func (r *Room) Ray(ray Ray) (Hit, error) {
	hit, err := r.state.Ray(sim.Ray(ray))
	return Hit(hit), err
}

// KeepHistory has this run of the room remember where things were, for [Room.RayAsSeenBy]. Call it in OnStart.
func (r *Room) KeepHistory() { r.state.KeepHistory() }

// RayAsSeenBy is [Room.Ray] with everything where a player's screen had it when
// they gave the input of the last step, up to 250 ms ago.
func (r *Room) RayAsSeenBy(traveler ecs.Entity, ray Ray) (Hit, error) {
	hit, err := r.room.RayAsSeenBy(traveler, sim.Ray(ray))
	return Hit(hit), err
}
