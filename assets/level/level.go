// Package level holds a compiled world and its binary encoding. Every default
// is filled in and every angle of an object resolved, so that the server and
// the browser build the same room from the same bytes.
//
// Units are metres, kilograms, seconds and radians. +Y is up, and yaw 0 faces -Z.
package level

import (
	"encoding/hex"

	"github.com/wayfare/wayfare/physics"
)

// Level is a compiled world. Rooms share one, so it must not change once in use.
type Level struct {
	ID, Name string
	Spawn    Spawn
	Objects  []Object
	Doorways []Doorway
	Terrain  *Terrain // nil: the world has no ground but its objects
	Sea      *Sea     // nil: it has no water
	// Requires is what a traveler needs to come in by any way but a first join: only ever a keepsake.
	Requires Condition
	// NoMenuTravel keeps travelers in its rooms from leaving by the menu.
	NoMenuTravel bool
	Skills       []Skill
	Courses      []Course
	Camera       Camera
	Templates    []Object  // not placed: a game spawns copies of them
	Movement     *Movement // nil: the defaults
	Script       Script
	Generators   []Generator
	Goals        []Goal
	NoChat       bool
	// RedactedFrom is the hash of the release, in a level that [Redact] has changed.
	RedactedFrom string
}

// Camera is the view that a player is given on coming into a world. The values are stored.
type Camera int

// The views.
const (
	AnyCamera Camera = iota // The player keeps the one that they have.
	Chase
	FirstPerson
)

// Sea is water that fills the whole world up to a height.
type Sea struct {
	Level float32
}

// Spawn is where new travelers start.
type Spawn struct {
	Position physics.Vec3 // at the feet
	Yaw      float32
}

const levelMagic = "WFL"

// Encode returns the level's binary form. Equal levels give equal bytes.
func (l *Level) Encode() []byte { return encode(levelMagic, l) }

// Decode reads what [Level.Encode] wrote, in this version or an earlier one.
func Decode(encoded []byte) (*Level, error) {
	return decode[Level](levelMagic, "level", encoded)
}

// Hash returns the SHA-256 of an encoded level, in hex. It names the release.
func Hash(encoded []byte) string {
	sum := sum256(encoded)
	return hex.EncodeToString(sum[:])
}

// Doorway returns the doorway with the given id, or nil.
func (l *Level) Doorway(id string) *Doorway {
	for i := range l.Doorways {
		if l.Doorways[i].ID == id {
			return &l.Doorways[i]
		}
	}
	return nil
}

func (l *Level) fields(c *codec) {
	c.text(1, &l.ID)
	c.text(2, &l.Name)
	c.vector(3, &l.Spawn.Position)
	c.floats(4, &l.Spawn.Yaw)
	list(c, 5, &l.Objects)
	list(c, 6, &l.Doorways)
	optional(c, 7, &l.Terrain)
	optional(c, 8, &l.Sea)
	c.record(9, &l.Requires)
	c.flag(10, &l.NoMenuTravel)
	list(c, 11, &l.Skills)
	list(c, 12, &l.Courses)
	number(c, 13, &l.Camera, uint64(FirstPerson))
	list(c, 14, &l.Templates)
	optional(c, 15, &l.Movement)
	c.record(16, &l.Script)
	list(c, 17, &l.Generators)
	c.text(18, &l.RedactedFrom)
	list(c, 19, &l.Goals)
	c.flag(20, &l.NoChat)
	c.meshes(31, l.Objects)
}

func (s *Sea) fields(c *codec) { c.floats(1, &s.Level) }
