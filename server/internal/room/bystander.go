package room

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// Bystander is embedded by a [Game] for the methods that it has no use for. It allows everything.
type Bystander struct{}

// Start implements [Game].
func (Bystander) Start(bool, []byte) {}

// AppendMemory implements [Game].
func (Bystander) AppendMemory(b []byte) []byte { return b }

// Tick implements [Game].
func (Bystander) Tick() {}

// MayEnter implements [Game].
func (Bystander) MayEnter(Visit) error { return nil }

// MayLeave implements [Game].
func (Bystander) MayLeave(Visit) error { return nil }

// Join implements [Game].
func (Bystander) Join(Visit) {}

// Leave implements [Game].
func (Bystander) Leave(Visit) {}

// Connect implements [Game].
func (Bystander) Connect(ecs.Entity) {}

// Interact implements [Game].
func (Bystander) Interact(ecs.Entity, sim.Prompt) error { return nil }

// MaySit implements [Game].
func (Bystander) MaySit(_, _ ecs.Entity) error { return nil }

// Message implements [Game].
func (Bystander) Message(ecs.Entity, string, []byte) {}

// Press implements [Game].
func (Bystander) Press(ecs.Entity, string) {}

// Cast implements [Game].
func (Bystander) Cast(ecs.Entity, string, physics.Vec3) error { return nil }
