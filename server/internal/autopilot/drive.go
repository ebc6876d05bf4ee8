package autopilot

import (
	"math"
	"time"

	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
)

const (
	// lag is about how long, in seconds, the controls take to show in a scene.
	lag = 0.1
	// A vehicle that is slower than stuckSpeed, in m/s, for stuckFor backs away for as long.
	stuckSpeed, stuckFor = 0.3, 1500 * time.Millisecond
	// overspeed, in m/s, is how much too fast it goes before it brakes, and does not merely ease off.
	overspeed = 0.7
	// leastUpright is the cosine of the tilt beyond which it cannot drive.
	leastUpright = 0.5
	// maxLanes is how many are tried on each side of the path.
	maxLanes = 4
)

// Drive tries a few lanes beside the path, and returns the controls for the quickest.
func (t *Trip) Drive(s *Scene, style agent.Style) Controls {
	if s.Now-t.at > stuckFor/2 { // It has been doing something else.
		t.at, t.moved = s.Now, s.Now
	}
	elapsed := float32((s.Now - t.at).Seconds())
	switch t.at = s.Now; {
	case t.Finished:
		return Brake(s.Speed, agent.Arrived)
	case s.Pose.Rotation.Rotate(physics.Vec3{Y: 1}).Y < leastUpright:
		return Controls{Reason: agent.Overturned}
	}
	d := newDriver(t, s, style)
	best := d.choose()
	t.lane, t.aim = best.lane, towards(t.aim, best.lane, sidestep*elapsed)
	right := float32(math.Atan(float64(d.curvature(d.start())*d.wheelbase))) / s.Vehicle.Vehicle.Steering

	if abs(s.Speed) > stuckSpeed || s.Now < t.until {
		t.moved = s.Now
	}
	if s.Now-t.moved > stuckFor {
		if t.moved = s.Now; best.speed >= stuckSpeed || t.hasWayRound(*s, style) {
			t.until = s.Now + stuckFor
		}
	}
	var c Controls
	switch top := s.Vehicle.Vehicle.Speed; {
	case s.Now < t.until:
		return Controls{Forward: -min(1, crawl/top), Right: -sign(right), Reason: agent.Stuck}
	case best.speed < stuckSpeed || s.Speed > best.speed+overspeed:
		c = Brake(s.Speed, best.reason)
	default:
		c = Controls{Forward: best.speed / top, Reason: best.reason}
	}
	c.Right = clamp(right, -1, 1)
	return c
}

// hasWayRound reports whether a vehicle that is blocked would not be, from further back.
func (t Trip) hasWayRound(s Scene, style agent.Style) bool {
	const tries, back = 2, 5 // Metres each.
	for range tries {
		s.Pose.Position = s.Pose.Position.AddScaled(flat(s.Pose.Rotation.Rotate(physics.Vec3{Z: 1})), back)
		if t.Locate(s.Pose.Position); !newDriver(&t, &s, style).choose().blocked {
			return true
		}
	}
	return false
}

// Brake returns the controls that stop a vehicle. Any throttle against the motion brakes
// fully, so it uses the least, and lets go in time not to drive off the other way.
func Brake(speed float32, why agent.Reason) Controls {
	const leastThrottle, coastFrom = 0.02, 0.6
	if abs(speed) < coastFrom {
		return Controls{Reason: why}
	}
	return Controls{Forward: -sign(speed) * leastThrottle, Reason: why}
}

// choose returns the best plan. It keeps to its lane unless another is clearly better.
func (d *driver) choose() plan {
	const loyalty, homeStretch = 0.05, 5 // Seconds, and metres.
	room := max(0, d.trip.Path.width/2-d.half.X)
	best := d.try(clamp(d.trip.lane, -room, room))
	// In the last metres it could only swing into whoever has finished beside it.
	if !best.blocked && d.trip.Path.Length()-d.trip.Distance < homeStretch {
		return best
	}
	best.cost -= loyalty
	lanes := min(maxLanes, int(math.Ceil(float64(room))))
	for i := -lanes; i <= lanes; i++ {
		if other := d.try(room * float32(i) / float32(max(lanes, 1))); other.cost < best.cost {
			best = other
		}
	}
	return best
}

func towards(from, to, most float32) float32 { return from + clamp(to-from, -most, most) }
