package sim

import (
	"iter"
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
)

// FleetOf returns the home of the things that a room shares with its world's other rooms:
// its name with "fleet" for the instance, like route:west:court:fleet.
func FleetOf(room string) string { return room[:strings.LastIndexByte(room, ':')+1] + "fleet" }

// IsSameWorld reports whether two rooms, or homes, are of one world.
func IsSameWorld(a, b string) bool {
	return a != "" && b != "" && a[:strings.LastIndexByte(a, ':')+1] == b[:strings.LastIndexByte(b, ':')+1]
}

// KeyIn returns the key of what a room has of one of its level's objects. Scenery has keys
// of its own, as a copy that was saved while its object could move may still exist.
func KeyIn(room string, o *level.Object) string {
	if kindOf(o) == KindScenery {
		return sceneryKey(o.ID, room)
	}
	return thingKey(o.ID, homeIn(room, o))
}

func homeIn(room string, o *level.Object) string {
	if o.Fleet {
		return FleetOf(room)
	}
	return room
}

// Fleet yields the identity and first record of each thing that exists once among a room
// and its world's others. [State.Populate] does not make these: the journal gives them to one room.
func (b *Blueprint) Fleet(room string) iter.Seq2[Identity, []byte] { return fleetOf(b.objects, room) }

func fleetOf(objects []Object, room string) iter.Seq2[Identity, []byte] {
	return func(yield func(Identity, []byte) bool) {
		n := NewEntities()
		for _, object := range objects {
			if !object.Definition.Fleet {
				continue
			}
			if e := n.author(object, room); !yield(*n.Identities.Get(e), n.AppendRecord(nil, e)) {
				return
			}
		}
	}
}

// author makes an object as its level has it.
func (n *Entities) author(object Object, room string) ecs.Entity {
	o := object.Definition
	e := n.create(Identity{Key: KeyIn(room, o), Home: homeIn(room, o), Kind: kindOf(o)})
	n.Objects.Set(e, object)
	n.Motions.Set(e, Motion{Position: o.Pose.Position, Rotation: o.Pose.Rotation, Velocity: o.Velocity})
	return e
}

// foundedVersion is that of a fleet thing's row until it first moves.
const foundedVersion = 1

// isAtHome reports whether this room's level is the one that authored a thing.
func (s *State) isAtHome(id *Identity) bool { return id.Home == s.room || id.Home == FleetOf(s.room) }

// hasNeverLeft reports whether a thing has only ever been in this room, and in nobody's hands.
func (s *State) hasNeverLeft(id *Identity) bool {
	return id.Home == s.room && id.Version == 0 || id.Version == foundedVersion && id.Home == FleetOf(s.room)
}
