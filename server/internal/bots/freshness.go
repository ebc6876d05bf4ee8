package bots

import (
	"iter"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
)

const (
	snapshotEvery = time.Second / 30
	// nearby is in metres, and leastWalk in m/s.
	nearby, leastWalk = 10, 0.5
)

// freshness measures the gaps between updates of other travelers who are walking.
// Those at rest, or who ride, may rightly get no update at all.
type freshness struct {
	ages                 map[uint32]time.Duration // As of the last snapshot.
	nearbyMs, farthestMs histogram
}

// note takes the ages after a fresh snapshot, and a recent view.
func (f *freshness) note(ages iter.Seq2[uint32, time.Duration], view *netcode.View) {
	if view == nil || view.Self == nil {
		return
	}
	if f.ages == nil {
		f.ages = map[uint32]time.Duration{}
	}
	var farthest float32
	var farthestGap time.Duration
	for serial, age := range ages {
		other := view.Thing(serial)
		if other == nil || other == view.Self || other.Kind != sim.KindTraveler {
			continue
		}
		before, wasWalking := f.ages[serial]
		if other.Support != 0 || other.Vehicle != 0 || other.Velocity.Length() < leastWalk {
			delete(f.ages, serial)
			continue
		}
		var gap time.Duration
		if f.ages[serial] = age; age == 0 && wasWalking {
			gap = before + snapshotEvery
		}
		distance := other.Pose.Position.Sub(view.Self.Pose.Position).Length()
		if distance <= nearby && gap > 0 {
			f.nearbyMs.add(float32(milliseconds(gap)), 1)
		}
		if distance >= farthest {
			farthest, farthestGap = distance, gap
		}
	}
	if farthestGap > 0 {
		f.farthestMs.add(float32(milliseconds(farthestGap)), 1)
	}
}
