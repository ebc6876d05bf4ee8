package netcode

import (
	"cmp"
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/physics"
)

// View is the room as it should be drawn at one moment.
type View struct {
	// Self is the player's traveler, among Things. It is nil until the first
	// snapshot that holds it.
	Self *Thing
	// Gaze is where the player looks, in the world, with no network delay.
	Gaze   sim.Gaze
	Prompt Prompt
	// Things are in order of serial. A thing joins them with its first
	// snapshot, a moment after it has [Appeared].
	Things []Thing
	// Level is nil until it has been loaded.
	Level *level.Level
}

// Prompt is what the interact button would do.
type Prompt struct {
	Action sim.Action
	// Label names the item, vehicle or doorway. It is empty for a doorway until
	// the level has been loaded.
	Label string
}

// Thing is a traveler, a vehicle, an item or another moving object.
type Thing struct {
	*Description
	State
}

// State is what changes about a thing. A serial of 0 stands for none.
type State struct {
	// Pose is of the centre, or of a traveler's feet. A seated traveler has its
	// seat's point and its vehicle's rotation, and a held item its holder's pose.
	Pose     physics.Pose
	Velocity physics.Vec3

	Gaze     sim.Gaze // A traveler's.
	Grounded bool     // A traveler is standing or seated.
	Swimming bool
	Support  uint32 // The moving thing that carries a traveler.
	Vehicle  uint32 // The vehicle in which a traveler is seated.
	Seat     int    // From 0, which drives.
	Holder   uint32 // The traveler who carries an item.
	Wheels   sim.Wheels
}

// Thing returns the thing with the serial, or nil.
func (v *View) Thing(serial uint32) *Thing {
	i, ok := slices.BinarySearchFunc(v.Things, serial, func(t Thing, serial uint32) int { return cmp.Compare(t.Serial, serial) })
	if !ok {
		return nil
	}
	return &v.Things[i]
}

// View returns the room at a moment, between snapshots. It does not allocate
// once warm, and the result is valid until the next call.
func (c *Client) View(now time.Duration) *View {
	v, p := &c.view, c.replica
	*v = View{Things: v.Things[:0], Gaze: v.Gaze}
	if p == nil {
		return v
	}
	tick := p.clock.tickToShow(now)
	for _, t := range p.tracks {
		if t.count > 0 {
			v.Things = append(v.Things, Thing{&t.Description, t.at(tick)})
		}
	}
	v.attach()
	v.Level, v.Self = c.levels[p.Release], v.Thing(p.Self)
	v.Prompt = p.prompt(v.Level)
	if c.entered && v.Self != nil {
		c.Look(p.carrier.turn(v.Thing(v.Self.Support)), 0)
		gaze := c.pilot.next.Gaze
		v.Gaze = sim.Gaze{Yaw: physics.WrapAngle(gaze.Yaw + p.Turn), Pitch: gaze.Pitch}
		v.Self.Gaze = v.Gaze
	}
	return v
}

// attach puts riders on their seats and items in their holders' hands, so that
// they cannot drift apart when their snapshots do.
func (v *View) attach() {
	for i := range v.Things {
		rider := &v.Things[i]
		if rider.Vehicle == 0 {
			continue
		}
		if cart := v.Thing(rider.Vehicle); cart != nil && hasSeat(cart.Object, rider.Seat) {
			rider.Pose = physics.Pose{Position: cart.Pose.Apply(sim.SeatPoint(cart.Object, rider.Seat)), Rotation: cart.Pose.Rotation}
		}
	}
	for i := range v.Things {
		if item := &v.Things[i]; item.Holder != 0 {
			if holder := v.Thing(item.Holder); holder != nil {
				item.Pose = holder.Pose
			}
		}
	}
}

func hasSeat(o *level.Object, seat int) bool {
	return o != nil && o.Vehicle != nil && seat < len(o.Vehicle.Seats)
}

func (p *replica) prompt(world *level.Level) Prompt {
	said := orZero(p.entities.Prompts.Get(p.entities.BySerial(p.Self)))
	prompt := Prompt{Action: said.Action}
	if target := p.entities.Objects.Get(said.Target); target != nil {
		prompt.Label = target.Definition.Label
	} else if (said.Action == sim.ActionEnter || said.Action == sim.ActionTravel) && world != nil && int(said.Doorway) < len(world.Doorways) {
		prompt.Label = world.Doorways[said.Doorway].Label
	}
	return prompt
}

// carrier follows the heading of whatever carries the player.
type carrier struct {
	serial uint32
	yaw    float32
}

// turn returns how far the support has turned since the last call.
func (c *carrier) turn(support *Thing) float32 {
	before := *c
	*c = carrier{}
	if support == nil {
		return 0
	}
	*c = carrier{serial: support.Serial, yaw: support.Pose.Rotation.Yaw()}
	if before.serial != c.serial {
		return 0
	}
	return physics.WrapAngle(c.yaw - before.yaw)
}
