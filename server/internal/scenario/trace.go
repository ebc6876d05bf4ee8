package scenario

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// Line is the unrounded state of every room after one tick.
type Line struct {
	Tick  int             `json:"tick"`
	Hash  string          `json:"hash"`
	Rooms map[string]Room `json:"rooms"`
}

// Room lists a room's dynamic and kinematic objects and its travelers, by name.
type Room struct {
	Objects   map[string]Object   `json:"objects"`
	Travelers map[string]Traveler `json:"travelers"`
}

// Object is a dynamic or kinematic object.
type Object struct {
	Position [3]float32 `json:"position"`
	Rotation [4]float32 `json:"rotation"`
	Velocity [3]float32 `json:"velocity"`
}

// Traveler is a traveler, with their position at the feet.
type Traveler struct {
	Position [3]float32 `json:"position"`
	Velocity [3]float32 `json:"velocity"`
	Seat     *string    `json:"seat"`
	Support  *string    `json:"support"`
	Items    []string   `json:"items"`
}

// Trace returns the line for some rooms, given by name.
func Trace(rooms iter.Seq2[string, *sim.State], tick int) Line {
	line := Line{Tick: tick, Rooms: map[string]Room{}}
	var hashes []byte
	for name, state := range rooms {
		hashes = binary.LittleEndian.AppendUint64(hashes, state.Hash())
		line.Rooms[name] = tracer{state, name}.room()
	}
	line.Hash = fmt.Sprintf("%016x", xxhash.Sum64(hashes))
	return line
}

type tracer struct {
	*sim.State
	name string
}

func (t tracer) room() Room {
	room := Room{Objects: map[string]Object{}, Travelers: map[string]Traveler{}}
	ecs.NewQuery2[sim.Identity, sim.Motion](t.World).Each(func(e ecs.Entity, id *sim.Identity, m *sim.Motion) {
		switch q := m.Rotation; id.Kind {
		case sim.KindTraveler:
			room.Travelers[t.Travelers.Get(e).Name] = t.traveler(e, m)
		case sim.KindScenery, sim.KindVehicle, sim.KindCargo, sim.KindProp:
			room.Objects[t.nameOf(e)] = Object{triple(m.Position), [4]float32{q.X, q.Y, q.Z, q.W}, triple(m.Velocity)}
		default:
		}
	})
	return room
}

func (t tracer) traveler(e ecs.Entity, m *sim.Motion) Traveler {
	traveler := Traveler{Position: triple(m.Position), Velocity: triple(m.Velocity), Items: []string{}}
	if seat := t.Seats.Get(e); seat != nil {
		traveler.Seat = new(fmt.Sprintf("%s/%d", t.nameOf(seat.Vehicle), seat.Seat+1))
	}
	if support := t.Stances.Get(e).Support; t.World.Alive(support) {
		traveler.Support = new(t.nameOf(support))
	}
	for _, item := range t.AppendBelongings(nil, e) {
		traveler.Items = append(traveler.Items, t.nameOf(item))
	}
	slices.Sort(traveler.Items)
	return traveler
}

// nameOf returns an object's id, with its home room when it is away from that. A thing
// of a fleet keeps its plain id, unless that is taken where it is a stranger.
// Spawned things share ids, so each but an item has the number from its key.
func (t tracer) nameOf(e ecs.Entity) string {
	id := t.Identities.Get(e)
	if id.Key == sim.TerrainKey {
		return id.Key
	}
	name := t.Objects.Get(e).Definition.ID
	if numbered, _, _ := strings.Cut(id.Key, "@"); id.Kind != sim.KindItem && strings.HasPrefix(numbered, name+"~") {
		name = numbered
	}
	switch home := atlas.ShortName(journal.RoomID(id.Home)); {
	case home == t.name, home == sim.FleetOf(t.name):
		return name
	case home != sim.FleetOf(home):
		return name + "@" + home
	case t.hasNamesake(e):
		world, _, _ := strings.Cut(home, ":")
		return name + "@" + world
	default:
		return name
	}
}

// hasNamesake reports whether anything else here may go by the plain id of e, which is of another world's fleet.
func (t tracer) hasNamesake(e ecs.Entity) (found bool) {
	name := t.Objects.Get(e).Definition.ID
	ecs.NewQuery2[sim.Identity, sim.Object](t.World).Each(func(other ecs.Entity, id *sim.Identity, o *sim.Object) {
		if other != e && o.Definition.ID == name {
			found = found || o.Definition.Fleet || atlas.ShortName(journal.RoomID(id.Home)) == t.name
		}
	})
	return found
}

func triple(v physics.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }
