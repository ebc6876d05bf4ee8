package autopilot

import "github.com/wayfare/wayfare/physics"

// rival is something loose that a driver must mind.
type rival struct {
	*Box
	// way is the direction in which the two are going, and ahead says that the driver must give way.
	way   physics.Vec3
	ahead bool
}

// rivals leaves out what is wholly behind. Who is ahead is judged along the path, since two
// drivers must agree on that however they face, or each may wait for the other.
func (d *driver) rivals() (found []rival) {
	path, start := d.trip.Path, d.start()
	for i := range d.scene.Loose {
		b := &d.scene.Loose[i]
		between, _, _ := path.nearest(start.position.Lerp(b.Pose.Position, 0.5), start.distance-Sight, start.distance+Sight)
		way := path.heading(between)
		if way.Dot(start.heading) < 0.5 { // It has yet to join the path.
			way = start.heading
		}
		if lead := b.Pose.Position.Sub(start.position).Dot(way); lead > -d.half.Z-b.reach(way) {
			found = append(found, rival{b, way, lead > 0})
		}
	}
	return found
}

// traffic returns the speed that a ghost must keep to for others, when it has come so far,
// and by how many metres it has too little room beside them.
func (d *driver) traffic(g *ghost, ahead float32) (speed, squeeze float32) {
	const deference = 0.85 // The share of a leader's speed at which to drop behind.
	speed, side := d.speed, rightOf(g.heading)
	for _, r := range d.others {
		position, velocity := d.foresee(r.Box, ahead/max(d.scene.Speed, crawl))
		gap := position.Sub(g.position)
		if abs(gap.Dot(g.heading)) > d.half.Z+r.reach(g.heading) || abs(gap.Y) > r.Size.Y/2+2*headroom {
			continue
		}
		room := abs(gap.Dot(side)) - d.half.X - r.reach(side)
		if squeeze += max(0, comfort-room); room < berth && r.ahead {
			speed = min(speed, max(0, deference*velocity.Dot(r.way)))
		}
	}
	return speed, squeeze
}

// foresee returns where something will be after some seconds, and its velocity then. It
// carries on as it is going, unless that is to the end of the path, where it will park.
func (d *driver) foresee(b *Box, seconds float32) (position, velocity physics.Vec3) {
	path, velocity := d.trip.Path, flat(b.Velocity)
	toEnd, heading := path.At(path.Length(), 0).Sub(flat(b.Pose.Position)), velocity.Normalized()
	left := toEnd.Dot(heading)
	if left > -stride && left < velocity.Length()*seconds && abs(toEnd.Dot(rightOf(heading))) < path.width {
		return b.Pose.Position.AddScaled(heading, left), physics.Vec3{}
	}
	return b.Pose.Position.AddScaled(velocity, seconds), velocity
}
