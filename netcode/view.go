package netcode

import (
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// View is what should be drawn at one moment.
type View struct {
	// Scene is the traveler's room. Through an aperture it changes as they are
	// predicted to pass, a round trip before [Entered] says so.
	Scene
	// Self is the player's traveler, among Things. It is nil until they have [Appeared].
	Self *Thing
	// Gaze is where the player looks, in the world, with no network delay.
	Gaze   Gaze
	Prompt Prompt
	// Openings are the doorways near the traveler that have been staged.
	Openings []Opening
	// Passed is set in the first view after the traveler has gone through an aperture, either way.
	// Shift then takes the last view's coordinates to this one's, so that a camera can carry on.
	Passed bool
	Shift  physics.Pose
}

// Prompt is what the interact button would do.
type Prompt struct {
	Action Action
	// Label names the item, vehicle or door. For a doorway or a usable object it is the
	// whole prompt, and empty until the level has been loaded.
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

	Gaze     Gaze // A traveler's.
	Grounded bool // A traveler is standing or seated.
	Swimming bool
	Flying   bool   // A traveler is in god mode.
	Limp     bool   // A traveler has been thrown by a crash, and is not yet getting up.
	Support  uint32 // The moving thing that carries a traveler.
	Vehicle  uint32 // The vehicle in which a traveler is seated.
	Seat     int    // From 0, which drives.
	Holder   uint32 // The traveler who carries an item.
	Count    int    // How many of its kind an item stands for.
	Wheels   Wheels
}

// View returns the room at a moment: the player's own traveler and what is close
// to them as predicted, and the rest between snapshots. Call [Client.Update] just
// before. It does not allocate once warm, and the result is valid until the next call.
func (c *Client) View(now time.Duration) *View {
	if c.shown == nil {
		return c.viewOf(0, now)
	}
	return c.viewOf(c.shown.clock.tickToShow(now), now)
}

// Tick returns the room's tick in the newest snapshot, and 0 before the first.
func (c *Client) Tick() uint64 {
	if c.shown == nil {
		return 0
	}
	return c.shown.snapshots.header.Capture * protocol.TicksPerDatagram
}

// ViewAt is [Client.View] for a program, which wants the news and no smooth motion. What
// is not predicted is as on a tick of the room: [Client.Tick], or up to 20 before it.
func (c *Client) ViewAt(tick uint64, now time.Duration) *View { return c.viewOf(float64(tick), now) }

func (c *Client) viewOf(tick float64, now time.Duration) *View {
	v, p := &c.view, c.shown
	*v = View{Openings: v.Openings[:0], Gaze: v.Gaze}
	if p == nil {
		return v
	}
	m := moment{home: p, tick: tick, input: c.pilot.inputTime(now), stride: p.clock.stride, seconds: float32(max(0, now-c.viewed).Seconds())}
	self, crossing := p.track(p.Self), p.passage()
	if c.viewed = now; self != nil {
		m.eye = self.drawn.Pose.Position
	}
	if h := &p.snapshots.header; h.Applied > 0 {
		acts := m.input + protocol.MeanInputAge + float64(h.Tick()) - float64(h.Applied)
		c.pilot.view = protocol.HindsightOf(acts-tick, p.predictor != nil && p.predictor.active())
	}
	p.draw(&m)
	p.drawBeyond(m, now)
	p.compose(crossing)
	for l := range p.linked {
		l.room.compose(nil)
	}

	onward, turn := bearing{shift: inPlace}, p.Turn
	if crossing == nil {
		p.showOpenings(v)
	} else {
		p.showCrossing(v, crossing)
		onward, turn = bearing{1, crossing.shift}, turn+crossing.turn
	}
	if v.Shift = inPlace; onward.ahead != c.bearing.ahead {
		v.Passed, v.Shift = true, onward.shift.Mul(c.bearing.shift)
	}
	c.bearing = bearing{onward.ahead, onward.shift.Inverse()}

	if v.Self != nil && c.entered && !c.arrival.reconnected {
		c.Look(p.heading.turn(p.track(self.drawn.Support)), 0)
		gaze := c.pilot.controls.Gaze
		v.Gaze = sim.Gaze{Yaw: physics.WrapAngle(gaze.Yaw + turn), Pitch: gaze.Pitch}
		v.Self.Gaze = v.Gaze
	}
	return v
}

func (p *replica) prompt() Prompt {
	world := p.level
	said := orZero(p.entities.Prompts.Get(p.entities.BySerial(p.Self)))
	prompt := Prompt{Action: said.Action}
	if target := p.entities.Objects.Get(said.Target); target != nil {
		prompt.Label = target.Definition.Label
	} else if (said.Action == sim.ActionEnter || said.Action == sim.ActionTravel) && world != nil && int(said.Doorway) < len(world.Doorways) {
		prompt.Label = world.Doorways[said.Doorway].Label
	} else if said.Action == sim.ActionUse && world != nil && int(said.Object) < len(world.Objects) {
		prompt.Label = world.Objects[said.Object].Use
	}
	return prompt
}

// heading follows whatever carries the player.
type heading struct {
	serial uint32
	yaw    float32
}

// turn returns how far the support has turned since the last call.
func (c *heading) turn(support *track) float32 {
	before := *c
	*c = heading{}
	if support == nil {
		return 0
	}
	*c = heading{serial: support.Serial, yaw: support.drawn.Pose.Rotation.Yaw()}
	if before.serial != c.serial {
		return 0
	}
	return physics.WrapAngle(c.yaw - before.yaw)
}
