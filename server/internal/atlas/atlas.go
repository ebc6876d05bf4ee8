// Package atlas knows the rooms that a region can have, where their doorways lead, and which
// release each runs. The rooms never change. Their releases follow the journal, and are read without a lock.
package atlas

import (
	"fmt"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/journal"
)

// Atlas is a region's rooms.
type Atlas struct {
	// Region is the region's id.
	Region string
	// Sites are in the order of the region's worlds, then of their instances.
	Sites []*Site
	// Rules are the game's, if it has any. Set them before a room is pinned.
	Rules *rules.Rules

	firsts []*Site // Of each world.
	byID   map[journal.RoomID]*Site
	worlds map[string]*world
	shelf  shelf

	fetches *semaphore.Weighted
	follower
}

// New lays a region out. Until it is attached to a journal, every room runs the release that the region gives it.
func New(region *assets.Region) (*Atlas, error) {
	a := &Atlas{Region: region.ID, byID: map[journal.RoomID]*Site{}, worlds: map[string]*world{}, fetches: semaphore.NewWeighted(maxFetches)}
	for _, entry := range region.Worlds {
		if entry.Level == nil {
			return nil, fmt.Errorf("the release of the world %q has not been read", entry.ID)
		}
		w := &world{id: entry.ID, declared: a.shelf.add(level.Hash(entry.Level.Encode()), entry.Level), stays: entry.Release != ""}
		w.current.Store(&current{w.declared, !w.stays})
		a.worlds[w.id] = w
		for instance := 1; instance <= entry.Instances; instance++ {
			site := &Site{
				ID: RoomID(region.ID, entry.ID, instance), Title: entry.Name, PlayerCap: entry.PlayerCap,
				Nodes: entry.Nodes, NoGuests: entry.NoGuests, atlas: a, world: w, instance: instance,
			}
			a.list(site)
			a.Sites, a.byID[site.ID], w.rooms = append(a.Sites, site), site, append(w.rooms, site.ID)
		}
	}
	return a, nil
}

// Site returns the room with the id, or nil.
func (a *Atlas) Site(id journal.RoomID) *Site { return a.byID[id] }

// RoomID returns the lasting name of a world's instance.
func RoomID(region, world string, instance int) journal.RoomID {
	return journal.RoomID(fmt.Sprintf("%s%s:%d", Prefix(region), world, instance))
}

// Prefix returns how the ids of a region's rooms begin.
func Prefix(region string) string { return "route:" + region + ":" }

// ShortName returns a room's id without its region, like "court:1".
func ShortName(id journal.RoomID) string {
	parts := strings.SplitN(string(id), ":", 3)
	return parts[len(parts)-1]
}
