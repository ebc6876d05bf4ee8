package netcode

import "github.com/wayfare/wayfare/ecs/sim"

// Steer sets the axes, each from -1 to 1, which hold until the next call. They
// are relative to the gaze; for a driver they are throttle and steering.
func (c *Client) Steer(forward, right float32) {
	c.hold.wished = sim.Input{Forward: forward, Right: right, Handbrake: c.hold.wished.Handbrake}.Clamped()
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

// Press presses buttons, once, however short the tap was. The press is for the
// traveler as the client has them, seated or on foot, and for no other case.
func (c *Client) Press(buttons sim.Buttons) {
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
