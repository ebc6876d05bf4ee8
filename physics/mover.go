package physics

import (
	"cmp"
	"math"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/mover"
)

// MoverSettings describe a walking character: an upright capsule that goes where it is told as far as bodies let it.
// Movers do not collide with each other, and queries and wheels do not see them.
//
// On a support a mover has its wished velocity at once, and is carried and turned. In the air it can add 5 m/s² towards
// its wish. It pushes dynamic bodies with 8 N for each of its kilograms, and weighs on its support by up to 20 times
// that body's mass. In water deeper than 70% of its height it swims, at 60% of its speed, and climbs any bank or raft
// that it moves against and that is at most 0.8 m above the water.
//
// A mover that is left no room goes at once to the nearest free spot within 24 radii that it can slide to, and up or
// down by at most 60% of its height. With none it is Crushed. Move it then, as nothing stops a kinematic body from
// passing over it.
type MoverSettings struct {
	Position   Vec3      // of the feet: the capsule's lowest point
	Radius     float32   // m
	Height     float32   // m, including both caps
	Mass       float32   // kg; what it weighs on a dynamic support, and how hard it pushes
	StepHeight float32   // m; the highest step that it climbs, and the drop that it follows without falling
	MaxSlope   float32   // rad; the steepest ground that it stands on
	Collision  Collision // its layers, and those that it ignores; it cannot be a sensor
	Tag        uint64    // the caller's own
}

// MoverInput is what a mover wants to do.
type MoverInput struct {
	Velocity Vec3    // m/s relative to its support; Y is ignored
	Jump     float32 // the take-off speed in m/s, or 0; it counts for one Step, and only on a support
}

// MoverState is all that a mover remembers.
type MoverState struct {
	Position Vec3    // of the feet
	Velocity Vec3    // in the world; on a support, it leaves out climbing and being pushed aside
	Support  BodyID  // null in the air
	Foothold Vec3    // from the feet to where it touches its support
	Turn     float32 // the yaw by which its support turned in the last Step
	Swimming bool    // afloat in water too deep to stand in, or climbing out of it
	Crushed  bool    // the last Step found no room for it and no way out, so it is inside a solid
}

type taggedMover struct {
	mover.Mover
	tag uint64
}

// AddMover adds a mover. If its feet are on the ground, it walks from the next Step.
func (w *World) AddMover(settings MoverSettings) MoverID {
	requireWithin("MoverSettings.Position", settings.Position, maxDistance)
	requireRange("MoverSettings.Radius", settings.Radius, 0.01, 100)
	requireRange("MoverSettings.Height", settings.Height, settings.Radius+settings.Radius, 1000)
	requireRange("MoverSettings.Mass", settings.Mass, minMass, maxMass)
	requireRange("MoverSettings.StepHeight", settings.StepHeight, 0, settings.Height)
	requireRange("MoverSettings.MaxSlope", settings.MaxSlope, 0, maxSlope)
	if settings.Collision.Sensor {
		misuse("a mover cannot be a sensor")
	}
	m := mover.Mover{Radius: settings.Radius, Height: settings.Height, Mass: settings.Mass, StepHeight: settings.StepHeight}
	m.Position, m.Layers, m.Ignores = settings.Position, cmp.Or(settings.Collision.Layers, 1), settings.Collision.Ignores
	m.SetMaxSlope(settings.MaxSlope)
	id := MoverID{w.movers.add(taggedMover{m, settings.Tag})}
	w.reserveActors()
	return id
}

// RemoveMover removes a mover.
func (w *World) RemoveMover(id MoverID) {
	mover.Disturb(w.scene, w.movers.get(id.handle).Support)
	w.movers.remove(id.handle)
}

// MoverTag returns the tag that a mover was added with.
func (w *World) MoverTag(id MoverID) uint64 { return w.movers.get(id.handle).tag }

// Walk sets a mover's input. The velocity holds until it is set again.
func (w *World) Walk(id MoverID, input MoverInput) {
	requireWithin("MoverInput.Velocity", input.Velocity, maxRate)
	requireRange("MoverInput.Jump", input.Jump, 0, MaxSpeed)
	m := w.movers.get(id.handle)
	m.Wish, m.Jump = geom.Limited(geom.Flat(input.Velocity), MaxSpeed), input.Jump
}

// Mover returns a mover's state.
func (w *World) Mover(id MoverID) MoverState {
	m := w.movers.get(id.handle)
	return MoverState{m.Position, m.Velocity, w.bodyID(m.Support), m.Foothold, m.Turn, m.Swimming, m.Crushed}
}

// SetMover puts a mover in a state at once. One that came from [World.Mover] is restored to the bit. To place a mover,
// give just a Position; to throw it, a Velocity too.
func (w *World) SetMover(id MoverID, state MoverState) {
	requireWithin("MoverState.Position", state.Position, maxDistance)
	requireWithin("MoverState.Velocity", state.Velocity, maxRate)
	requireWithin("MoverState.Foothold", state.Foothold, maxSize)
	requireRange("MoverState.Turn", state.Turn, -math.Pi, math.Pi)
	checked := mover.State{Position: state.Position, Velocity: state.Velocity, Foothold: state.Foothold, Turn: state.Turn}
	checked.Swimming, checked.Crushed = state.Swimming, state.Crushed
	if !state.Support.IsNull() {
		checked.Support = w.index(state.Support)
	}
	m := w.movers.get(id.handle)
	if m.Support != checked.Support {
		mover.Disturb(w.scene, m.Support)
	}
	m.State = checked
}
