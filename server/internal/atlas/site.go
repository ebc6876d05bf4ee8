package atlas

import (
	"sync/atomic"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
)

// Site is a room, whether or not it is running. Its methods do not block, unless they take a context.
type Site struct {
	ID        journal.RoomID
	Title     string
	PlayerCap int
	// Nodes names those that may run the room. With none, any may.
	Nodes []string
	// NoGuests closes the room to all but the accounts that are invited.
	NoGuests bool

	atlas    *Atlas
	world    *world
	instance int                     // From 1.
	behind   atomic.Pointer[Release] // Nil while it takes its world's current one.

	roomIndex, worldIndex int
}

type world struct {
	id    string
	rooms []journal.RoomID
	// declared and stays are what this node's region file says. Another node's may be the one in force.
	declared *Release
	stays    bool
	current  atomic.Pointer[current]
	// edited outranks all of those, and superseded is the one that it replaced.
	edited     atomic.Pointer[Release]
	superseded *Release
}

type current struct {
	release *Release
	follows bool
}

// Region returns the id of the site's region.
func (s *Site) Region() string { return s.atlas.Region }

// Current returns the current release of the site's world.
func (s *Site) Current() *Release { return s.world.release() }

// Runs returns the release that the room runs, or would if it started now.
func (s *Site) Runs() *Release {
	if behind := s.behind.Load(); behind != nil && s.Edited() == nil {
		return behind
	}
	return s.Current()
}

// TakesCurrent reports whether the room runs its world's current release, or would if it started now.
func (s *Site) TakesCurrent() bool { return s.Runs().Hash == s.Current().Hash }

// Remedy says what an operator can do if no room with space takes the world's current release.
func (s *Site) Remedy() string {
	if s.world.current.Load().follows {
		return "its rooms move to it once they have stopped, or give the world more instances"
	}
	return "move its stopped rooms with `wayfare upgrade " + s.world.id + "`, or give it more instances"
}

// Neighbour returns another room of the site's region, or nil.
func (s *Site) Neighbour(id journal.RoomID) *Site { return s.atlas.Site(id) }

// Destinations returns the rooms that a route from this one may lead to, the
// best first. The slice is shared.
func (s *Site) Destinations(route level.Route) []journal.RoomID {
	to := s.atlas.worlds[route.World]
	switch {
	case to == nil || route.Instance > len(to.rooms):
		return nil
	case route.Instance > 0:
		return to.rooms[route.Instance-1:][:1]
	case to == s.world:
		return to.rooms[s.instance%len(to.rooms):][:1]
	default:
		return to.rooms
	}
}
