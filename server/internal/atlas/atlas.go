// Package atlas knows the rooms that a region can have, what each is made from,
// and where its doorways lead. An Atlas never changes.
package atlas

import (
	"fmt"
	"strings"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/journal"
)

// Atlas is a region's rooms.
type Atlas struct {
	// Region is the region's id.
	Region string
	// Sites are in the order of the region's worlds, then of their instances.
	Sites []*Site

	firsts   []*Site // Of each world.
	byID     map[journal.RoomID]*Site
	byWorld  map[string][]journal.RoomID
	releases map[string][]byte
}

// Site is a room, whether or not it is running.
type Site struct {
	ID        journal.RoomID
	Title     string
	Release   string
	PlayerCap int
	Blueprint *sim.Blueprint
	// Nodes names those that may run the room. With none, any may.
	Nodes []string
	// NoGuests closes the room to all but the accounts that are invited.
	NoGuests bool

	atlas    *Atlas
	world    string
	instance int // From 1.

	roomIndex, worldIndex int
}

// New lays a region out.
func New(region *assets.Region) (*Atlas, error) {
	a := &Atlas{Region: region.ID, byID: map[journal.RoomID]*Site{}, byWorld: map[string][]journal.RoomID{}, releases: map[string][]byte{}}
	for _, world := range region.Worlds {
		blueprint, err := sim.NewBlueprint(world.Level)
		if err != nil {
			return nil, err
		}
		encoded := world.Level.Encode()
		release := level.Hash(encoded)
		a.releases[release] = encoded
		for instance := 1; instance <= world.Instances; instance++ {
			site := &Site{
				ID:    journal.RoomID(fmt.Sprintf("route:%s:%s:%d", region.ID, world.ID, instance)),
				Title: world.Name, Release: release, PlayerCap: world.PlayerCap, Blueprint: blueprint, Nodes: world.Nodes, NoGuests: world.NoGuests,
				atlas: a, world: world.ID, instance: instance,
			}
			a.list(site)
			a.Sites, a.byID[site.ID] = append(a.Sites, site), site
			a.byWorld[world.ID] = append(a.byWorld[world.ID], site.ID)
		}
	}
	return a, nil
}

// Site returns the room with the id, or nil.
func (a *Atlas) Site(id journal.RoomID) *Site { return a.byID[id] }

// Release returns the encoded level with the hash, or nil.
func (a *Atlas) Release(hash string) []byte { return a.releases[hash] }

// EncodedLevel returns the bytes of the site's release, which are shared.
func (s *Site) EncodedLevel() []byte { return s.atlas.Release(s.Release) }

// Neighbour returns another room of the site's region, or nil.
func (s *Site) Neighbour(id journal.RoomID) *Site { return s.atlas.Site(id) }

// Destinations returns the rooms that a route from this one may lead to, the
// best first. The slice is shared.
func (s *Site) Destinations(route level.Route) []journal.RoomID {
	rooms := s.atlas.byWorld[route.World]
	switch {
	case route.Instance > len(rooms):
		return nil
	case route.Instance > 0:
		return rooms[route.Instance-1:][:1]
	case route.World == s.world:
		return rooms[s.instance%len(rooms):][:1]
	default:
		return rooms
	}
}

// ShortName returns a room's id without its region, like "court:1".
func ShortName(id journal.RoomID) string {
	parts := strings.SplitN(string(id), ":", 3)
	return parts[len(parts)-1]
}
