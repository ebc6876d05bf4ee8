package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// The limits on a spawned object.
const (
	maxDefinitionBytes = 32 << 10 // Half a frame of the control stream.
	maxIDBytes         = 64
	maxSpawnSize       = 10_000 // Metres.
	minMass, maxMass   = 0.001, 1e9
	maxFriction        = 100
)

// draftOf checks an object that is to be spawned, and returns a copy with all that it leaves out filled in.
func draftOf(o *level.Object) (*level.Object, error) {
	if o == nil {
		return nil, errors.New("there is no object to spawn")
	}
	draft := *o
	draft.ID = cmp.Or(o.ID, "thing")
	if err := cmp.Or(checkID(draft.ID), checkSpawnable(o), checkPose(o.Pose), checkMaterial(o), checkSizes(o)); err != nil {
		return nil, err
	}
	draft.Pose = turnedAs(o.Pose, physics.IdentityQuat())
	if err := centre(&draft); err != nil {
		return nil, err
	}
	if o.Vehicle != nil {
		return &draft, fitOut(&draft)
	}
	return &draft, nil
}

func checkID(id string) error {
	unfit := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("-_.", r)
	}
	if len(id) > maxIDBytes || strings.ContainsFunc(id, unfit) {
		return fmt.Errorf("the id %.80q must be at most %d letters, digits, dots, hyphens and underscores", id, maxIDBytes)
	}
	return nil
}

func checkSpawnable(o *level.Object) error {
	switch {
	case o.Item != nil:
		return errors.New("an item lasts, so it is created by a commit and not spawned")
	case o.Path != nil || o.Door != nil || o.Fleet:
		return errors.New("only a world can have a path, a door or a fleet: spawn a kinematic object and move it")
	case o.Joint != nil:
		return errors.New("joined objects are spawned together, from a template")
	case (o.Mass > 0 || o.Vehicle != nil) && (o.Kinematic || o.Sensor):
		return errors.New("a kinematic object or a sensor has no mass, and is no vehicle")
	case o.Vehicle != nil && o.Parent != "":
		return errors.New("a vehicle cannot be a child")
	case o.Velocity != (physics.Vec3{}) && o.Mass == 0 && o.Vehicle == nil && !o.Kinematic:
		return errors.New("a static object has no velocity: give it a mass, or make it kinematic")
	}
	return checkLength("velocity", o.Velocity, physics.MaxSpeed, "m/s")
}

func checkMaterial(o *level.Object) error {
	err := cmp.Or(checkRange("friction", o.Friction, 0, maxFriction), checkRange("restitution", o.Restitution, 0, 1))
	if err == nil && o.Mass != 0 {
		return checkRange("mass", o.Mass, minMass, maxMass)
	}
	return err
}

func checkSizes(o *level.Object) error {
	err := checkLength("size", o.Box, maxSpawnSize, "m")
	for i := range o.Parts {
		part := &o.Parts[i]
		err = cmp.Or(err, checkLength("size of a part", part.Size, maxSpawnSize, "m"), checkPose(part.Pose),
			checkLength("position of a part", part.Pose.Position, maxSpawnSize, "m"))
		for _, point := range part.Points {
			err = cmp.Or(err, checkLength("point of a hull", point, maxSpawnSize, "m"))
		}
	}
	return err
}

// centre moves an object's pose to its centre of mass, where the physics has it, and fits its box round its parts.
func centre(o *level.Object) error {
	o.Parts = slices.Clone(o.Parts)
	for i := range o.Parts {
		o.Parts[i].Pose = turnedAs(o.Parts[i].Pose, physics.IdentityQuat())
	}
	shape, err := o.Shape()
	switch size := shape.Size(); {
	case err != nil:
		return err
	case !shape.Movable() && (o.Mass > 0 || o.Vehicle != nil || o.Kinematic || o.Sensor):
		return errors.New("a mesh can only be static: use a hull or a box")
	case (o.Mass > 0 || o.Vehicle != nil) && max(size.X, size.Y, size.Z) > physics.MaxDynamicSize:
		return fmt.Errorf("an object with a mass measures at most %d m", physics.MaxDynamicSize)
	case o.Box == physics.Vec3{}:
		o.Box = size
	}
	if offset := shape.Centre(); offset.Length() > touch/100 {
		o.Pose.Position = o.Pose.Apply(offset)
		shiftParts(o.Parts, offset.Neg())
	}
	return nil
}

func shiftParts(parts []level.Part, by physics.Vec3) {
	if len(parts) == 1 && parts[0].Pose == (physics.Pose{Rotation: physics.IdentityQuat()}) {
		parts[0].Points = slices.Clone(parts[0].Points)
		for i, point := range parts[0].Points {
			parts[0].Points[i] = point.Add(by)
		}
		return
	}
	for i := range parts {
		parts[i].Pose.Position = parts[i].Pose.Position.Add(by)
	}
}

// fitOut gives a vehicle the defaults and the ranges of a world file.
func fitOut(o *level.Object) (err error) {
	v := *o.Vehicle
	o.Vehicle, o.Mass = &v, cmp.Or(o.Mass, 200)
	for _, setting := range [...]struct {
		name               string
		value              *float32
		usual, least, most float32
	}{
		{"speed", &v.Speed, 4, 0.5, 40}, {"acceleration", &v.Acceleration, 2, 0.25, 10}, {"steering", &v.Steering, 0.5, 0.1, 1},
		{"travel", &v.Travel, 0.25, 0.1, 0.4}, {"grip", &v.Grip, 0.8, 0.1, 1}, {"eye height", &v.EyeHeight, 1.1, 0.1, 5},
	} {
		*setting.value = cmp.Or(*setting.value, setting.usual)
		err = cmp.Or(err, checkRange("vehicle's "+setting.name, *setting.value, setting.least, setting.most))
	}
	if len(v.Seats) == 0 && v.Drive != level.Towed {
		v.Seats = [][2]float32{{0, 0}}
	}
	for _, at := range slices.Concat(v.Seats, v.Wheels) {
		err = cmp.Or(err, checkLength("place of a seat or a wheel", physics.Vec3{X: at[0], Z: at[1]}, physics.MaxDynamicSize, "m"))
	}
	return err
}
