// Package autopilot works out the controls that take a vehicle or a walker along a path.
// It does no I/O and reads no clock: the same trip and scenes give the same controls.
package autopilot

import (
	"time"

	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
)

// Lengths, in metres.
const (
	// startRange is how near its first point a trip starts there, though a lap's last leg may be nearer.
	startRange = 15
	// searchRange is how far progress can change at once, so that a path may cross itself.
	searchRange = 8
	// lostRange is how far beyond its width a path is looked for afresh.
	lostRange = 20
	// endRange is how near the end counts as there.
	endRange = 0.5
)

// Controls are a player's axes, and why they ask for less than full speed.
type Controls struct {
	Forward, Right float32
	Reason         agent.Reason
}

// Trip is one journey along a path.
type Trip struct {
	Path *Path
	// Distance is how far along the path the traveler is, and Offset how far to its right.
	Distance, Offset float32
	Finished         bool

	begun bool
	// lane is the offset that it is making for, and aim the one that it steers by meanwhile.
	lane, aim        float32
	at, moved, until time.Duration // When it last drove, was last moving, and will have backed away.
}

// Locate brings the trip's progress up to date.
func (t *Trip) Locate(position physics.Vec3) {
	if t.Finished {
		return
	}
	var gap float32
	p := t.Path
	t.Distance, gap, t.Offset = p.nearest(position, t.Distance-searchRange, t.Distance+searchRange)
	if gap > p.width+lostRange || !t.begun && gap > startRange {
		t.Distance, gap, t.Offset = p.nearest(position, 0, p.Length())
	}
	if !t.begun {
		t.begun, t.lane = true, clamp(t.Offset, -p.width/2, p.width/2)
		t.aim = t.lane
	}
	t.Finished = t.Distance >= p.Length()-endRange && gap <= p.width/2+endRange
}

// Walk returns the controls of a walker, and the way to face for them.
func (t *Trip) Walk(position physics.Vec3) (controls Controls, facing physics.Vec3) {
	const sight = 1.5
	if t.Finished {
		return Controls{Reason: agent.Arrived}, facing
	}
	facing = t.Path.At(min(t.Distance+sight, t.Path.Length()), 0).Sub(flat(position))
	return Controls{Forward: min(1, facing.Length()/sight)}, facing
}
