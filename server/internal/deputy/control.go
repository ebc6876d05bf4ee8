package deputy

import (
	"math"
	"time"

	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/autopilot"
)

// control sets the client's controls from the lasting intent, or from the lack of one.
func (d *Deputy) control(now time.Duration) {
	var c autopilot.Controls
	switch {
	case d.view == nil && d.intent.Do != agent.Steer:
		c.Reason = d.braking
	case d.intent.Do == "":
		c = autopilot.Brake(d.body().Wheels.Speed, d.braking)
	case d.held:
		c.Reason = agent.Held
	case d.view != nil && d.view.Self.Seat > 0:
		c.Reason = agent.Passenger
	case d.intent.Do == agent.Steer:
		c.Forward, c.Right = d.intent.Forward, d.intent.Right
	case d.intent.Do == agent.GoTo:
		c = d.travel(d.errand, now)
	default:
		c = d.travel(d.trip, now)
	}
	d.braking, d.obeyed = c.Reason, d.intents
	d.Client.Steer(c.Forward, c.Right)
	d.Client.Handbrake(d.intent.Handbrake)
}

func (d *Deputy) travel(trip *autopilot.Trip, now time.Duration) autopilot.Controls {
	body := d.body()
	if body == d.view.Self {
		c, facing := trip.Walk(body.Pose.Position)
		if c.Forward != 0 {
			d.face(float32(math.Atan2(float64(-facing.X), float64(-facing.Z))))
		}
		return c
	}
	return trip.Drive(d.surroundings.scene(d.view, body, now), d.intent.Style)
}

func (d *Deputy) face(yaw float32) {
	d.Client.Look(physics.WrapAngle(yaw-d.view.Gaze.Yaw), 0)
	d.view.Gaze.Yaw = yaw // It may be asked again before the next view.
}
