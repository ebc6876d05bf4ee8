package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// Kind says what an entity is. The values are stored.
type Kind uint8

// The kinds of entity.
const (
	KindScenery  Kind = iota // Static or on a path: part of the level, and never saved.
	KindTraveler             // A player's body.
	KindVehicle
	KindItem
	KindCargo      // Any other dynamic object.
	KindProp       // An object without mass that a game can move or destroy: spawned, kinematic, a sensor or a child.
	KindProjectile // Never saved.
	KindGrave      // All that is saved of an authored thing that was destroyed. No client sees one.
)

// Identity is on every entity.
type Identity struct {
	// Key names the entity for good, in every room.
	Key string `field:"key"`
	// Home is the room that authored it, or its [FleetOf], and empty for a traveler.
	Home string `field:"home"`
	Kind Kind   `field:"kind"`
	// Serial is how clients know it while it stays in this room. Serials only
	// rise. Static scenery has none, as clients find it in the level.
	Serial uint32
	// Version is that of its row in the journal, or 0 if it has none.
	Version int64

	fixture uint32 // Scenery's number, from firstFixture.
	changed bool   // It is on the list of changes.
	hold    hold
}

// hold says whether a commit in flight will change a thing. As a component, it would move
// everything that arrives between tables twice more.
type hold uint8

const (
	notHeld hold = iota
	heldAsResident
	heldAsGuest
)

// Object is the authored definition of anything but a traveler. A thing takes
// it along when it travels.
type Object struct {
	Encoded    string `field:"definition"`
	Definition *level.Object
	shape      physics.Shape
	fixture    uint32 // Set for a level's scenery.
}

func (o *Object) complete() (err error) {
	if o.Definition, err = level.DecodeObject([]byte(o.Encoded)); err != nil {
		return err
	}
	if err := checkDefinition(o.Definition); err != nil {
		return err
	}
	if err := o.buildShape(); err != nil {
		return err
	}
	if o.Definition.Item == nil && o.Definition.Mass > 0 {
		size := o.shape.Size()
		return checkRange("size", max(size.X, size.Y, size.Z), 0, physics.MaxDynamicSize)
	}
	return nil
}

func (o *Object) buildShape() (err error) {
	if o.Definition.Item == nil {
		o.shape, err = o.Definition.Shape()
	}
	return err
}

// Traveler marks a player's body.
type Traveler struct {
	Name string `field:"name"`
}

// Motion is where a thing is after the last step: its centre, or a traveler's
// feet. Physics owns the pose, and this is its published copy.
type Motion struct {
	Position physics.Vec3 `field:"position" steps:"1024" rate:"velocity"`
	Rotation physics.Quat `field:"rotation" steps:"4096"` // Travelers stay upright: see Gaze.
	Velocity physics.Vec3 `field:"velocity" steps:"64"`
	Spin     physics.Vec3 `field:"spin" steps:"32"`
	Asleep   bool         `field:"asleep"` // A body at rest, which costs nothing until it is disturbed.
}

// Pose returns the position and rotation.
func (m *Motion) Pose() physics.Pose { return physics.Pose{Position: m.Position, Rotation: m.Rotation} }

// Gaze is the direction in which a traveler looks, in the world.
type Gaze struct {
	Yaw   float32 `field:"yaw" steps:"512"`
	Pitch float32 `field:"pitch" steps:"40"`
}

// Stance is what carries a traveler.
type Stance struct {
	// Support is zero in the air and, for clients, on static scenery.
	Support  ecs.Entity `field:"support"`
	Grounded bool       `field:"grounded"`
	Swimming bool       `field:"swimming"`
	Flying   bool       `field:"flying"` // In god mode.
	// Down is for how many more ticks a traveler who was thrown from a seat cannot act.
	Down uint8 `field:"down"`
}

// foothold leads from a traveler's feet to where they touch their support.
type foothold struct {
	Offset physics.Vec3 `field:"offset"`
}

// Carried is on every traveler and piece of cargo. Clients draw them relative to what it names.
type Carried struct {
	// By is the moving thing that they sit, stand or lie on, or have just jumped up from. It may be zero.
	By ecs.Entity `field:"by"`
}

// intent is what a traveler's controls last were, which others expect to go on.
type intent struct {
	Forward   float32 `field:"forward"`
	Right     float32 `field:"right"`
	Handbrake bool    `field:"handbrake"`
}

// Seated is on a traveler who has a seat.
type Seated struct {
	Vehicle ecs.Entity `field:"vehicle"`
	Seat    uint8      `field:"seat"` // From 0, which drives.
}

// Held is on an item that a traveler carries. Such an item has no Motion.
type Held struct {
	By ecs.Entity `field:"by"`
}

// Wheels is what a client needs to draw a vehicle's wheels.
type Wheels struct {
	Steer float32 `field:"steer" steps:"60"`
	// Drop is how far each hub hangs below its mount; see WheelMounts.
	Drop [4]float32 `field:"drop" steps:"150"`
	// Speed is how fast they roll forward over their ground, unless they are the
	// rear pair and Locked.
	Speed  float32 `field:"speed" steps:"16"`
	Locked bool    `field:"locked"`
}

// brake is on every vehicle.
type brake struct {
	// Parked is set from when a vehicle comes to rest until it is next given throttle.
	Parked bool `field:"parked"`
}

// Prompt is what the interact button would do for a traveler.
type Prompt struct {
	Action Action `field:"action"`
	// Target is the item, vehicle, door or usable object. For clients, static scenery is zero.
	Target ecs.Entity `field:"target"`
	// Doorway is an index into the level's doorways.
	Doorway uint32 `field:"doorway"`
	// Object is the index of a door or of usable scenery in the level's objects.
	Object uint32 `field:"object"`
}

// The components below are rebuilt from those above, and never leave the room.
type (
	body struct {
		id   physics.BodyID
		role role
	}

	vehicle struct {
		id     physics.VehicleID
		riders [level.MaxSeats]ecs.Entity
	}

	// walker is a traveler on foot.
	walker struct{ id physics.MoverID }

	// path is scenery that moves: a platform or a door.
	path struct{ object *level.Object }

	item struct{ slot string }

	// joint holds a body to another, or to the world if that is zero.
	joint struct{ to ecs.Entity }

	// trail is where a thing that can cross a doorway was before the last step.
	trail struct {
		from physics.Vec3
		// passed is the doorway whose plane it last went through, and at its pose just after.
		passed *level.Doorway
		at     physics.Pose
		// jolt is the speed that a rider's vehicle lost in the last step.
		jolt float32
	}
)
