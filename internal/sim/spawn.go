package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// MaxSpawned is the most spawned things that a room makes more beside.
const MaxSpawned = 4096

// spawnMark follows the id in a spawned thing's key, like crate~3.17@room. No authored id has it.
const spawnMark = "~"

// IsSpawned reports whether the thing was made in play, under a key that is never given again.
func (id Identity) IsSpawned() bool {
	return id.Kind != KindTraveler && strings.Contains(id.Key, spawnMark)
}

// spawned marks a thing that no level has.
type spawned struct{}

// SetEpoch says which ownership of the room this is. No earlier one had the same, so
// what it spawns has keys that were never given before, though a crash has lost the count.
func (s *State) SetEpoch(epoch int64) {
	defer s.tape.begin(callSetEpoch).number(epoch).end()
	s.epoch = epoch
}

// Spawn makes a thing, at the object's pose in the world. Its Parent may be an id or a key.
// Whatever of a vehicle's handling is zero is as a world file would have it.
func (s *State) Spawn(o *level.Object) (ecs.Entity, error) {
	draft, err := draftOf(o)
	if err = cmp.Or(err, s.checkRoomFor(1)); err != nil {
		return ecs.Entity{}, err
	}
	parent := s.Find(draft.Parent)
	if draft.Parent != "" {
		if err := s.checkParent(parent, draft.Pose.Position, 0); err != nil {
			return ecs.Entity{}, err
		}
	}
	return s.spawn(draft.Encode(), parent)
}

// spawn takes a checked object. Its definition has no pose, so that all of a kind share one.
func (s *State) spawn(encoded []byte, parent ecs.Entity) (ecs.Entity, error) {
	defer s.tape.begin(callSpawn).text(string(encoded)).thing(parent).end()
	o, err := level.DecodeObject(encoded)
	if err != nil {
		return ecs.Entity{}, err
	}
	motion := Motion{Position: o.Pose.Position, Rotation: o.Pose.Rotation, Velocity: o.Velocity}
	o.Pose, o.Velocity, o.Parent = physics.Pose{Rotation: physics.IdentityQuat()}, physics.Vec3{}, ""
	object, err := s.define(o)
	if err != nil {
		return ecs.Entity{}, err
	}
	e := s.conceive(object, s.nextSuffix(), motion)
	if !parent.IsZero() {
		s.attach(e, parent)
	}
	s.embody([]ecs.Entity{e})
	return e, nil
}

// SpawnTemplate copies one of the level's templates to a pose, with its children and all
// that is joined to it, and returns the copy of the template itself. The zero rotation is the template's.
func (s *State) SpawnTemplate(id string, at physics.Pose) (ecs.Entity, error) {
	parts, err := templateParts(s.blueprint.Level, id)
	if err = cmp.Or(err, checkPose(at), s.checkRoomFor(len(parts))); err != nil {
		return ecs.Entity{}, err
	}
	defer s.tape.begin(callSpawnTemplate).text(id).pose(at).end()
	objects := make([]Object, len(parts))
	for i, part := range parts {
		if objects[i], err = s.define(part); err != nil {
			return ecs.Entity{}, fmt.Errorf("the template %s: %w", part.ID, err)
		}
	}
	shift, suffix := turnedAs(at, parts[0].Pose.Rotation).Mul(parts[0].Pose.Inverse()), s.nextSuffix()
	things := make([]ecs.Entity, len(parts))
	for i, part := range parts {
		pose := shift.Mul(part.Pose)
		things[i] = s.conceive(objects[i], suffix, Motion{Position: pose.Position, Rotation: pose.Rotation.Normalized(), Velocity: shift.Rotation.Rotate(part.Velocity)})
		if i > 0 && part.Parent != "" {
			s.attach(things[i], s.ByKey(part.Parent+suffix))
		}
	}
	s.embody(things)
	return things[0], nil
}

// templateParts returns a template, and then each that is attached or joined to one before it.
func templateParts(l *level.Level, id string) ([]*level.Object, error) {
	var parts []*level.Object
	var ids []string
	for i := range l.Templates {
		switch o := &l.Templates[i]; {
		case o.Item != nil && o.ID == id:
			return nil, fmt.Errorf("the template %q is an item, which only a durable change makes: Create or Place it, or in Lua traveler.give it", id)
		case o.Parent == "" && o.Joint == nil && o.Item == nil:
			if ids = append(ids, o.ID); o.ID == id {
				parts = append(parts, o)
			}
		}
	}
	if parts == nil {
		return nil, fmt.Errorf("%s has no template %q to spawn; it has: %s", l.ID, id, cmp.Or(strings.Join(ids, ", "), "none"))
	}
	for next := 0; next < len(parts); next++ {
		for i := range l.Templates {
			o, to := &l.Templates[i], parts[next].ID
			if (o.Parent == to || o.Parent == "" && o.Joint != nil && o.Joint.To == to) && !slices.Contains(parts, o) {
				parts = append(parts, o)
			}
		}
	}
	return parts, nil
}

func (s *State) checkRoomFor(things int) error {
	if s.spawns.Len()+things > MaxSpawned {
		return fmt.Errorf("a room holds at most %d spawned things: destroy some", MaxSpawned)
	}
	return nil
}

func (s *State) define(o *level.Object) (Object, error) {
	object := Object{Encoded: string(o.Encode())}
	if len(object.Encoded) > maxDefinitionBytes {
		return object, fmt.Errorf("the object takes %d bytes to describe, and may take %d", len(object.Encoded), maxDefinitionBytes)
	}
	err := s.definitions.complete(&object)
	return object, err
}

// nextSuffix returns what follows the ids in the keys of all the parts of one spawn.
func (s *State) nextSuffix() string {
	s.made++
	return thingKey(spawnMark+strconv.FormatInt(s.epoch, 10)+"."+strconv.FormatInt(s.made, 10), s.room)
}

// conceive makes a thing that has only its saved components.
func (s *State) conceive(object Object, suffix string, motion Motion) ecs.Entity {
	e := s.create(Identity{Key: object.Definition.ID + suffix, Home: s.room, Kind: cmp.Or(kindOf(object.Definition), KindProp)})
	s.Objects.Set(e, object)
	s.Motions.Set(e, motion)
	return e
}

// spawnSuffix returns what follows the id in a spawned thing's key, and "" for anything else.
func (s *State) spawnSuffix(e ecs.Entity) string {
	if o := s.Objects.Get(e); o != nil {
		if suffix, ok := strings.CutPrefix(s.KeyOf(e), o.Definition.ID); ok && strings.HasPrefix(suffix, spawnMark) {
			return suffix
		}
	}
	return ""
}

func (s *State) isSpawned(e ecs.Entity) bool { return s.spawnSuffix(e) != "" }

// isAuthoredHere reports whether this room's level has a place for a thing.
func (s *State) isAuthoredHere(e ecs.Entity) bool {
	return s.isAtHome(s.Identities.Get(e)) && !s.isSpawned(e)
}

// isDisposable reports whether nothing but this room's checkpoint knows of a thing.
func (s *State) isDisposable(e ecs.Entity) bool {
	return s.isSpawned(e) && s.Identities.Get(e).Version == 0 && !s.OnHold(e)
}
