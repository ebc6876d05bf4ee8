package scenario

import (
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/internal/headless"
)

const regionID = "sim"

func roomID(name string) string { return "route:" + regionID + ":" + name }

// giveOrders turns a step's names into keys, as a client's menu would. A name
// that means nothing here is passed on as it is, for the room to refuse.
func giveOrders(region *headless.Region, s *assets.Scenario, orders []assets.Order) {
	for _, order := range orders {
		here, traveler := region.Find(order.Traveler)
		for room, state := range region.Rooms() {
			if state != here {
				continue
			}
			command := host.Command{Subject: order.Subject}
			switch order.Action {
			case "visit":
				command.Verb, command.Subject = host.Visit, roomID(order.Subject)
			case "callHome":
				command.Verb, command.Subject = host.CallHome, authoredKey(s, room, order.Subject)
			case "cast":
				command.Verb, command.At = host.Cast, [2]float32{order.At.X, order.At.Z}
			case "drop":
				command.Verb, command.Subject = host.Drop, tracer{state, room}.belongingKey(traveler, order.Subject)
			case "handOver":
				command.Verb, command.Subject = host.HandOver, tracer{state, room}.belongingKey(traveler, order.Subject)
				if there, receiver := region.Find(order.To); there != nil {
					command.Object = there.KeyOf(receiver)
				}
			}
			region.Order(order.Traveler, command)
		}
	}
}

func (t tracer) belongingKey(traveler ecs.Entity, name string) string {
	for _, item := range t.AppendBelongings(nil, traveler) {
		if t.nameOf(item) == name {
			return t.KeyOf(item)
		}
	}
	return name
}

func authoredKey(s *assets.Scenario, room, id string) string {
	worldID, _, _ := strings.Cut(room, ":")
	world := s.Worlds[slices.IndexFunc(s.Worlds, func(l *level.Level) bool { return l.ID == worldID })]
	if i := slices.IndexFunc(world.Objects, func(o level.Object) bool { return o.ID == id }); i >= 0 {
		return sim.KeyIn(roomID(room), &world.Objects[i])
	}
	return id
}
