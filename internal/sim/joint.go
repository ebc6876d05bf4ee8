package sim

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

var jointKinds = [...]physics.JointKind{level.Hinge: physics.Hinge, level.Ball: physics.Ball, level.Fixed: physics.Fixed}

// anchorOf returns what e's definition joins it to, which is zero for the world,
// and whether that is here.
func (s *State) anchorOf(e ecs.Entity) (to ecs.Entity, ok bool) {
	j, home := s.definition(e).Joint, s.Identities.Get(e).Home
	switch {
	case j == nil:
		return ecs.Entity{}, false
	case j.To == "":
		return ecs.Entity{}, home == s.room
	}
	if suffix := s.spawnSuffix(e); suffix != "" {
		to = s.ByKey(j.To + suffix)
	} else {
		to = cmp.Or(s.ByKey(sceneryKey(j.To, home)), s.ByKey(thingKey(j.To, home)))
	}
	return to, !to.IsZero()
}

func (s *State) embodyJoint(e ecs.Entity) {
	to, ok := s.anchorOf(e)
	if !ok || to == e || !s.bodies.Has(e) || !to.IsZero() && !s.bodies.Has(to) {
		return
	}
	j := s.definition(e).Joint
	s.physics.AddJoint(physics.JointSettings{
		Kind: jointKinds[j.Type], A: s.bodyOf(e), B: s.bodyOf(to), FrameA: j.Own, FrameB: j.Other,
		Limited: j.Least != j.Most, Lower: j.Least, Upper: j.Most, Friction: j.Friction, Collide: j.Collide,
	})
	s.joints.Set(e, joint{to})
}

// leaderOf returns the last dynamic body in e's chain of joints.
func (s *State) leaderOf(e ecs.Entity) ecs.Entity {
	for range maxStack {
		j := s.joints.Get(e)
		if j == nil || !s.World.Alive(j.to) || s.isFixture(j.to) {
			break
		}
		e = j.to
	}
	return e
}

// train returns root and all that is joined to it, each after what holds it.
func (s *State) train(root ecs.Entity) []ecs.Entity {
	train := []ecs.Entity{root}
	for i := 0; i < len(train); i++ {
		s.joined.Each(func(e ecs.Entity, j *joint, _ *Motion) {
			if j.to == train[i] && e != root {
				train = append(train, e)
			}
		})
	}
	return train
}

// span returns how far from its first body's centre a train reaches.
func (s *State) span(train []ecs.Entity) (radius float32) {
	centre := s.Motions.Get(train[0]).Position
	for _, e := range train {
		radius = max(radius, s.Motions.Get(e).Position.Sub(centre).Length()+s.Radius(e))
	}
	return radius
}

// straighten turns an island's joints back to how they were authored.
func (s *State) straighten(island []ecs.Entity) {
	for _, e := range s.train(island[0])[1:] {
		if j := s.definition(e).Joint; slices.Contains(island, e) {
			pose := s.Motions.Get(s.joints.Get(e).to).Pose().Mul(j.Other).Mul(j.Own.Inverse())
			s.Motions.Get(e).Position, s.Motions.Get(e).Rotation = pose.Position, pose.Rotation.Normalized()
		}
	}
}
