package sim

import (
	"errors"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// MaxRewind is how many ticks back a ray can be cast: 250 ms.
const MaxRewind = physics.TickRate / 4

// ErrNoHistory means that a ray was to be cast into a past that the room does not keep.
var ErrNoHistory = errors.New("the room keeps no history of where things were: call KeepHistory in OnStart")

// Sight says how someone saw a room.
type Sight interface {
	// TicksBehind returns how long before the last step they saw a thing as it then was.
	TicksBehind(e ecs.Entity) float32
}

// history is where things were on the last few ticks.
type history struct {
	pasts []past // By the entity's slot.
}

// past is one thing's poses, by the tick. It has none from before since.
type past struct {
	entity       ecs.Entity
	since, moved uint64
	poses        [MaxRewind + 1]physics.Pose
}

// KeepHistory has every step from now on remember where things are, for [State.RayAsSeen].
func (s *State) KeepHistory() {
	defer s.tape.begin(callKeepHistory).end()
	if s.history == nil {
		s.history = new(history)
	}
}

// RayAsSeen is [State.Ray] with each thing where it was in someone's sight, up to [MaxRewind] ticks
// ago. Nothing is put back to before it came or was teleported, and what has gone is not there.
func (s *State) RayAsSeen(r Ray, sight Sight) (Hit, error) {
	p, err := probeOf(&r)
	if err != nil {
		return Hit{}, err
	}
	if p.past = s.history; p.past == nil {
		return Hit{}, ErrNoHistory
	}
	for i := range s.history.pasts {
		if e := s.history.pasts[i].entity; s.hasPast(e) {
			if pose := s.poseAsSeen(e, sight); p.passesNear(pose.Position, s.Radius(e)) {
				s.try(&p, e, pose)
			}
		}
	}
	return s.cast(&p), nil
}

func (s *State) hasPast(e ecs.Entity) bool { return s.history.hasMoved(e, s.Tick) && s.Motions.Has(e) }

// poseAsSeen puts a thing in its place on whatever carries it, as clients do. They may draw the two at different ticks.
func (s *State) poseAsSeen(e ecs.Entity, sight Sight) physics.Pose {
	const mostCarriers = maxGenerations + 2
	behind := sight.TicksBehind(e)
	pose := s.history.pasts[slotOf(e)].at(s.Tick, behind)
	for range mostCarriers {
		c := s.Carriers.Get(e)
		if c == nil || !s.hasPast(c.By) {
			break
		}
		carrier := &s.history.pasts[slotOf(c.By)]
		local := carrier.at(s.Tick, behind).Inverse().Mul(pose)
		e, behind = c.By, sight.TicksBehind(c.By)
		pose = carrier.at(s.Tick, behind).Mul(local)
	}
	return pose
}

func (s *State) remember() {
	if s.history == nil {
		return
	}
	s.people.Each(func(e ecs.Entity, m *Motion, _ *Prompt) { s.history.note(e, m.Pose(), s.Tick) })
	s.moving.Each(func(e ecs.Entity, m *Motion) {
		if b := s.bodies.Get(e); b != nil && b.role != roleSensor {
			s.history.note(e, m.Pose(), s.Tick)
		}
	})
}

func slotOf(e ecs.Entity) int { return int(uint32(e.Bits())) }

func (h *history) note(e ecs.Entity, pose physics.Pose, tick uint64) {
	if missing := slotOf(e) + 1 - len(h.pasts); missing > 0 {
		h.pasts = append(h.pasts, make([]past, missing)...)
	}
	p := &h.pasts[slotOf(e)]
	if p.entity != e {
		p.entity, p.since, p.moved = e, tick, 0
	} else if pose != *p.on(tick - 1) {
		p.moved = tick
	}
	*p.on(tick) = pose
}

// cut forgets where a thing was, so that nobody is hit where they were before a respawn.
func (h *history) cut(e ecs.Entity) {
	if h != nil && slotOf(e) < len(h.pasts) {
		h.pasts[slotOf(e)].entity = ecs.Entity{}
	}
}

// hasMoved reports whether a thing is known to have been elsewhere in the last MaxRewind ticks.
func (h *history) hasMoved(e ecs.Entity, now uint64) bool {
	if h == nil || slotOf(e) >= len(h.pasts) {
		return false
	}
	p := &h.pasts[slotOf(e)]
	return p.entity == e && p.moved != 0 && now-p.moved < MaxRewind
}

func (p *past) on(tick uint64) *physics.Pose { return &p.poses[tick%uint64(len(p.poses))] }

func (p *past) at(now uint64, behind float32) physics.Pose {
	behind = max(0, clamp(behind, float32(min(MaxRewind, now-p.since))))
	whole := uint64(behind)
	later, earlier, share := p.on(now-whole), p.on(now-whole-1), behind-float32(whole)
	if share == 0 {
		return *later
	}
	return physics.Pose{Position: later.Position.Lerp(earlier.Position, share), Rotation: later.Rotation.Nlerp(earlier.Rotation, share)}
}
