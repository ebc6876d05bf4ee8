package deputy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/server/agent"
)

const (
	maxCoordinate, maxYaw = 100_000, 1000
	// maxRoomName is above that of any room, and far below what a command may carry.
	maxRoomName = 64
	// maxListed is how many names an error offers.
	maxListed = 16
)

// forms has the fields that each verb needs, and those that it may have besides.
var forms = map[agent.Verb]struct{ needs, allows []string }{
	agent.Follow:   {[]string{"route"}, []string{"style", "seconds"}},
	agent.GoTo:     {[]string{"at"}, []string{"style", "seconds"}},
	agent.Steer:    {nil, []string{"forward", "right", "handbrake", "seconds"}},
	agent.Turn:     {nil, []string{"yaw"}},
	agent.Use:      {[]string{"skill", "at"}, nil},
	agent.Visit:    {[]string{"room"}, nil},
	agent.Stop:     {},
	agent.Interact: {},
	agent.Jump:     {},
}

// check says what is wrong with an intent, whatever the room.
func check(in agent.Intent) error {
	form, known := forms[in.Do]
	if !known {
		return fmt.Errorf("do is %.64q; allowed: %s", in.Do, list(slices.Sorted(maps.Keys(forms))))
	}
	for _, field := range []struct {
		name         string
		given, sound bool
		allowed      string
	}{
		{"seconds", in.Seconds != 0, in.Seconds >= 0 && in.Seconds <= agent.MaxSeconds, fmt.Sprint("up to ", agent.MaxSeconds)},
		{"route", in.Route != "", true, "the id of a route"},
		{"style", in.Style != "", in.Style == agent.Careful || in.Style == agent.Fast, "careful, fast"},
		{"at", in.At != nil, in.At != nil && within(in.At.X, maxCoordinate) && within(in.At.Z, maxCoordinate), "x and z, each from -100000 to 100000"},
		{"forward", in.Forward != 0, within(in.Forward, 1), "-1 to 1"},
		{"right", in.Right != 0, within(in.Right, 1), "-1 to 1"},
		{"handbrake", in.Handbrake, true, "true, false"},
		{"yaw", in.Yaw != 0, within(in.Yaw, maxYaw), "-1000 to 1000"},
		{"skill", in.Skill != "", true, "the id of a skill"},
		{"room", in.Room != "", len(in.Room) <= maxRoomName, `a room's name, like "court:2"`},
	} {
		switch needed := slices.Contains(form.needs, field.name); {
		case field.given && !needed && !slices.Contains(form.allows, field.name):
			return fmt.Errorf("%s takes no %s; allowed: %s", in.Do, field.name, list(slices.Concat(form.needs, form.allows)))
		case field.given && !field.sound:
			return fmt.Errorf("%s is out of range; allowed: %s", field.name, field.allowed)
		case needed && !field.given:
			return fmt.Errorf("%s is missing; allowed: %s", field.name, field.allowed)
		}
	}
	return nil
}

// within is false for NaN.
func within(v, limit float32) bool { return v >= -limit && v <= limit }

func list[T ~string](names []T) string {
	if len(names) == 0 {
		return "none"
	}
	var shown []string
	for _, name := range names[:min(len(names), maxListed)] {
		shown = append(shown, string(name))
	}
	if len(names) > maxListed {
		shown = append(shown, "...")
	}
	return strings.Join(shown, ", ")
}
