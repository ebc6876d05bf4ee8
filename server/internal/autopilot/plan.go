package autopilot

import (
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
)

// Lengths, in metres.
const (
	stride  = 1
	horizon = 22 // Beyond where any style can stop.
	// It passes things with at least berth to spare, and makes for comfort.
	berth, comfort = 0.2, 0.8
	// headway is how far before them it stops, which leaves room to pull out.
	headway = 3
)

// Costs, in seconds for each stride.
const (
	strayCost   = 0.002 // For each metre from the middle of the path.
	missCost    = 0.1   // The same, once, at its end.
	tiltCost    = 0.5   // For each unit of sideways slope.
	bumpCost    = 1     // For the square of its curvature, as a deep hole can catch a chassis at any speed.
	squeezeCost = 1     // For each metre short of comfort.
	blockedCost = 2
)

// plan is what would come of making for a lane.
type plan struct {
	lane, cost float32
	// speed is the most from which all that is ahead can be slowed for, and reason what sets it.
	speed   float32
	reason  agent.Reason
	blocked bool // It comes to a stop.
}

// try drives a ghost along a lane, to find how long that takes and what it must slow for.
func (d *driver) try(lane float32) plan {
	p, g := plan{lane: lane, speed: d.speed}, d.start()
	var before [2][2]float32 // The last two heights under each side.
	for step := range horizon / stride {
		ahead, here := float32(step*stride), d.speed
		limit := func(speed, distance float32, why agent.Reason) {
			distance = max(0, distance-lag*abs(d.scene.Speed))
			if now := physics.Sqrt(speed*speed + 2*d.braking*distance); now < p.speed {
				p.speed, p.reason = now, why
			}
			here, p.blocked = min(here, speed), p.blocked || speed < stuckSpeed
		}
		if g.distance >= d.trip.Path.Length() && step > 0 {
			limit(1, ahead-stride, agent.Arrived)
			p.cost += (horizon-ahead)/d.speed + missCost*abs(lane)
			break
		}
		sides, sound := d.feel(&g)
		if !sound && step > 0 {
			limit(0, ahead-headway, agent.Obstacle)
			p.cost += blockedCost * (horizon - ahead)
			break
		}
		if step >= len(before) {
			bump := max(abs(sides[0]-2*before[1][0]+before[0][0]), abs(sides[1]-2*before[1][1]+before[0][1])) / (stride * stride)
			limit(bearable(d.heaving, bump), ahead-2*stride, agent.Rough)
			p.cost += bumpCost * bump * bump
		}
		before = [2][2]float32{before[1], sides}
		if step > 0 { // Where it is already cannot be helped.
			speed, squeeze := d.traffic(&g, ahead)
			limit(speed, ahead-headway, agent.Traffic)
			p.cost += squeezeCost * squeeze
		}
		limit(bearable(d.cornering, abs(d.advance(&g, lane))), ahead, agent.Bend)
		p.cost += stride/max(here, crawl) + strayCost*abs(lane) + tiltCost*abs(sides[0]-sides[1])/(2*d.half.X)
	}
	return p
}

// bearable returns the speed at which a curvature gives an acceleration.
func bearable(acceleration, curvature float32) float32 {
	return max(crawl, physics.Sqrt(acceleration/max(curvature, 1e-6)))
}

// feel sets a ghost on the floor, and returns the heights under its sides, and whether it can be there.
func (d *driver) feel(g *ghost) (sides [2]float32, sound bool) {
	side := rightOf(g.heading).Scale(d.half.X)
	left, leftSound := d.scene.floor(g.position.Sub(side), g.position.Y)
	right, rightSound := d.scene.floor(g.position.Add(side), g.position.Y)
	g.position.Y = (left + right) / 2
	nose := g.position.AddScaled(g.heading, max(0, d.half.Z-d.half.X))
	return [2]float32{left, right}, leftSound && rightSound && !d.scene.walled(nose, d.half.X+berth)
}
