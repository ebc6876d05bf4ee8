package deputy

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/autopilot"
)

// ErrNoRoom is returned before the traveler is in view, and for a moment between rooms.
var ErrNoRoom = errors.New("the traveler has yet to arrive in a room; try again")

// Intend takes an intent, and returns its number. One that is refused changes nothing.
func (d *Deputy) Intend(in agent.Intent, now time.Duration) (uint64, error) {
	if err := check(in); err != nil {
		return 0, err
	}
	if d.view == nil && in.Do != agent.Stop && in.Do != agent.Steer {
		return 0, ErrNoRoom
	}
	if err := d.begin(in); err != nil {
		return 0, err
	}
	if in.Do == agent.Follow || in.Do == agent.GoTo || in.Do == agent.Steer {
		in.Style, in.At = cmp.Or(in.Style, agent.Careful), nil
		d.intent, d.expires = in, now+time.Duration(float64(cmp.Or(in.Seconds, agent.MaxSeconds))*float64(time.Second))
	}
	d.intents++
	return d.intents, nil
}

func (d *Deputy) begin(in agent.Intent) error {
	switch in.Do {
	case agent.Follow:
		return d.follow(in.Route)
	case agent.GoTo:
		d.goTo(*in.At)
	case agent.Stop:
		if d.intent, d.braking = (agent.Intent{}), agent.Stopped; d.trip != nil && d.trip.Finished {
			d.trip = nil
		}
	case agent.Interact:
		d.Client.Press(sim.Interact)
	case agent.Jump:
		d.Client.Press(sim.Jump)
	case agent.Turn:
		d.face(in.Yaw)
	case agent.Use:
		return d.use(in.Skill, *in.At)
	case agent.Visit:
		d.Client.Visit(strings.TrimSuffix(d.view.Room, shortName(d.view.Room)) + in.Room)
	}
	return nil
}

// follow carries on with the same route, so that renewing an intent does not start a lap again.
func (d *Deputy) follow(route string) error {
	course := d.view.Level.Course(route)
	if course == nil {
		var known []string
		for _, course := range d.view.Level.Courses {
			known = append(known, course.ID)
		}
		return fmt.Errorf("this world has no route %.64q; allowed: %s", route, list(known))
	}
	if d.trip == nil || d.route != route {
		d.route, d.trip = route, d.setOut(course.Points, course.Width)
	}
	return nil
}

func (d *Deputy) goTo(at agent.Point) {
	const width = 8
	if d.intent.Do != agent.GoTo || d.goal != at {
		from := d.body().Pose.Position
		d.goal, d.errand = at, d.setOut([][2]float32{{from.X, from.Z}, {at.X, at.Z}}, width)
	}
}

func (d *Deputy) setOut(points [][2]float32, width float32) *autopilot.Trip {
	trip := &autopilot.Trip{Path: autopilot.NewPath(points, width)}
	trip.Locate(d.body().Pose.Position)
	return trip
}

func (d *Deputy) use(skill string, at agent.Point) error {
	if d.view.Level.Skill(skill) == nil {
		var known []string
		for _, skill := range d.view.Level.Skills {
			known = append(known, skill.ID)
		}
		return fmt.Errorf("this world has no skill %.64q; allowed: %s", skill, list(known))
	}
	d.Client.Use(skill, at.X, at.Z)
	return nil
}
