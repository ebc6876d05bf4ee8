package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// These are far beyond what a room can send, and far within what the physics
// takes without a panic, even once an island has been moved and turned.
const (
	maxArrivalDistance = 1e8
	maxArrivalValue    = 1e5
)

// checkArrival refuses numbers that no room could have written.
func (s *State) checkArrival(island []ecs.Entity, entry Entry) error {
	if entry.Way >= ways || !within(entry.From, maxArrivalDistance) || !within(physics.Vec3{Y: entry.FromYaw}, maxArrivalValue) {
		return errors.New("an island's way in is out of range")
	}
	return s.checkRanges(island)
}

func (s *State) checkRanges(things []ecs.Entity) error {
	for _, e := range things {
		if !s.isInRange(e) {
			return fmt.Errorf("the motion of %s is out of range", s.KeyOf(e))
		}
	}
	return nil
}

// checkDefinition refuses an object that no world or game could have made, and that the physics would panic at.
func checkDefinition(o *level.Object) error {
	err := cmp.Or(checkMaterial(o), checkLength("size", o.Box, maxReach, "m"))
	for i := range o.Parts {
		err = cmp.Or(err, checkLength("size of a part", o.Parts[i].Size, maxReach, "m"))
	}
	if v := o.Vehicle; v != nil {
		fitted := *o
		if err = cmp.Or(err, fitOut(&fitted)); o.Mass == 0 || v.Travel == 0 || o.Kinematic || o.Sensor {
			return errors.New("a vehicle has no mass or no springs")
		}
	}
	if j := o.Joint; j != nil {
		err = cmp.Or(err, checkLength("joint's anchor", j.Other.Position, maxReach, "m"), checkRange("joint's friction", j.Friction, 0, maxReach),
			checkRange("joint's limit", max(-j.Least, j.Most), 0, math.Pi))
		if o.Mass == 0 || j.Type != level.Hinge && (j.Least != 0 || j.Most != 0 || j.Friction != 0) || j.Least == j.Most && j.Least != 0 {
			return errors.New("a joint holds what has no mass, or has limits or friction that it cannot have")
		}
	}
	return err
}

// checkAccess refuses a crossing with a rider who may not enter. Those who were here already always come back.
func (s *State) checkAccess(island []ecs.Entity, entry Entry, access *level.Condition) error {
	if entry.Way != ByDoorway && entry.Way != ThroughDoorway && entry.Way != Visiting {
		return nil
	}
	for _, e := range island {
		if traveler := s.Travelers.Get(e); traveler != nil && !s.Satisfies(e, access) {
			return errors.New(traveler.Name + " " + s.Lacks(e, access))
		}
	}
	return nil
}

func (s *State) isInRange(e ecs.Entity) bool {
	if hold := s.footholds.Get(e); hold != nil && !within(hold.Offset, maxArrivalValue) {
		return false
	}
	if gaze := s.Gazes.Get(e); gaze != nil && !within(physics.Vec3{X: gaze.Pitch, Y: gaze.Yaw}, maxArrivalValue) {
		return false
	}
	m := s.Motions.Get(e)
	return m == nil || within(m.Position, maxArrivalDistance) && within(m.Velocity, maxArrivalValue) && within(m.Spin, maxArrivalValue) &&
		abs(m.Rotation.Dot(m.Rotation)-1) < 0.01
}

// within is false for NaN.
func within(v physics.Vec3, limit float32) bool { return v.Length() <= limit }
