package sim

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// maxGenerations is the longest chain of children under one thing.
	maxGenerations = 8
	// maxOffset is the farthest that a child is attached from its parent, in metres.
	maxOffset = 10_000
)

// Attached is on a child, which goes wherever its parent does.
type Attached struct {
	// Parent is zero for clients if it is static scenery.
	Parent ecs.Entity `field:"parent"`
	// Solid says that nothing pushes the head of its family, so it can collide without pushing that.
	Solid bool `field:"solid"`
}

// mount is a child's pose in its parent's frame.
type mount struct {
	Position physics.Vec3 `field:"position"`
	Rotation physics.Quat `field:"rotation"`
}

// ParentOf returns what e is attached to, or the zero Entity.
func (s *State) ParentOf(e ecs.Entity) ecs.Entity { return s.childOf.Target(e) }

// Children yields what is attached directly to e. Nothing may be attached or destroyed meanwhile.
func (s *State) Children(e ecs.Entity) iter.Seq[ecs.Entity] { return s.childOf.Sources(e) }

// Family returns e and all that is attached to it, directly or not, each after its parent.
func (s *State) Family(e ecs.Entity) []ecs.Entity { return s.withChildren([]ecs.Entity{e}) }

func (s *State) withChildren(list []ecs.Entity) []ecs.Entity {
	for i := 0; i < len(list); i++ {
		list = slices.AppendSeq(list, s.childOf.Sources(list[i]))
	}
	return list
}

// SetParent attaches a prop or a loose body to a parent, where it is now, or with the zero parent lets it go.
func (s *State) SetParent(child, parent ecs.Entity) error {
	if err := s.checkChild(child); err != nil {
		return err
	}
	if !parent.IsZero() {
		if err := s.checkParent(parent, s.Motions.Get(child).Position, s.generationsUnder(child)); err != nil {
			return err
		}
		if s.descends(parent, child) {
			return fmt.Errorf("%s cannot be attached to itself, or to one of its own children", s.KeyOf(child))
		}
	}
	defer s.tape.begin(callSetParent).thing(child).thing(parent).end()
	if parent.IsZero() {
		s.detach(child)
		return nil
	}
	s.glides.Remove(child)
	s.attach(child, parent)
	s.refit(child)
	return nil
}

func (s *State) checkChild(e ecs.Entity) error {
	if err := cmp.Or(s.checkChangeable(e), s.checkSettled(e)); err != nil {
		return err
	}
	if kind := s.kind(e); kind != KindProp && kind != KindCargo {
		return fmt.Errorf("%s cannot be a child: travelers, vehicles, items and projectiles go their own way", s.KeyOf(e))
	}
	if s.definition(e).Joint != nil || slices.ContainsFunc(s.Family(e), func(e ecs.Entity) bool { return len(s.train(e)) > 1 }) {
		return fmt.Errorf("%s cannot be a child: a joint holds it", s.KeyOf(e))
	}
	return nil
}

// checkParent judges a parent for a child at a position, which has some generations under it.
func (s *State) checkParent(parent ecs.Entity, at physics.Vec3, generations int) error {
	if err := cmp.Or(s.checkPresent(parent), s.checkSettled(parent)); err != nil {
		return fmt.Errorf("the parent: %w", err)
	}
	if kind := s.kind(parent); kind == KindItem || kind == KindProjectile || s.KeyOf(parent) == TerrainKey {
		return errors.New("an item, a projectile or the terrain cannot be a parent")
	}
	if _, above := s.headOf(parent); above+1+generations > maxGenerations {
		return fmt.Errorf("children can be nested only %d deep", maxGenerations)
	}
	pose, _ := s.PoseOf(parent)
	return checkLength("offset from the parent", at.Sub(pose.Position), maxOffset, "m")
}

// headOf returns the ancestor of e that has no parent, and how many generations up that is.
// It gives up beyond maxGenerations, as records from different saves could make a ring.
func (s *State) headOf(e ecs.Entity) (head ecs.Entity, generations int) {
	for a := s.Attachments.Get(e); a != nil && s.World.Alive(a.Parent) && generations <= maxGenerations; a = s.Attachments.Get(e) {
		e, generations = a.Parent, generations+1
	}
	return e, generations
}

// descends reports whether e is the ancestor, or is attached to it however indirectly.
func (s *State) descends(e, ancestor ecs.Entity) bool {
	for ; !e.IsZero(); e = s.ParentOf(e) {
		if e == ancestor {
			return true
		}
	}
	return false
}

func (s *State) generationsUnder(e ecs.Entity) (most int) {
	for child := range s.childOf.Sources(e) {
		most = max(most, 1+s.generationsUnder(child))
	}
	return most
}

// attach gives a child its saved components, for where it and its parent are.
func (s *State) attach(child, parent ecs.Entity) {
	frame, _ := s.PoseOf(parent)
	s.attachAt(child, parent, frame.Inverse().Mul(s.Motions.Get(child).Pose()))
}

func (s *State) attachAt(child, parent ecs.Entity, local physics.Pose) {
	s.Attachments.Set(child, Attached{Parent: parent})
	s.mounts.Set(child, mount{local.Position, local.Rotation.Normalized()})
}

// detach lets a child go. A loose body keeps its velocity, and a prop stops.
func (s *State) detach(e ecs.Entity) {
	if s.Attachments.Has(e) {
		s.orphan(e)
		s.refit(e)
	}
}

func (s *State) orphan(e ecs.Entity) {
	s.Attachments.Remove(e)
	s.mounts.Remove(e)
	s.glides.Remove(e)
	s.childOf.Remove(e)
	if m := s.Motions.Get(e); m != nil {
		if m.Asleep = false; s.kind(e) == KindProp {
			m.Velocity, m.Spin = physics.Vec3{}, physics.Vec3{}
		}
	}
	if c := s.Carriers.Get(e); c != nil {
		*c = Carried{}
	}
}

// adopt derives the rest from a child's saved components, or lets it go if it has no parent here.
func (s *State) adopt(e ecs.Entity) {
	a := s.Attachments.Get(e)
	if a == nil {
		return
	}
	head, generations := s.headOf(e)
	if _, placed := s.PoseOf(a.Parent); !placed || generations > maxGenerations || !s.mounts.Has(e) {
		s.orphan(e)
		return
	}
	a.Solid = s.kind(head) == KindScenery || s.kind(head) == KindProp
	s.childOf.Set(e, a.Parent)
	s.Carriers.Set(e, Carried{})
}

// refit brings a family's bodies up to date with a change of its head's parent.
func (s *State) refit(head ecs.Entity) {
	s.adopt(head)
	for _, e := range s.Family(head) {
		s.adopt(e)
		s.recast(e)
		s.sync(e)
	}
	s.placeFamily(head)
}
