package sim

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// fate is why a thing that this room authored is not in it.
type fate uint8

const (
	editedOut fate = iota + 1 // It comes back if its object does.
	departed                  // It is elsewhere or has been destroyed, so it must not be made again.
)

func (s *State) reviseThings(edits []edit) {
	var fresh, displaced []ecs.Entity
	for i := range edits {
		edit := &edits[i]
		o := edit.after.Definition
		if o == nil || kindOf(o) == KindScenery {
			continue
		}
		key := s.keyOf(o)
		switch e, fate := s.ByKey(key), s.fates[key]; {
		case e.IsZero() && (fate == editedOut || fate != departed && !o.Fleet) && !s.isBuried(key):
			if fresh = append(fresh, s.author(edit.after, s.room)); o.Fleet {
				s.Identities.Get(fresh[len(fresh)-1]).Version = foundedVersion
			}
		case s.isTunable(e, o) && (s.redefine(e, edit.after) || edit.unmoored):
			displaced = append(displaced, e)
		}
	}
	s.embody(s.reunite(fresh, slices.Clone(fresh), nil))
	s.putAsAuthored(displaced)
	s.Retune()
}

// Retune brings the things of this world that have travelled, from any of its rooms, up to date with the level.
// It reports false if some must wait for a commit. Items, and whatever the level now has as another kind, stay as they are.
func (s *State) Retune() (done bool) {
	defer s.tape.begin(callRetune).end()
	var outdated, displaced []ecs.Entity
	done = true
	s.moving.Each(func(e ecs.Entity, _ *Motion) {
		if id := s.Identities.Get(e); id.Version == 0 && id.Home == s.room || s.isSpawned(e) {
			return
		}
		if object, known := s.originalOf(e); known && object.Encoded != s.Objects.Get(e).Encoded && s.isTunable(e, object.Definition) {
			if done = done && !s.OnHold(e); !s.OnHold(e) {
				outdated = append(outdated, e)
			}
		}
	})
	for _, e := range outdated {
		if object, _ := s.originalOf(e); s.redefine(e, object) && s.isAuthoredHere(e) {
			displaced = append(displaced, e)
		}
	}
	s.putAsAuthored(displaced)
	return done
}

// originalOf returns the level's object that a thing of this world is a copy of.
func (s *State) originalOf(e ecs.Entity) (Object, bool) {
	if o := s.Objects.Get(e); o != nil && IsSameWorld(s.Identities.Get(e).Home, s.room) {
		if i, known := s.blueprint.byID[o.Definition.ID]; known {
			return s.blueprint.objects[i], true
		}
	}
	return Object{}, false
}

func (s *State) isTunable(e ecs.Entity, o *level.Object) bool {
	kind := kindOf(o)
	return s.World.Alive(e) && s.kind(e) == kind && kind != KindItem && kind != KindScenery
}

// redefine gives a thing another definition of its kind, and a body to match. It moves on as it was, with its
// riders unless their seats have moved. It reports whether the thing now starts elsewhere.
func (s *State) redefine(e ecs.Entity, object Object) (displaced bool) {
	before, o := s.definition(e), object.Definition
	var riders [level.MaxSeats]ecs.Entity
	if v := s.vehicles.Get(e); v != nil {
		if riders = v.riders; !slices.Equal(before.Vehicle.Seats, o.Vehicle.Seats) {
			s.release(riders[:])
			clear(riders[:])
		}
	}
	s.physics.RemoveBody(s.bodyOf(e))
	s.joints.Remove(e)
	ecs.MapOf[usable](s.World).Remove(e)
	if !o.Sensor {
		s.sensings.Remove(e)
	}
	s.Objects.Set(e, object)
	s.Motions.Get(e).Asleep = false
	s.embodyObject(e)
	for seat, rider := range riders {
		if !rider.IsZero() {
			s.occupy(e, seat, rider)
		}
	}
	s.embodyJoint(e)
	s.rejoin(e)
	s.sync(e)
	s.restand()
	s.redefined = append(s.redefined, s.SerialOf(e))
	return before.Pose != o.Pose || before.Parent != o.Parent || !isJoinedAlike(before.Joint, o.Joint)
}

func isJoinedAlike(a, b *level.Joint) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.To == b.To && a.Own == b.Own && a.Other == b.Other
}

func (s *State) release(riders []ecs.Entity) {
	for _, rider := range riders {
		if !rider.IsZero() {
			s.forceOff(rider, physics.Vec3{})
			s.placeFamily(rider)
		}
	}
}

// rejoin joins again whatever was joined to a body that has been replaced.
func (s *State) rejoin(anchor ecs.Entity) {
	var joined []ecs.Entity
	s.joined.Each(func(e ecs.Entity, j *joint, _ *Motion) {
		if j.to == anchor {
			joined = append(joined, e)
		}
	})
	for _, e := range joined {
		s.embodyJoint(e)
	}
}

// putAsAuthored takes things to where the level has them, with all that is aboard, and all that they are joined to.
func (s *State) putAsAuthored(things []ecs.Entity) {
	for _, e := range things {
		switch o := s.definition(e); {
		case o.Parent != "":
			s.attachAsAuthored(e, o)
			s.refit(e)
		case s.kind(e) == KindProp:
			s.detach(e)
			s.teleportFixture(e, o.Pose)
		default:
			s.detach(e)
			s.putTrainAsAuthored(e)
		}
	}
}

func (s *State) putTrainAsAuthored(e ecs.Entity) {
	if j := s.joints.Get(e); j == nil || !j.to.IsZero() && !s.World.Alive(j.to) {
		s.embodyJoint(e) // What holds it has only just come.
	}
	for _, member := range s.train(s.leaderOf(e)) {
		s.jump(member, func(island []ecs.Entity) {
			s.halt(island)
			s.carry(island, s.definition(member).Pose)
			s.syncAll(island)
		})
	}
}

// TakeRedefined returns the serials of the things whose descriptions have changed since the last call.
func (s *State) TakeRedefined() []uint32 {
	serials := s.redefined
	s.redefined = nil
	return serials
}

// Redescribe gives a thing in a replica the definition of a newer description.
func (n *Entities) Redescribe(e ecs.Entity, description []byte) error {
	var p peek
	if !p.read(n, description) || p.id.Key != n.KeyOf(e) || !n.Objects.Has(e) {
		return errMisdescribed
	}
	if err := n.definitions.complete(&p.object); err != nil {
		return err
	}
	if kindOf(p.object.Definition) != kindOf(n.Objects.Get(e).Definition) {
		return errMisdescribed
	}
	n.Objects.Set(e, p.object)
	return nil
}
