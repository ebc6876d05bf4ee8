package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// Way is how an island comes into a room.
type Way uint8

// The ways in.
const (
	// Exactly puts it where its records say, whatever is there.
	Exactly Way = iota
	// AtSpawn puts it on a free spot near the spawn.
	AtSpawn
	// ByDoorway puts it on a free spot in front of Doorway, heading away.
	ByDoorway
	// ThroughDoorway carries its pose and velocity from the frame From to Doorway's.
	ThroughDoorway
	// Returning puts it at rest on a free spot near where it was, and in front
	// of Doorway if there is one. This never fails for want of space.
	Returning
	// OnSafeGround puts a traveler at rest near where they were, or else by the spawn,
	// on a floor that is still, dry and out of every moving platform's way. This never fails.
	OnSafeGround
	// Visiting is AtSpawn for an island that can stay where it is: it fails without a free spot.
	Visiting
	// CalledHome puts a vehicle at rest on a free spot near where this room's level has it.
	CalledHome
	ways
)

// Entry says where an island is to be put.
type Entry struct {
	Way     Way
	Doorway string
	// From is the position and yaw of the doorway that the island passed.
	From    physics.Vec3
	FromYaw float32
}

// ErrBlocked means that there is no free spot with a floor for an island.
var ErrBlocked = errors.New("the way is blocked on the other side, or has no floor")

// thresholdGap is how far in front of a doorway an island's tail is put, in metres.
const thresholdGap = 2

// Land brings in an island from its records, the root's first, and returns its
// entities in the same order, and how far it was turned. On an error the room
// is unchanged.
func (s *State) Land(records [][]byte, entry Entry) (island []ecs.Entity, turn float32, err error) {
	defer s.tape.begin(callLand).records(records).entry(entry).end()
	if island, turn, err = s.unpack(records, entry, &s.blueprint.Level.Requires); err != nil {
		return nil, 0, err
	}
	s.embodyIsland(island)
	return island, turn, nil
}

// embodyIsland also ties a vehicle's load to it at once, or that would be drawn trailing behind.
func (s *State) embodyIsland(island []ecs.Entity) {
	s.embody(island)
	for _, e := range island[1:] {
		switch c := s.Carriers.Get(e); {
		case c == nil || !c.By.IsZero() || s.Attachments.Has(e):
		case s.Travelers.Has(e):
			c.By = island[0]
		default:
			c.By = s.deckUnder(s.Motions.Get(e))
		}
	}
}

// CanLand returns the error that Land would, and changes nothing.
func (s *State) CanLand(records [][]byte, entry Entry) error {
	defer s.tape.begin(callCanLand).records(records).entry(entry).end() // It uses handles up.
	island, _, err := s.unpack(records, entry, &s.blueprint.Level.Requires)
	s.forgetAll(island)
	return err
}

func (s *State) unpack(records [][]byte, entry Entry, access *level.Condition) (island []ecs.Entity, turn float32, err error) {
	if island, err = s.readThings(records); err != nil {
		return nil, 0, err
	}
	for _, e := range island {
		if s.IsFlying(e) {
			*s.Stances.Get(e) = Stance{}
		}
	}
	if len(island) == 0 || !s.Motions.Has(island[0]) || slices.ContainsFunc(island, func(e ecs.Entity) bool { return s.kind(e) == KindGrave }) {
		err = errors.New("an island has no root")
	} else if err = cmp.Or(s.checkArrival(island, entry), s.checkAccess(island, entry, access)); err == nil && entry.Way != Exactly {
		s.loosen(island[0])
		turn, err = s.position(island, entry)
	}
	if err != nil {
		s.forgetAll(island)
		return nil, 0, err
	}
	return island, turn, nil
}

// loosen cuts a root traveler's ties to whatever carried them: it is elsewhere.
func (s *State) loosen(root ecs.Entity) {
	if stance := s.Stances.Get(root); stance != nil {
		*stance = Stance{Flying: stance.Flying}
		s.Seats.Remove(root)
	}
}

