package game

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// Action is what a press of the interact button does.
type Action = sim.Action

// The actions. Later releases may add more.
const (
	ActionNone    = sim.ActionNone
	ActionTake    = sim.ActionTake    // Pick the target up.
	ActionDrive   = sim.ActionDrive   // Take the target's first seat.
	ActionRide    = sim.ActionRide    // Take another of its seats.
	ActionBlocked = sim.ActionBlocked // Nothing: the way to the target's free seat is blocked.
	ActionStand   = sim.ActionStand   // Leave the seat.
	ActionEnter   = sim.ActionEnter   // Go through the doorway on foot.
	ActionTravel  = sim.ActionTravel  // Go through it with the vehicle and all aboard.
	ActionRight   = sim.ActionRight   // Set the overturned target back on its wheels.
	ActionOpen    = sim.ActionOpen    // Open the target, a door.
	ActionClose   = sim.ActionClose   // Shut it.
	ActionUse     = sim.ActionUse     // Use the target.
	ActionLand    = sim.ActionLand    // Leave god mode.
)

// AnySeat stands for a vehicle's first free seat.
const AnySeat = sim.AnySeat

// Ray is a line, or with a radius the path of a ball. It meets objects, the terrain and
// travelers, and passes through sensors, items and projectiles.
type Ray struct {
	From, Direction physics.Vec3
	Length, Radius  float32
	// Ignore may be zero. The ray passes through it, the vehicle that it sits in, and the children of either.
	Ignore ecs.Entity
}

// Hit is where a ray first meets something.
type Hit struct {
	Thing         ecs.Entity // Zero for a miss.
	Point, Normal physics.Vec3
	Distance      float32
}

// Volume is a box of some full sizes, or else a ball, about a pose.
type Volume struct {
	Pose   physics.Pose
	Box    physics.Vec3
	Radius float32
}

// Bounds is a box along the world's axes.
type Bounds struct{ Min, Max physics.Vec3 }

// Projectile is a ball that flies until it hits something or its time is up. It pushes nothing, and is never saved.
type Projectile struct {
	From, Velocity physics.Vec3
	Radius         float32
	Gravity        float32 // The share of the world's that it feels.
	Seconds        float32 // How long it flies at most; zero means 3.
	// By, which may be zero, launched it. It passes through them, as a [Ray] does through what that ignores.
	By    ecs.Entity
	Label string
	Look  level.Look
}
