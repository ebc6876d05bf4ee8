package bots

import (
	"math"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// gait is how much way a bot needs to come square to a doorway, in metres.
type gait struct {
	// runUp is how far in front it starts from, and lookAhead how far along the centre line it aims.
	runUp, lookAhead float32
}

var onFoot, onWheels = gait{runUp: 2.5, lookAhead: 1.5}, gait{runUp: 8, lookAhead: 3}

// course leads through a walk-through doorway from its front: out to a run-up, and then down its centre line.
type course struct {
	doorway *level.Doorway
	inbound bool
}

// aim returns the point to head for. The cart is nil for a bot on foot.
func (c *course) aim(doorway *level.Doorway, at physics.Vec3, cart *netcode.Thing) physics.Vec3 {
	if c.doorway != doorway {
		*c = course{doorway: doorway}
	}
	g, frame := onFoot, doorway.Frame()
	if cart != nil {
		g, at = onWheels, cart.Pose.Position
	}
	local := frame.ApplyInverse(at)
	wide := max(local.X, -local.X) > doorway.Width/2
	switch {
	case local.Z < -g.lookAhead, wide && local.Z < 1:
		c.inbound = false // It has missed.
	case local.Z >= g.runUp:
		c.inbound = true
	case cart != nil && !wide && local.Z > 0:
		c.inbound = c.inbound || math.Abs(float64(physics.WrapAngle(cart.Pose.Rotation.Yaw()-doorway.Yaw))) < 0.3
	}
	if !c.inbound {
		return frame.Apply(physics.Vec3{Z: g.runUp + g.lookAhead})
	}
	return frame.Apply(physics.Vec3{Z: min(local.Z-g.lookAhead, g.runUp)})
}

func nearestDoorway(l *level.Level, at physics.Vec3) (nearest *level.Doorway) {
	for i := range l.Doorways {
		if d := &l.Doorways[i]; nearest == nil || d.Position.Sub(at).Length() < nearest.Position.Sub(at).Length() {
			nearest = d
		}
	}
	return nearest
}
