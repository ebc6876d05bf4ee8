package gametest

import (
	"fmt"
	"math"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const (
	// How near counts as there, in metres.
	nearOnFoot, nearDriving = 0.2, 2
	// fullLock is how far off its heading a vehicle is, in radians, when it is steered as hard as it can be.
	fullLock = 0.4
	// turningRadius is a usual cart's, in metres.
	turningRadius = 5
)

// Toward sets the controls for a straight line to a place, on foot or at the wheel, and
// reports whether the player is there, in which case it lets go. Call it before each tick.
func (p *Player) Toward(x, z float32) (there bool) {
	view := p.Sees()
	if view.Self == nil {
		return false
	}
	at, driving := view.Self.Pose, view.Self.Vehicle != 0
	dx, dz := float64(x-at.Position.X), float64(z-at.Position.Z)
	bearing, distance := float32(math.Atan2(-dx, -dz)), math.Hypot(dx, dz)
	switch off := physics.WrapAngle(at.Rotation.Yaw() - bearing); {
	case distance < nearOnFoot, driving && distance < nearDriving:
		p.Steer(0, 0)
		return true
	case driving && distance < 2*turningRadius*math.Abs(math.Sin(float64(off))):
		p.Steer(-1, -off/fullLock) // Going forwards, it would circle the place for ever.
	case driving:
		p.Steer(1, off/fullLock)
	default:
		p.Look(physics.WrapAngle(bearing-view.Gaze.Yaw), 0)
		p.Steer(1, 0)
	}
	return false
}

// GoTo ticks until the player has gone to a place in a straight line, or into another room on the way.
func (p *Player) GoTo(x, z float32) {
	p.server.t.Helper()
	from := p.Sees().Room
	p.server.Until(fmt.Sprintf("%s to reach %v, %v", p.name, x, z), func() bool { return p.Sees().Room != from || p.Toward(x, z) })
	if p.Sees().Room == from {
		p.Steer(0, 0)
		p.catchUp()
		return
	}
	p.server.Until(p.name+" to cross", func() bool { return p.shown.room != from || p.Sees().Room == from })
	p.Steer(0, 0)
	p.catchUp()
}

// Interact presses the interact button, and ticks until its answer has had time to come.
func (p *Player) Interact() {
	p.server.t.Helper()
	p.Press(sim.Interact)
	p.catchUp()
}

// catchUp ticks until the server has had what the player has done so far, and they have heard back.
func (p *Player) catchUp() {
	p.server.t.Helper()
	const slack = 6 // The ticks that an input waits for its datagram, and a snapshot for its turn.
	p.server.Tick(p.Stats().Lead + slack)
}
