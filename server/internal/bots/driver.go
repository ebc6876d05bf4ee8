package bots

import (
	"time"

	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

const (
	// atHand is how far, in metres, a bot walks for a cart.
	atHand = 40
	// A cart that has been slower than stuckSpeed, in m/s, for stuckFor backs away for as long.
	stuckSpeed, stuckFor = 0.3, 1500 * time.Millisecond
)

// freeCart returns where the nearest cart without a driver is.
func freeCart(view *netcode.View) (at physics.Vec3, ok bool) {
	driven := map[uint32]bool{}
	for i := range view.Things {
		if t := &view.Things[i]; t.Vehicle != 0 && t.Seat == 0 {
			driven[t.Vehicle] = true
		}
	}
	nearest := float32(atHand)
	for i := range view.Things {
		t := &view.Things[i]
		if t.Object == nil || t.Object.Vehicle == nil || len(t.Object.Vehicle.Seats) == 0 || driven[t.Serial] {
			continue
		}
		if distance := t.Pose.Position.Sub(view.Self.Pose.Position).Length(); distance < nearest {
			nearest, at, ok = distance, t.Pose.Position, true
		}
	}
	return at, ok
}

// driver turns a heading into throttle and steering.
type driver struct {
	movedAt, reverseUntil time.Duration
}

func (d *driver) axes(cart *netcode.Thing, heading float32, now time.Duration) (throttle, right float32) {
	switch {
	case cart.Velocity.Length() > stuckSpeed || d.movedAt == 0 || now < d.reverseUntil:
		d.movedAt = now
	case now-d.movedAt > stuckFor:
		d.reverseUntil = now + stuckFor
	}
	if now < d.reverseUntil {
		return -1, 1
	}
	return 1, physics.WrapAngle(cart.Pose.Rotation.Yaw() - heading)
}
