package physics

import "github.com/wayfare/wayfare/physics/internal/rigid"

// Kind says what moves a body.
type Kind uint8

const (
	// Static bodies stay where they are put.
	Static Kind = iota
	// Kinematic bodies move as they are told, and nothing pushes them.
	Kinematic
	// Dynamic bodies have mass, and are moved by gravity and by what they touch.
	Dynamic
)

// BodySettings describe a new body.
type BodySettings struct {
	Kind        Kind
	Shape       Shape
	Pose        Pose
	Velocity    Vec3    // m/s; zero for a static body
	Spin        Vec3    // rad/s about the world's axes; zero for a static body
	Mass        float32 // kg, spread evenly; only a dynamic body uses it
	Friction    float32 // 0 is frictionless; two surfaces combine by their geometric mean
	Restitution float32 // the share, from 0 to 1, of an impact's speed that it bounces with; the greater of two counts
	Sleepless   bool    // it never sleeps, and so neither does what touches it
	Collision   Collision
	Tag         uint64 // the caller's own

	// RollingResistance, from 0 to 1, is the steepest slope, as rise over run, on which a round body does not start to
	// roll. On the level a ball slows by 5/7 of it times gravity. Only a dynamic body uses it.
	RollingResistance float32
}

// BodyState is all that changes about a body as it moves.
type BodyState struct {
	Pose     Pose
	Velocity Vec3 // of its centre, m/s
	Spin     Vec3 // rad/s about the world's axes
	Asleep   bool // it has come to rest, and costs nothing until it is disturbed; never so for a static body
}

type bodyExtras struct {
	tag     uint64
	vehicle VehicleID
}

// AddBody adds a body. Queries see it at once.
func (w *World) AddBody(settings BodySettings) BodyID {
	if settings.Kind > Dynamic {
		misuse("BodySettings.Kind must be Static, Kinematic or Dynamic")
	}
	requireRange("BodySettings.Friction", settings.Friction, 0, maxFriction)
	requireRange("BodySettings.Restitution", settings.Restitution, 0, 1)
	traits := rigid.Traits{
		Kind: 1 << settings.Kind, Collider: settings.collider(), Friction: settings.Friction,
		Restitution: settings.Restitution, Sleepless: settings.Sleepless,
	}
	if settings.Kind == Dynamic {
		requireRange("BodySettings.Mass", settings.Mass, minMass, maxMass)
		requireComponents("a dynamic body's size", settings.Shape.half.Scale(2), 0, MaxDynamicSize)
		requireRange("BodySettings.RollingResistance", settings.RollingResistance, 0, 1)
		traits.Mass, traits.RollingResistance = settings.Mass, settings.RollingResistance
	}
	state := checkedState(&traits, BodyState{Pose: settings.Pose, Velocity: settings.Velocity, Spin: settings.Spin})
	h := w.bodies.add(bodyExtras{tag: settings.Tag})
	w.scene.Add(h.index, traits, settings.Shape.half, state)
	w.reserveActors()
	return BodyID{h}
}

func checkedState(traits *rigid.Traits, state BodyState) rigid.State {
	state.Pose = checkedPose(state.Pose)
	requireWithin("a body's Velocity", state.Velocity, maxRate)
	requireWithin("a body's Spin", state.Spin, maxRate)
	if traits.Kind == rigid.Static && (state.Velocity != Vec3{} || state.Spin != Vec3{}) {
		misuse("a static body cannot have a Velocity or a Spin")
	}
	if traits.Field != nil && state.Pose != (Pose{Rotation: IdentityQuat()}) {
		misuse("a terrain body cannot be moved or turned")
	}
	return rigid.State(state)
}

// RemoveBody removes a body, its joints and the vehicle that it is the chassis of. Movers that stood on it fall.
func (w *World) RemoveBody(id BodyID) {
	if vehicle := w.bodies.get(id.handle).vehicle; !vehicle.IsNull() {
		w.RemoveVehicle(vehicle)
	}
	for m := range w.movers.all {
		if m.Support == id.handle.index {
			m.Support, m.Foothold = 0, Vec3{}
		}
	}
	for body := id.handle.index; w.scene.FirstJoint(body) != 0; {
		w.RemoveJoint(JointID{w.joints.handleAt(w.scene.FirstJoint(body))})
	}
	w.scene.Remove(id.handle.index)
	w.bodies.remove(id.handle)
}

// HasBody reports whether id names a body that has not been removed.
func (w *World) HasBody(id BodyID) bool { return w.bodies.has(id.handle) }

func (w *World) index(id BodyID) int32 {
	w.bodies.get(id.handle)
	return id.handle.index
}

func (w *World) indexOfKind(id BodyID, kind rigid.Kind, otherwise string) int32 {
	body := w.index(id)
	if w.scene.Traits[body].Kind != kind {
		misuse(otherwise)
	}
	return body
}

func (w *World) bodyID(body int32) BodyID { return BodyID{w.bodies.handleAt(body)} }

// Body returns a body's state.
func (w *World) Body(id BodyID) BodyState {
	body := w.index(id)
	return BodyState{w.scene.Pose(body), w.scene.Bodies[body].Velocity, w.scene.Bodies[body].Spin, w.scene.Asleep(body)}
}

// SetBody puts a body in a state at once, without carrying what stands on it. A state that came from [World.Body] is
// restored to the bit.
//
// The body wakes, and so does what rested on it, unless the state is Asleep and without velocity. A body that is asleep
// already also wakes if its pose changes, so a state can be read, edited and set without regard to Asleep.
func (w *World) SetBody(id BodyID, state BodyState) {
	body := w.index(id)
	w.scene.SetState(body, checkedState(&w.scene.Traits[body], state))
}

// Tag returns the tag that a body was added with.
func (w *World) Tag(id BodyID) uint64 { return w.bodies.get(id.handle).tag }

// Mass returns a dynamic body's mass, and 0 for any other.
func (w *World) Mass(id BodyID) float32 { return w.scene.Traits[w.index(id)].Mass }

// SetMass changes a dynamic body's mass, and its inertia in proportion. Its velocity stays.
func (w *World) SetMass(id BodyID, mass float32) {
	requireRange("a body's mass", mass, minMass, maxMass)
	w.scene.SetMass(w.indexOfKind(id, rigid.Dynamic, "SetMass needs a dynamic body"), mass)
}

// PointVelocity returns the velocity of the part of a body that is at a point of the world.
func (w *World) PointVelocity(id BodyID, point Vec3) Vec3 {
	return w.scene.PointVelocity(w.index(id), point)
}

// ApplyImpulse strikes a dynamic body at a point of the world, with an impulse in N·s. Its velocity changes at once.
func (w *World) ApplyImpulse(id BodyID, impulse, point Vec3) {
	requireWithin("an impulse", impulse, maxForce)
	requireWithin("an impulse's point", point, maxDistance)
	w.scene.ApplyImpulse(w.indexOfKind(id, rigid.Dynamic, "ApplyImpulse needs a dynamic body"), impulse, point)
}

// MoveKinematic has a kinematic body reach a pose, exactly, in the next Step, pushing and carrying what it touches. It
// keeps the velocity and spin that this took until it is moved or set again.
func (w *World) MoveKinematic(id BodyID, target Pose) {
	w.scene.MoveTo(w.indexOfKind(id, rigid.Kinematic, "MoveKinematic needs a kinematic body"), checkedPose(target))
}
