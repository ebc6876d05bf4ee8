package assets

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// cast holds the names that a scenario's steps may use.
type cast struct {
	travelers []string
	unnamed   bool // a traveler's name was refused, so any name in a step may be theirs
	worlds    atlas
	firstRoom string
	movers    map[string][]string // the dynamic and kinematic objects of each world that was asked about
}

func roomName(world string, instance int) string { return world + ":" + strconv.Itoa(instance) }

// worldOf returns the id of a room's world, if there is such a room.
func (c *cast) worldOf(room string) (string, bool) {
	id, number, _ := strings.Cut(room, ":")
	instance, _ := strconv.Atoi(number)
	return id, c.worlds[id].world != nil && 1 <= instance && instance <= ScenarioInstances && room == roomName(id, instance)
}

func (c *cast) checkRoom(at schema.Node, room string) {
	_, incomplete := c.worlds[""]
	if _, ok := c.worldOf(room); ok || incomplete {
		return
	}
	var rooms []string
	for _, id := range slices.Sorted(maps.Keys(c.worlds)) {
		for i := range ScenarioInstances {
			rooms = append(rooms, roomName(id, i+1))
		}
	}
	at.Reportf("there is no room %s%s", schema.Quote(room), schema.Alternatives(room, rooms))
}

// checkMover checks that a trace line could list an object by this name in this room.
func (c *cast) checkMover(at schema.Node, name, room string) {
	id, home, away := strings.Cut(name, "@")
	switch {
	case !away && c.isOfFleet(id), away && c.worlds[home].world != nil && c.isOfFleet(id):
		return
	case !away:
		home = room
	case home == room:
		at.Reportf("%s is the object's home, where it goes by its id; allowed: %s, or another room",
			schema.Quote(room), schema.Quote(id))
	default:
		c.checkRoom(at, home)
	}
	if world, ok := c.worldOf(home); ok && !slices.Contains(c.moversOf(world), id) {
		at.Reportf("world %q has no dynamic or kinematic object %s%s",
			world, schema.Quote(id), schema.Alternatives(id, c.moversOf(world)))
	}
}

func (c *cast) moversOf(world string) []string {
	ids, ok := c.movers[world]
	if !ok {
		for _, object := range c.worlds[world].level.Objects {
			if object.Mass > 0 || object.Path != nil || object.Door != nil || object.Kinematic || object.Parent != "" {
				ids = append(ids, object.ID)
			}
		}
		c.movers[world] = ids
	}
	return ids
}

// isOfFleet reports whether any world has a dynamic object with the id that goes by it in every room.
func (c *cast) isOfFleet(id string) bool {
	for _, w := range c.worlds {
		if w.world != nil && slices.ContainsFunc(w.level.Objects, func(o level.Object) bool { return o.Fleet && o.Mass > 0 && o.ID == id }) {
			return true
		}
	}
	return false
}
