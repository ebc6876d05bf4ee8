package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/server/internal/headless"
)

// notices holds what each traveler has been told during a step.
type notices map[string][]string

func (n notices) add(traveler, notice string) { n[traveler] = append(n[traveler], notice) }

// story checks what a trace line does not show.
func (c *checker) story(expect assets.Expect, region *headless.Region, told notices) {
	for _, want := range expect.Travelers {
		c.notice(want, told[want.Name])
		state, e := region.Find(want.Name)
		if state == nil {
			continue
		}
		c.set(want.Place, "keepsakes", slices.Collect(state.Keepsakes(e).All()), want.Keepsakes)
		counts := maps.Collect(state.Resources(e).All())
		for _, name := range slices.Sorted(maps.Keys(want.Resources)) {
			if int(counts[name]) != want.Resources[name] {
				c.fail(want.Place, "the count of %q is %d, expected %d", name, counts[name], want.Resources[name])
			}
		}
	}
	rooms := maps.Collect(region.Rooms())
	for _, want := range expect.Flags {
		c.set(want.Place, "flags", slices.Collect(rooms[want.Room].Flags().All()), want.Set)
	}
}

func (c *checker) notice(want assets.ExpectedTraveler, told []string) {
	switch {
	case want.Notice == nil:
	case *want.Notice == "":
		if len(told) > 0 {
			c.fail(want.Place, "notices are %q, expected none", told)
		}
	case !slices.ContainsFunc(told, func(notice string) bool { return strings.Contains(notice, *want.Notice) }):
		c.fail(want.Place, "notices are %q, expected one with %q", told, *want.Notice)
	}
}