func (s *State) position(island []ecs.Entity, entry Entry) (turn float32, err error) {
	switch entry.Way {
	case AtSpawn:
		return s.carry(island, s.spotAtSpawn(island)), nil
	case OnSafeGround:
		s.halt(island)
		return s.carry(island, s.safeSpot(island)), nil
	case CalledHome:
		return s.comeHome(island)
	case Visiting:
		s.halt(island)
		ground := s.unburied(s.blueprint.Level.Spawn.Position)
		return s.settleOn(island, search{origin: ground, centre: ground, yaw: s.blueprint.Level.Spawn.Yaw, pitch: spotPitch})
	}
	doorway := s.blueprint.Level.Doorway(entry.Doorway)
	switch {
	case entry.Way == Returning:
		return s.putBack(island, doorway), nil
	case doorway == nil:
		return 0, fmt.Errorf("%s has no doorway %q", s.blueprint.Level.Name, entry.Doorway)
	case s.Breadth(island) > doorway.Width:
		return 0, ErrTooWide
	}
	frame := doorway.Frame()
	q := search{origin: frame.Apply(physics.Vec3{Z: TravelerRadius}), front: &frame, yaw: physics.WrapAngle(doorway.Yaw + math.Pi)}
	if entry.Way == ThroughDoorway {
		image := (&level.Doorway{Position: entry.From, Yaw: entry.FromYaw}).Shift(doorway).Mul(s.poseOf(island[0]))
		if pose, ok := s.throughAperture(island, image, q); ok {
			return s.carry(island, pose), nil
		}
		q.yaw = image.Rotation.Yaw()
	}
	q.setback = s.tail(island)
	q.centre, q.pitch = frame.Apply(physics.Vec3{Z: q.setback + thresholdGap}), spotPitch
	return s.settleOn(island, q)
}

func (s *State) settleOn(island []ecs.Entity, q search) (turn float32, err error) {
	if spot, ok := s.findSpot(island, q); ok {
		return s.carry(island, spot), nil
	}
	return 0, ErrBlocked
}

func (s *State) putBack(island []ecs.Entity, before *level.Doorway) (turn float32) {
	s.halt(island)
	pose := s.poseOf(island[0])
	if before != nil {
		local := before.Frame().ApplyInverse(pose.Position)
		local.Z = max(local.Z, s.tail(island))
		pose.Position = before.Frame().Apply(local)
	}
	if s.fits(island, pose) && s.hasFloor(pose.Position) {
		return s.carry(island, pose)
	}
	ground := pose.Position.AddScaled(down, s.clearance(island))
	if spot, ok := s.findSpot(island, search{origin: ground, centre: ground, yaw: pose.Rotation.Yaw(), pitch: spotPitch}); ok {
		return s.carry(island, spot)
	}
	return s.carry(island, s.spotAtSpawn(island))
}

func (s *State) spotAtSpawn(island []ecs.Entity) physics.Pose {
	spawn := s.blueprint.Level.Spawn
	return s.spotNear(island, spawn.Position, spawn.Yaw)
}

// spotNear settles for less and less, since the island must go somewhere: in the
// end an overlap, which is better than a fall into nothing.
func (s *State) spotNear(island []ecs.Entity, ground physics.Vec3, yaw float32) physics.Pose {
	ground = s.unburied(ground)
	for _, anywhere := range [...]bool{false, true} {
		if pose, ok := s.findSpot(island, search{origin: ground, centre: ground, yaw: yaw, pitch: spotPitch, anywhere: anywhere}); ok {
			return pose
		}
	}
	return physics.Pose{Position: ground.AddScaled(up, s.clearance(island)), Rotation: physics.QuatFromYaw(yaw)}
}

// unburied lifts a point that is under the terrain to its surface.
func (s *State) unburied(point physics.Vec3) physics.Vec3 {
	if land := s.ground; land != nil {
		if height, ok := land.Terrain().Height(point.X, point.Z); ok {
			point.Y = max(point.Y, height)
		}
	}
	return point
}
