package scenario

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/headless"
)

// checker collects the ways in which a trace line is not as expected.
type checker struct {
	line     Line
	problems assets.Problems
}

func check(expect assets.Expect, region *headless.Region, told notices, tick int) assets.Problems {
	if len(expect.Travelers)+len(expect.Objects)+len(expect.Flags) == 0 {
		return nil
	}
	line := Trace(region.Rooms(), tick)
	c := checker{line: line}
	for _, want := range expect.Travelers {
		c.traveler(want)
	}
	for _, want := range expect.Objects {
		if object, ok := line.Rooms[want.Room].Objects[want.Name]; ok {
			c.position(want.Place, object.Position, want.Position)
		} else {
			c.fail(want.Place, "%s has no %s", want.Room, want.Name)
		}
	}
	c.story(expect, region, told)
	return c.problems
}

func (c *checker) traveler(want assets.ExpectedTraveler) {
	for name, room := range c.line.Rooms {
		got, ok := room.Travelers[want.Name]
		if !ok {
			continue
		}
		c.text(want.Place, "room", &name, want.Room)
		c.text(want.Place, "seat", got.Seat, want.Seat)
		c.text(want.Place, "support", got.Support, want.Support)
		c.position(want.Place, got.Position, want.Position)
		c.set(want.Place, "items", got.Items, want.Items)
		return
	}
	c.fail(want.Place, "%s is between rooms", want.Name)
}

// text compares a field of the trace, where nil is null, with an expectation,
// where nil is anything and empty is null.
func (c *checker) text(at assets.Place, field string, got, want *string) {
	show := func(s *string) string {
		if s == nil || *s == "" {
			return "null"
		}
		return fmt.Sprintf("%q", *s)
	}
	if want != nil && show(got) != show(want) {
		c.fail(at, "%s is %s, expected %s", field, show(got), show(want))
	}
}

// set compares two lists in any order. A nil expectation is anything.
func (c *checker) set(at assets.Place, field string, got, want []string) {
	if want != nil && !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		c.fail(at, "%s are %q, expected %q", field, got, want)
	}
}

func (c *checker) position(at assets.Place, got [3]float32, want *assets.Near) {
	if want == nil {
		return
	}
	if distance := (physics.Vec3{X: got[0], Y: got[1], Z: got[2]}).Sub(want.Point).Length(); distance > want.Within {
		c.fail(at, "position is %.3f, which is %.3f m from %v, expected within %v m", got, distance, triple(want.Point), want.Within)
	}
}

func (c *checker) fail(at assets.Place, format string, args ...any) {
	message := fmt.Sprintf("after tick %d, ", c.line.Tick) + fmt.Sprintf(format, args...)
	c.problems = append(c.problems, assets.Problem{Place: at, Message: message})
}
