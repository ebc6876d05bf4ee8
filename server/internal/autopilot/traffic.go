package autopilot

import "github.com/wayfare/wayfare/physics"

// traffic reports whether a ghost would meet anything loose, when it has come so far, and the speed to keep to if so.
func (d *driver) traffic(g *ghost, ahead float32) (speed float32, met bool) {
	s, side, start := d.scene, rightOf(g.heading), d.start()
	speed = d.speed
	for i := range s.Loose {
		b := &s.Loose[i]
		lead := b.Pose.Position.Sub(start.position).Dot(commonWay(start.heading, b.Velocity))
		if lead < -d.half.Z {
			continue // It is for whoever is behind to keep clear.
		}
		position, velocity := d.foresee(b, ahead/max(s.Speed, crawl))
		gap := position.Sub(g.position)
		if abs(gap.Dot(side)) < d.half.X+b.reach(side)+berth && abs(gap.Dot(g.heading)) < d.half.Z+b.reach(g.heading) && abs(gap.Y) < b.Size.Y/2+2*headroom {
			if met = true; lead > 0 {
				speed = min(speed, max(0, 0.9*velocity.Dot(g.heading)))
			}
		}
	}
	return speed, met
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

// commonWay returns the direction in which to judge who is ahead. Two who are going much the
// same way must agree on it, or each may wait for the other.
func commonWay(heading, otherVelocity physics.Vec3) physics.Vec3 {
	if otherVelocity.Dot(heading) < stuckSpeed {
		return heading
	}
	return heading.Add(flat(otherVelocity).Normalized()).Normalized()
}
