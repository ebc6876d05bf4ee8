package deputy

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/autopilot"
)

// An observation has up to maxNear loose things within nearRange metres, and as many fixed ones.
const maxNear, nearRange = 16, 40

var kinds = map[sim.Kind]string{
	sim.KindScenery: "platform", sim.KindTraveler: "traveler", sim.KindVehicle: "vehicle", sim.KindItem: "item", sim.KindCargo: "cargo",
}

func (d *Deputy) near() []agent.Thing {
	v, at := d.view, d.view.Self.Pose.Position
	var loose, fixed shortlist
	for i := range v.Things {
		if t := &v.Things[i]; t != v.Self && t != d.body() {
			box := autopilot.Box{Pose: t.Pose}
			if t.Object != nil {
				box.Size = t.Object.Box
			}
			loose.offer(box.Gap(at), func() agent.Thing { return d.describe(t) })
		}
	}
	for _, o := range d.surroundings.scenery {
		box := autopilot.Box{Pose: o.Pose, Size: o.Box}
		fixed.offer(box.Gap(at), func() agent.Thing {
			return agent.Thing{Key: o.ID, Kind: "scenery", Name: o.Label, Position: vector(o.Pose.Position), Yaw: round(o.Pose.Rotation.Yaw()), Size: vector(o.Box)}
		})
	}
	for _, way := range v.Level.Doorways {
		fixed.offer(way.Position.Sub(at).Length(), func() agent.Thing {
			return agent.Thing{Key: way.ID, Kind: "doorway", Name: way.Label, Position: vector(way.Position), Yaw: round(way.Yaw)}
		})
	}
	return append(append([]agent.Thing{}, loose...), fixed...)
}

// shortlist is the nearest things so far, in order.
type shortlist []agent.Thing

// offer describes a thing only if it makes the list, as a room may hold thousands.
func (l *shortlist) offer(distance float32, describe func() agent.Thing) {
	distance = round(distance)
	i, _ := slices.BinarySearchFunc(*l, distance, func(t agent.Thing, distance float32) int { return cmp.Compare(t.Distance, distance) })
	if distance <= nearRange && i < maxNear {
		*l = slices.Insert((*l)[:min(len(*l), maxNear-1)], i, describe())
		(*l)[i].Distance = distance
	}
}

func (d *Deputy) describe(t *netcode.Thing) agent.Thing {
	thing := agent.Thing{Key: t.Key, Kind: kinds[t.Kind], Name: t.Name, Position: vector(t.Pose.Position), Velocity: vector(t.Velocity), Yaw: round(t.Gaze.Yaw)}
	if t.Object != nil {
		thing.Yaw, thing.Size = round(t.Pose.Rotation.Yaw()), vector(t.Object.Box)
	}
	if in := d.view.Thing(cmp.Or(t.Vehicle, t.Holder)); in != nil {
		thing.In = in.Key
	}
	if t.Vehicle != 0 {
		thing.Seat = t.Seat + 1
	}
	return thing
}
