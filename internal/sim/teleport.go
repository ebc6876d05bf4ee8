package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// Teleported is on a thing that has been teleported in this room. Clients cut to its new place when the count changes.
type Teleported struct {
	Count uint8 `field:"count"`
	// A traveler's gaze is their client's to set, so that is told the Yaw to take, and the low half of the next tick.
	Yaw      float32 `field:"yaw" steps:"512"`
	TurnedAt uint32  `field:"turnedAt"`
}

// Teleport puts a thing exactly at a pose, at rest, with all that is aboard it, joined to it or attached to it.
// A seated traveler leaves their seat behind, and stays upright. The zero rotation keeps the one that it has.
func (s *State) Teleport(e ecs.Entity, to physics.Pose) error {
	if err := cmp.Or(s.checkChangeable(e), checkPose(to)); err != nil {
		return err
	}
	root := s.leaderOf(e)
	if s.joints.Has(root) && (s.joints.Get(root).to.IsZero() || s.World.Alive(s.joints.Get(root).to)) {
		return fmt.Errorf("%s is held in its place by a joint", s.KeyOf(e))
	}
	defer s.tape.begin(callTeleport).thing(e).pose(to).end()
	turns := to.Rotation != physics.Quat{}
	to = turnedAs(to, s.poseOf(e).Rotation)
	switch {
	case s.isFixture(e):
		s.teleportFixture(e, to)
		return nil
	case s.Travelers.Has(e):
		to.Rotation = physics.QuatFromYaw(to.Rotation.Yaw())
	case root != e:
		to = to.Mul(s.poseOf(e).Inverse()).Mul(s.poseOf(root))
	}
	s.jump(root, func(island []ecs.Entity) {
		s.halt(island)
		s.loosen(root)
		s.carry(island, to)
		s.syncAll(island)
	})
	if turns {
		s.announceGaze(e)
	}
	return nil
}

// Respawn puts a thing back where it starts, on the nearest free spot: an object
// where this room's level has it, and anything else by the spawn.
func (s *State) Respawn(e ecs.Entity) error {
	if err := s.checkChangeable(e); err != nil {
		return err
	}
	if s.kind(e) == KindProjectile || s.Attachments.Has(e) || s.kind(e) == KindProp && !s.isAuthoredHere(e) {
		return fmt.Errorf("%s has no place of its own to go back to", s.KeyOf(e))
	}
	defer s.tape.begin(callRespawn).thing(e).end()
	if s.kind(e) == KindProp {
		s.teleportFixture(e, s.definition(e).Pose)
		return nil
	}
	s.jump(s.leaderOf(e), s.bringBack)
	s.announceGaze(e)
	return nil
}

func (s *State) teleportFixture(e ecs.Entity, to physics.Pose) {
	if frame, ok := s.PoseOf(s.ParentOf(e)); ok {
		to = frame.Inverse().Mul(to)
	}
	s.put(e, to)
	s.cut(s.Family(e))
}

// jump has all that goes with a root moved, and tells clients not to draw it on its way.
func (s *State) jump(root ecs.Entity, move func(island []ecs.Entity)) {
	if s.Seats.Has(root) {
		s.unseat(root, s.Motions.Get(root).Position, physics.Vec3{})
	}
	island := s.entourage(root)
	move(island)
	if c := s.Carriers.Get(root); c != nil {
		*c = Carried{}
	}
	s.cut(island)
}

// announceGaze tells a traveler's client which way they now face. The riders of a teleported vehicle turn with it untold.
func (s *State) announceGaze(e ecs.Entity) {
	if gaze := s.Gazes.Get(e); gaze != nil {
		t := s.Teleports.Get(e)
		t.Yaw, t.TurnedAt = gaze.Yaw, uint32(s.Tick+1)
	}
}

// entourage returns a root's island, and whatever else is joined to it.
func (s *State) entourage(root ecs.Entity) []ecs.Entity {
	island := s.Island(root)
	for _, joined := range s.train(root) {
		if !slices.Contains(island, joined) {
			island = append(island, s.Family(joined)...)
		}
	}
	return island
}

func (s *State) syncAll(things []ecs.Entity) {
	for _, e := range things {
		if s.Motions.Has(e) {
			s.sync(e)
		}
	}
}

func (s *State) cut(things []ecs.Entity) {
	for _, e := range things {
		if t := s.Teleports.Get(e); t != nil {
			t.Count++
		} else if s.Motions.Has(e) {
			s.Teleports.Set(e, Teleported{Count: 1})
		}
		s.history.cut(e)
		s.noteChange(e)
	}
}
