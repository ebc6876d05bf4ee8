package autopilot

import (
	"math"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
)

// manner is a style in numbers: a speed in m/s, and accelerations in m/s².
type manner struct {
	speed, cornering, heaving, braking float32
}

var manners = map[agent.Style]manner{
	agent.Careful: {speed: 5, cornering: 2, heaving: 3, braking: 2},
	agent.Fast:    {speed: 9, cornering: 4.5, heaving: 7, braking: 4},
}

const (
	// crawl, in m/s, is the least that bends and bumps slow a vehicle to: enough to climb out of a crater.
	crawl = 2.5
	// sidestep is how fast, in m/s, it moves its aim when it changes lanes.
	sidestep = 3
	// gripShare is how much of its grip it plans to use.
	gripShare = 0.6
)

// driver is what holds for all the lanes that are tried in one scene.
type driver struct {
	manner
	trip   *Trip
	scene  *Scene
	others []rival

	half                physics.Vec3 // Half the vehicle's size, wheels included.
	clearance           float32      // From its centre down to the floor.
	wheelbase, tightest float32      // tightest is the curvature at full lock.
	lookahead           float32
}

func newDriver(t *Trip, s *Scene, style agent.Style) *driver {
	handling, mounts := s.Vehicle.Vehicle, sim.WheelMounts(s.Vehicle)
	d := &driver{manner: manners[style], trip: t, scene: s, half: s.Vehicle.Box.Scale(0.5), wheelbase: abs(mounts[2].Z - mounts[0].Z)}
	grip := gripShare * handling.Grip * physics.StandardGravity
	d.speed, d.cornering, d.braking = min(d.speed, handling.Speed), min(d.cornering, grip), min(d.braking, grip)
	d.half.X, d.clearance = max(d.half.X, abs(mounts[0].X)), d.half.Y+sim.WheelRadius+handling.Travel/2
	d.tightest = float32(math.Tan(float64(handling.Steering))) / d.wheelbase
	d.lookahead = max(2.5, 0.7/d.tightest) + 0.4*abs(s.Speed)
	d.others = d.rivals()
	return d
}

// ghost is the vehicle as it is imagined, some way ahead.
type ghost struct {
	position, heading physics.Vec3 // The position is on the floor.
	distance, aim     float32
}

func (d *driver) start() ghost {
	s := d.scene
	heading := flat(s.Pose.Rotation.Rotate(physics.Vec3{Z: -1})).Normalized()
	g := ghost{position: s.Pose.Position, heading: heading, distance: d.trip.Distance, aim: d.trip.aim}
	g.position.Y -= d.clearance
	return g
}

// curvature is pure pursuit: that of the arc to a point some way along the lane, positive to the right.
func (d *driver) curvature(g ghost) float32 {
	const leastReach = 1.5
	to := d.trip.Path.At(g.distance+d.lookahead, g.aim).Sub(flat(g.position))
	aside, reach := to.Dot(rightOf(g.heading)), max(to.Length(), leastReach)
	if to.Dot(g.heading) < 0 {
		return sign(aside) * d.tightest
	}
	// A far point would be come round to too slowly.
	return clamp(2*aside/(reach*min(reach, d.lookahead)), -d.tightest, d.tightest)
}

// advance moves a ghost on by a stride, towards a lane, and returns how sharply it turned.
func (d *driver) advance(g *ghost, lane float32) float32 {
	curvature := d.curvature(*g)
	turned := g.heading.AddScaled(rightOf(g.heading), curvature*stride).Normalized()
	g.position, g.heading = g.position.AddScaled(g.heading.Add(turned).Normalized(), stride), turned
	g.distance, _, _ = d.trip.Path.nearest(g.position, g.distance-stride, g.distance+3*stride)
	g.aim = towards(g.aim, lane, sidestep*stride/max(d.scene.Speed, 1))
	return curvature
}
