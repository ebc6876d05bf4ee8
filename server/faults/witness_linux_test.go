package faults

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// askEvery is how many snapshots a courier waits before asking again, or believing that its hands are empty.
const askEvery = 10

// courier takes a lamp, carries it to the next room and drops it, over and over. It asks
// for each until it is shown, and then notes it. The drop proves where it is, as a guest's waits.
// If a crossing that it was shown is aborted, it drops the lamp where it set out.
type courier struct {
	*player
	history    *history
	shown      []move // Its own part of the history, in order.
	deliveries atomic.Int64
	// retiring has it stop after this delivery, and then set retired.
	retiring, retired atomic.Bool

	from, lamp  string // The room where it last had empty hands, and what it has taken there.
	since       time.Time
	dropping    bool
	emptyHanded int // Snapshots in a row.
	dashed      bool
}

func (c *courier) look(view *netcode.View) {
	held, nearest := lampsOf(view)
	if c.emptyHanded++; held != "" {
		c.emptyHanded = 0
	}
	if c.from == "" {
		c.from, c.since = c.room, time.Now()
	}
	switch due := c.snapshots.Load()%askEvery == 0; {
	case c.retired.Load():
	case c.lamp == "" && held != "":
		c.lamp = held
		c.client.Steer(0, 0)
		c.note(move{held, c.from, view.Self.Key})
	case c.lamp == "" && nearest != nil:
		c.fetch(view, nearest.Pose.Position.Sub(view.Self.Pose.Position), due)
	case c.lamp != "" && c.emptyHanded >= askEvery:
		c.note(move{view.Self.Key, c.from, c.room}, move{c.lamp, view.Self.Key, c.room})
		c.from, c.lamp, c.dropping, c.dashed = c.room, "", false, false
		c.deliveries.Add(1)
		c.retired.Store(c.retiring.Load())
	case c.lamp != "" && !c.dashed:
		c.dashed = c.dash(view)
	case held == "" || !due:
	case c.room == c.from && !c.dropping:
		c.client.Visit(nextHall(c.from))
	default:
		c.dropping = true
		c.client.Drop(held)
	}
}

func (c *courier) note(moves ...move) {
	shown := time.Now()
	for _, m := range moves {
		c.history.add(m, c.since, shown)
	}
	c.shown, c.since = append(c.shown, moves...), shown
}

// dash runs, as it does at no other time, until the room has seen that. Commands can overtake
// inputs, so until then a repeated press may be on its way, which would undo the drop.
func (c *courier) dash(view *netcode.View) (seen bool) {
	const fasterThanFetching = 3
	velocity := view.Self.Velocity
	if velocity.Y = 0; velocity.Length() > fasterThanFetching {
		c.client.Steer(0, 0)
		return true
	}
	c.client.Steer(1, 0)
	return false
}

func (c *courier) fetch(view *netcode.View, offset physics.Vec3, press bool) {
	if offset.Length() > 1.5 {
		c.client.Look(physics.WrapAngle(float32(math.Atan2(float64(-offset.X), float64(-offset.Z)))-view.Gaze.Yaw), 0)
		c.client.Steer(0.5, 0)
	} else if c.client.Steer(0, 0); press {
		c.client.Press(sim.Interact)
	}
}

func lampsOf(view *netcode.View) (held string, nearest *netcode.Thing) {
	distance := func(t *netcode.Thing) float32 { return t.Pose.Position.Sub(view.Self.Pose.Position).Length() }
	for i := range view.Things {
		switch thing := &view.Things[i]; {
		case thing.Kind != sim.KindItem:
		case thing.Holder == view.Self.Serial:
			held = thing.Key
		case thing.Holder == 0 && (nearest == nil || distance(thing) < distance(nearest)):
			nearest = thing
		}
	}
	return held, nearest
}

// pacer walks down a long road, so that the ground that it loses is the motion that was rewound.
type pacer struct {
	*player
	// progress is how long it has walked for, by where it is, and rewound the most of that which it has lost at once.
	progress, rewound atomic.Int64
}

func (p *pacer) look(view *netcode.View) {
	const walkingSpeed = 4
	p.client.Steer(1, 0)
	progress := int64(float64(-view.Self.Pose.Position.Z) / walkingSpeed * float64(time.Second))
	p.rewound.Store(max(p.rewound.Load(), p.progress.Swap(progress)-progress))
}
