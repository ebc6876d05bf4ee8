package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// An island is a set of dynamic bodies that touch or are joined. Islands are not kept up from tick to tick: they are
// found by flooding, when one wakes and at a review every RestTicks. So sleep costs an ordinary tick nothing.

// rest is what a review knows about a body.
type rest struct {
	reviewed geom.Pose // at the last review
	rested   bool      // nothing has kept it awake since then
	creeps   uint8     // reviews in a row at which it had hardly moved
	calm     bool      // within a review: it could sleep, and no island has claimed it yet
}

// review puts to sleep the islands whose bodies are all where they were at the last review.
func (s *Scene) review() {
	for body := range s.awake {
		if t := &s.Traits[body]; !t.Sleepless {
			t.calm = s.stayed(body)
			t.reviewed, t.rested = s.Pose(body), true
			if t.calm {
				s.dozed = append(s.dozed, body)
			}
		}
	}
	s.stopRestlessIslands()
	kept := s.dozed[:0]
	for _, body := range s.dozed {
		if t := &s.Traits[body]; t.calm {
			t.calm, kept = false, append(kept, body)
			s.Sleep(body)
		}
	}
	// A crowd that falls asleep frees places all over memory, and whatever took them in that order would miss the cache.
	const crowd = 64
	if s.dozed = kept; len(kept) >= crowd {
		s.mobile.Tidy()
		s.pairs.tidy()
	}
}

// stayed judges by distance rather than speed, which tells a glide or the start of a fall from a tremor.
func (s *Scene) stayed(body int32) bool {
	t, b := &s.Traits[body], &s.Bodies[body]
	if t.Kind == Kinematic {
		return t.rested && b.Reach == 0 && t.reviewed == s.Pose(body)
	}
	if !t.rested || b.Travelled > tuning.CreepSpeed*tuning.Tick {
		t.creeps = 0
		return false
	}
	turn := b.Rotation.Mul(t.reviewed.Rotation.Inverse())
	swing := geom.Mul(geom.V(turn.X, turn.Y, turn.Z).Length(), b.Radius+b.Radius)
	shift := b.Box.Center.Sub(t.reviewed.Position).Length()
	if t.creeps = min(t.creeps+1, tuning.CreepReviews); shift+geom.Mul(swing, tuning.CreepSwing) > tuning.CreepDrift {
		t.creeps = 0
	}
	still := shift+swing < tuning.RestDrift && b.Travelled < tuning.RestSpeed*tuning.Tick
	return still || t.creeps == tuning.CreepReviews && s.gripped(body)
}

// gripped reports whether friction bears on a body. Dry friction either holds or lets go, so if such a body goes on
// creeping or rocking, that is only the solver's error.
func (s *Scene) gripped(body int32) bool {
	for p := range s.pairsOf(body) {
		for _, manifold := range p.manifolds[:p.count] {
			m := &s.manifolds.items[manifold]
			if m.Slide.Length() > geom.Mul(load(m), tuning.GripShare) {
				return true
			}
		}
	}
	return false
}

// stopRestlessIslands takes the calm from every body that touches one without it, directly or through others.
func (s *Scene) stopRestlessIslands() {
	s.island = s.island[:0]
	for _, body := range s.dozed {
		if s.Traits[body].Kind != Dynamic {
			continue
		}
		for other := range s.bearingOn(body) {
			if !s.Traits[other].calm && s.disturbs(other) {
				s.Traits[body].calm, s.island = false, append(s.island, body)
				break
			}
		}
	}
	for next := 0; next < len(s.island); next++ {
		for other := range s.bearingOn(s.island[next]) {
			if t := &s.Traits[other]; t.calm && t.Kind == Dynamic {
				t.calm, s.island = false, append(s.island, other)
			}
		}
	}
}

// bearingOn lists the bodies that touch a body or are joined to it.
func (s *Scene) bearingOn(body int32) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for p := range s.pairsOf(body) {
			if s.touches(p) && !yield(p.other(body)) {
				return
			}
		}
		for joint := range s.jointsOf(body) {
			if !yield(joint.other(body)) {
				return
			}
		}
	}
}

// Sleep stops one awake body and leaves it out of the ticks, until something awake touches it.
func (s *Scene) Sleep(body int32) {
	b := &s.Bodies[body]
	b.Velocity, b.Spin, b.Travelled = geom.Vec3{}, geom.Vec3{}, 0
	s.stopMoving(body)
	s.derive(body)
	s.reinsert(body) // to shed the padding of its last motion
}

func (s *Scene) awake(yield func(int32) bool) {
	for lane := range s.movingCount {
		if !yield(s.movingAt(lane)) {
			return
		}
	}
}

// Stirred lists the bodies that are awake, and those that the last Step put to sleep.
func (s *Scene) Stirred(yield func(int32) bool) {
	for lane := 0; lane < s.movingCount; {
		body := s.movingAt(lane)
		if !yield(body) {
			return
		}
		if s.Traits[body].motion != 0 { // or else it was removed, and another has its lane
			lane++
		}
	}
	for _, body := range s.dozed {
		if s.Asleep(body) && !yield(body) {
			return
		}
	}
}
