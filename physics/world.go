package physics

import (
	"iter"

	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

const (
	// TickRate is the number of ticks in a second.
	TickRate = tuning.TickRate
	// TickSeconds is the time that one [World.Step] simulates.
	TickSeconds = tuning.Tick
	// StandardGravity is the downward acceleration of a world with default settings, in m/s².
	StandardGravity = 9.81
)

// Settings describe a world. The zero value gives the defaults.
type Settings struct {
	// Gravity is the downward acceleration in m/s². Zero means [StandardGravity].
	Gravity float32
	// Weightless turns gravity off.
	Weightless bool
}

// World holds bodies, joints, vehicles and movers, and steps them through time.
type World struct {
	scene  *rigid.Scene
	bodies slots[bodyExtras]
	joints slots[struct{}]
	actors
}

// NewWorld returns an empty world.
func NewWorld(settings Settings) *World {
	requireRange("Settings.Gravity", settings.Gravity, 0, maxGravity)
	gravity := Vec3{Y: -settings.Gravity}
	if settings.Weightless {
		gravity = Vec3{}
	} else if settings.Gravity == 0 {
		gravity.Y = -StandardGravity
	}
	scene := rigid.NewScene(gravity)
	return &World{scene: scene, bodies: newSlots[bodyExtras]("body"), joints: newSlots[struct{}]("joint"), actors: newActors(scene)}
}

// SetGravity changes the downward acceleration, in m/s². It wakes nothing.
func (w *World) SetGravity(gravity float32) {
	requireRange("the gravity", gravity, 0, maxGravity)
	w.scene.SetGravity(Vec3{Y: -gravity})
}

// Step simulates one tick. Kinematic bodies, wheels, joints and contacts are solved together, and then the movers move.
func (w *World) Step() {
	w.scene.Rouse()
	w.prepareActors()
	w.scene.Step()
	w.moveActors()
}

// Awake lists the bodies that the last Step may have moved: those that are awake, and those that it put to sleep. The
// loop may remove the body that it has just been given, but must not change the world in any other way.
func (w *World) Awake() iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		w.scene.Stirred(func(body int32) bool { return yield(w.bodyID(body)) })
	}
}
