package headless

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

// way is how a storm's players can cross.
type way string

const (
	byButton   way = "by E"
	byAperture way = "through an aperture"
	byAnyWay   way = "by either, or the menu"
)

var ways = []way{byButton, byAperture, byAnyWay}

// cast is who starts where. At their first press of E, each takes a seat or an item.
var cast = []struct {
	name string
	room int
	at   physics.Vec3
}{
	{"ann", 0, physics.Vec3{X: -1.4, Z: -0.7}},
	{"bo", 0, physics.Vec3{X: -1.4, Z: 0.7}},
	{"cy", 0, physics.Vec3{X: 4, Z: 0.5}},
	{"di", 1, physics.Vec3{X: -1.4, Z: -0.7}},
	{"ed", 0, physics.Vec3{X: 5, Z: 1}},
}

// hand is one connection of a player, who may have another to a zombie.
type hand struct {
	*netcode.Client
	name    string
	session room.SessionID
	room    journal.RoomID // The last that it entered.
	notice  string         // The last that it was shown.
}

func (s *storm) populate() {
	for _, who := range cast {
		newcomer := room.Newcomer{Key: journal.Key(keyOf(who.name)), Name: who.name, Credential: credentialOf(who.name), At: &level.Spawn{Position: who.at}}
		h := s.newHand(who.name)
		s.fail(s.await(s.ctx, func(done func(error)) { s.rooms[who.room].Enrol(newcomer, h.session, done) }))
	}
	for _, state := range s.Rooms() {
		state.EachResident(func(_ ecs.Entity, id *sim.Identity) {
			s.keys, s.kinds[id.Kind] = append(s.keys, id.Key), append(s.kinds[id.Kind], id.Key)
		})
	}
	slices.Sort(s.keys)
	s.step()
	s.step()
	for _, h := range s.hands {
		h.Press(sim.Interact)
	}
}

func (s *storm) newHand(name string) *hand {
	h := &hand{Client: netcode.NewClient(netcode.Config{}), name: name}
	h.session = s.network.connect(h.Client, s.Now())
	s.hands = append(s.hands, h)
	return h
}

// reconnect does as a node's gateway does, except that a refusal ends the connection.
func (s *storm) reconnect(name string) *hand {
	h := s.newHand(name)
	found, err := s.config.Journal.Locate(s.ctx, credentialOf(name))
	if err != nil {
		s.fail(err)
		return h
	}
	s.room(found.Traveler.Owner.Room).Resume(found, h.session, func(err error) {
		if err != nil {
			s.network.Session(h.session).Close(err.Error(), true)
		}
	})
	return h
}

func (s *storm) serveHands() {
	s.network.serveClients(s.Now())
	s.hands = slices.DeleteFunc(s.hands, func(h *hand) (closed bool) {
		for _, event := range h.Events() {
			switch e := event.(type) {
			case netcode.Entered:
				h.room = journal.RoomID(e.Room)
			case netcode.Notice:
				h.notice = e.Text
			case netcode.Closed:
				closed, s.network.connections[h.session-1].client = true, nil
			}
		}
		return closed
	})
}

func (s *storm) playAtRandom(by way) {
	for _, who := range cast {
		connected := slices.ContainsFunc(s.hands, func(h *hand) bool { return h.name == who.name })
		if !connected && s.chance(0.2) || len(s.zombies) > 0 && s.chance(0.02) || s.chance(0.001) {
			s.reconnect(who.name)
		}
	}
	for _, h := range s.hands {
		s.act(h, by)
	}
}

func (s *storm) act(h *hand, by way) {
	// The first moments are left for taking seats.
	const boardingTicks = 8
	switch n := s.random.IntN(1000); {
	case s.tick < boardingTicks:
	case n < 150 && by != byButton:
		h.Steer(1, 0)
	case n < 150:
	case n < 155:
		h.Steer(-1, 0)
	case n < 157:
		h.Press(sim.Jump)
	case n < 165, n < 200 && by != byAperture && h.name != "bo":
		h.Press(sim.Interact)
	case n < 200:
	case n < 210 && by == byAnyWay:
		h.Visit(string(s.otherThan(h.room)))
	case n >= 900 && n < 980:
		s.partWithSomething(h, n < 920)
	case n >= 990, n >= 600 && s.target.needsCall():
		h.CallHome(s.anyOf(sim.KindVehicle))
	}
}

// partWithSomething drops an item that the traveler has, or offers it to anyone at all.
func (s *storm) partWithSomething(h *hand, drop bool) {
	state, e := s.Find(h.name)
	if state == nil {
		return
	}
	switch belongings := state.AppendBelongings(nil, e); {
	case len(belongings) == 0:
	case drop:
		h.Drop(state.KeyOf(belongings[0]))
	default:
		h.HandOver(state.KeyOf(belongings[0]), s.anyOf(sim.KindTraveler))
	}
}

// anyOf returns the key of some thing of a kind, wherever it is.
func (s *storm) anyOf(kind sim.Kind) string { return s.kinds[kind][s.random.IntN(len(s.kinds[kind]))] }

func (s *storm) otherThan(id journal.RoomID) journal.RoomID {
	if id == s.rooms[0].site.ID {
		return s.rooms[1].site.ID
	}
	return s.rooms[0].site.ID
}
