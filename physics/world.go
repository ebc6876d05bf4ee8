package physics

import (
	"github.com/wayfare/wayfare/physics/internal/mover"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
	"github.com/wayfare/wayfare/physics/internal/vehicle"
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

// World holds bodies, vehicles and movers, and steps them through time.
type World struct {
	scene    *rigid.Scene
	walker   mover.Walker
	bodies   slots[bodyExtras]
	vehicles slots[vehicle.Vehicle]
	movers   slots[taggedMover]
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
	return &World{
		scene: scene, walker: mover.Walker{Scene: scene},
		bodies: newSlots[bodyExtras]("body"), vehicles: newSlots[vehicle.Vehicle]("vehicle"), movers: newSlots[taggedMover]("mover"),
	}
}

// Step simulates one tick. Kinematic bodies, wheels and contacts are solved together, and then the movers move.
func (w *World) Step() {
	for v := range w.vehicles.all {
		v.Prepare(w.scene)
	}
	for m := range w.movers.all {
		m.Lean(w.scene)
	}
	w.scene.Step()
	for m := range w.movers.all {
		w.walker.Move(&m.Mover)
	}
}
