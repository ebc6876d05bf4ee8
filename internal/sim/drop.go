package sim

import (
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/physics"
)

// These are in metres.
const (
	// An item is put down dropAhead in front of the feet, or else on a grid of dropPitch round there.
	dropAhead, dropPitch = 0.8, 0.3
	// An item's centre lies half its height above the floor, within these bounds.
	leastLift, mostLift = 0.05, 1
	// shapelessLift is that of an item with no box.
	shapelessLift = 0.23
	// dropClearance is kept free of solids round an item's centre.
	dropClearance = 0.15
)

// DropSpot returns where a traveler would put an item down: within their reach, on
// this side of any wall or aperture, and on ground that is still and dry. An item
// does not move, so from a deck it goes over the side.
func (s *State) DropSpot(traveler, item ecs.Entity) (spot physics.Pose, ok bool) {
	feet, heading := s.Motions.Get(traveler).Position, physics.QuatFromYaw(s.Gazes.Get(traveler).Yaw)
	chest, lift := feet.AddScaled(up, chestHeight), float32(shapelessLift)
	if height := s.definition(item).Box.Y; height > 0 {
		lift = min(max(height/2, leastLift), mostLift)
	}
	for _, offset := range spiral {
		aside := heading.Rotate(offset.Scale(dropPitch).AddScaled(forward, dropAhead))
		if aside.Length() > reach {
			continue
		}
		floor, found := s.physics.CastRay(chest.Add(aside), down.Scale(chestHeight+reach), physics.Filter{})
		at := floor.Point.AddScaled(up, lift)
		if found && at.Sub(feet).Length() <= reach && s.holdsItems(floor) && s.isClear(floor.Point.AddScaled(up, max(lift, 2*dropClearance))) &&
			s.noWallBetween(chest, at) && !s.isBeyondAperture(feet, at) {
			return physics.Pose{Position: at, Rotation: heading}, true
		}
	}
	return physics.Pose{}, false
}

func (s *State) holdsItems(floor physics.Hit) bool {
	sea := s.blueprint.Level.Sea
	return floor.Distance > 0 && floor.Normal.Y > flatness && (sea == nil || floor.Point.Y >= sea.Level) && s.isSafe(floor)
}

func (s *State) isClear(point physics.Vec3) bool {
	_, hit := s.physics.Overlap(physics.Sphere(dropClearance), physics.Pose{Position: point, Rotation: physics.IdentityQuat()}, physics.Filter{})
	return !hit
}

// isBeyondAperture reports whether going to a point would take a walker out of the room.
func (s *State) isBeyondAperture(feet, point physics.Vec3) bool {
	for i := range s.blueprint.Level.Doorways {
		d := &s.blueprint.Level.Doorways[i]
		from, to := d.Frame().ApplyInverse(feet), d.Frame().ApplyInverse(point)
		if d.WalkThrough && from.Z > -reach && to.Z < dropClearance && to.Z > -2*reach && 2*abs(to.X) < d.Width && to.Y > -sill && to.Y < d.Height {
			return true
		}
	}
	return false
}

// AppendDroppedRecord appends the record that an item will have once put down.
func (s *State) AppendDroppedRecord(b []byte, item ecs.Entity, spot physics.Pose) []byte {
	b = append(b, recordFormat)
	for i := range s.declared {
		if d := &s.declared[i]; d.use&saved != 0 && d.name != heldName && d.get(item) != nil {
			b = s.appendComponent(b, d, d.get(item))
		}
	}
	return s.authored.Append(s.appendMotionAt(b, spot), item, rulebook.Saved)
}

func (s *State) appendMotionAt(b []byte, spot physics.Pose) []byte {
	return s.appendComponent(b, s.declaration(motionName), unsafe.Pointer(&Motion{Position: spot.Position, Rotation: spot.Rotation}))
}

// PutDown takes an item from its holder, and lays it on a spot. Call it once that is committed.
func (s *State) PutDown(item ecs.Entity, spot physics.Pose) {
	defer s.tape.begin(callPutDown).thing(item).pose(spot).end()
	s.Holdings.Remove(item)
	s.heldBy.Remove(item)
	s.Motions.Set(item, Motion{Position: spot.Position, Rotation: spot.Rotation})
	s.noteChange(item)
}

// Meets reports whether two travelers are within reach, with no wall between them.
func (s *State) Meets(a, b ecs.Entity) bool {
	from, to := s.Motions.Get(a).Position, s.Motions.Get(b).Position
	return to.Sub(from).Length() <= reach &&
		s.unobstructed(from.AddScaled(up, chestHeight), to.AddScaled(up, chestHeight), physics.Filter{Kinds: physics.StaticBodies | physics.KinematicBodies})
}

func (t *tape) pose(p physics.Pose) *tape {
	return t.floats(p.Position.X, p.Position.Y, p.Position.Z, p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W)
}

func (p *playback) pose() physics.Pose {
	f := p.in.Float
	return checked(p, physics.Pose{Position: physics.Vec3{X: f(), Y: f(), Z: f()}, Rotation: physics.Quat{X: f(), Y: f(), Z: f(), W: f()}})
}
