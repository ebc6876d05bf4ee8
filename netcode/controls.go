package netcode

import (
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// Steer sets the axes, each from -1 to 1, which hold until the next call. They
// are relative to the gaze; for a driver they are throttle and steering.
func (c *Client) Steer(forward, right float32) {
	c.hold.wished = sim.Input{Forward: forward, Right: right, Handbrake: c.hold.wished.Handbrake, Own: c.hold.wished.Own}.Clamped()
	c.applyControls()
}

// Handbrake pulls or releases the handbrake, which holds like the axes.
func (c *Client) Handbrake(on bool) {
	c.hold.wished.Handbrake = on
	c.applyControls()
}

// Look turns the gaze by some radians: left and up are positive. The gaze also
// turns with whatever carries the traveler; [View] has the result.
func (c *Client) Look(yaw, pitch float32) {
	gaze := &c.pilot.controls.Gaze
	gaze.Yaw += yaw
	gaze.Pitch += pitch
	c.pilot.controls = c.pilot.controls.Clamped()
}

// faceAsTold turns the gaze, once for each teleport that gave the traveler a heading.
func (c *Client) faceAsTold(told *sim.Teleported) {
	if p := c.replica; told != nil && told.TurnedAt != 0 && int32(told.TurnedAt-p.turnedAt) > 0 {
		p.turnedAt, p.heading = told.TurnedAt, heading{}
		c.pilot.controls.Gaze.Yaw = physics.WrapAngle(told.Yaw - p.Turn)
	}
}

// Press presses buttons, once, however short the tap was. The press is for the
// traveler as the client has them, seated or on foot, and for no other case.
func (c *Client) Press(buttons Buttons) {
	if !c.entered || c.hold.text != "" {
		return
	}
	if self := c.shown.track(c.shown.Self); self != nil && len(self.received) > 0 {
		if self.newest().Vehicle != 0 {
			buttons |= sim.IfSeated
		} else {
			buttons |= sim.IfOnFoot
		}
	}
	c.pilot.controls.Buttons |= buttons
}

// Hold puts one of the game's own buttons down, or lets it go. Putting it down is a press, however short.
func (c *Client) Hold(button rules.Button, down bool) {
	c.hold.wished.Own.Hold(button, down)
	c.applyControls()
}

// Tilt sets one of the game's own axes, from -1 to 1, which holds until the next call.
func (c *Client) Tilt(axis rules.Axis, value float32) {
	c.hold.wished.Own.Tilt(axis, value)
	c.applyControls()
}

// Aim points the game's aim in a direction of the view, or for a zero one along the gaze. Until the next call it turns with the gaze.
func (c *Client) Aim(direction physics.Vec3) {
	var yaw, pitch float32
	if direction != (physics.Vec3{}) && direction.IsFinite() && c.shown != nil {
		gaze := c.pilot.controls.Gaze
		if gaze.Yaw += c.shown.Turn; c.shown.passage() != nil {
			gaze.Yaw += c.shown.passage().turn
		}
		yaw = physics.Atan2(-direction.X, -direction.Z) - gaze.Yaw
		pitch = physics.Atan2(direction.Y, physics.Vec3{X: direction.X, Z: direction.Z}.Length()) - gaze.Pitch
	}
	c.hold.wished.Own.AimOff(yaw, pitch)
	c.applyControls()
}
