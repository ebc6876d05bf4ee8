package game

import (
	"maps"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// A verb acts at once, and lasts from the room's next autosave. One that
// returns an error has changed nothing. docs/limits.md has the limits.

// Teleport puts a thing exactly at a pose, at rest, with all that is aboard it, joined to it or attached to it.
// A seated traveler leaves their seat behind. The zero rotation keeps the one that the thing has.
func (r *Room) Teleport(thing ecs.Entity, to physics.Pose) error { return r.state.Teleport(thing, to) }

// Respawn puts a thing on the free spot nearest to its start: where this
// world has it or, for a traveler and anything else, the spawn.
func (r *Room) Respawn(thing ecs.Entity) error { return r.state.Respawn(thing) }

// Push adds to a thing's velocity, in m/s, whatever its mass. A traveler walks
// as they wish again as soon as they land, so throw them a little upwards too.
func (r *Room) Push(thing ecs.Entity, change physics.Vec3) error { return r.state.Push(thing, change) }

// SetVelocity replaces a thing's velocity. A kinematic object keeps it until it is moved or stopped.
func (r *Room) SetVelocity(thing ecs.Entity, velocity physics.Vec3) error {
	return r.state.SetVelocity(thing, velocity)
}

// Move takes a kinematic object, a sensor or a child to a pose at a steady speed, pushing and carrying what it touches.
// In no time it just puts it there, as it can a spawned static object. A child's pose is in its parent's frame.
func (r *Room) Move(thing ecs.Entity, to physics.Pose, seconds float32) error {
	return r.state.Move(thing, to, seconds)
}

// Spawn makes an object, which is written as in a world file and has the same defaults. Its "id" may be
// left out. Its "parent" is a name for [Room.Find], and its "position" is in the world even then.
func (r *Room) Spawn(object Fields) (ecs.Entity, error) {
	fields := Fields{"id": "object"}
	maps.Copy(fields, object)
	parent, named := fields["parent"].(string)
	if named {
		delete(fields, "parent") // A file allows only an id.
	}
	compiled, err := compile("object", fields, func(text []byte) (*level.Object, error) { return assets.CompileObject(r.room.Level(), text) })
	if err != nil {
		return ecs.Entity{}, err
	}
	compiled.Parent = parent
	return r.state.Spawn(compiled)
}

// SpawnTemplate copies one of the world's templates to a pose, with its children and all that is joined to it.
func (r *Room) SpawnTemplate(id string, at physics.Pose) (ecs.Entity, error) {
	return r.state.SpawnTemplate(id, at)
}

// ErrHasRow means that a thing has crossed or been carried, so that only [Change.Destroy] can end it.
var ErrHasRow = sim.ErrHasRow

// Destroy removes a thing and its children for good. It refuses travelers, scenery and
// the terrain. For a thing that only a commit can destroy, the error wraps [ErrHasRow].
func (r *Room) Destroy(thing ecs.Entity) error { return r.state.Destroy(thing) }

// Seat puts a traveler in a vehicle's seat, from wherever they are. Seat 0 drives, and [AnySeat] is the first that is free.
func (r *Room) Seat(traveler, vehicle ecs.Entity, seat int) error {
	return r.state.Seat(traveler, vehicle, seat)
}

// Unseat stands a traveler up, on the deck or beside it.
func (r *Room) Unseat(traveler ecs.Entity) error { return r.state.Unseat(traveler) }

// SetParent attaches an object to a parent where it is now, or with the zero parent lets it go.
func (r *Room) SetParent(child, parent ecs.Entity) error { return r.state.SetParent(child, parent) }

// Launch makes a projectile, with no commit. If it meets something, OnHit is called.
func (r *Room) Launch(p Projectile) (ecs.Entity, error) { return r.state.Launch(sim.Projectile(p)) }

// Reshape edits the terrain with a brush, written as in a world file with its "position". Unlike
// the other verbs it is committed first: it shows a few ticks later, and no crash undoes it then.
func (r *Room) Reshape(brush Fields) error {
	compiled, err := compile("brush", brush, assets.CompileBrush)
	if err != nil {
		return err
	}
	return r.room.Reshape(compiled)
}
