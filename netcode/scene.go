package netcode

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/physics"
)

// Scene is one room as it should be drawn, in its own coordinates.
type Scene struct {
	Room, Title, Release string
	// Level is nil until it has been loaded.
	Level *level.Level
	// Ground is the level's terrain as it is now. It is nil if there is none, and until it has been loaded.
	Ground *ground.Ground
	// Things are in order of serial. A serial means something only within its scene and
	// view: follow a thing by its Key, which is in at most one room of a view.
	Things []Thing
}

// Thing returns the thing with the serial, or nil.
func (s *Scene) Thing(serial uint32) *Thing {
	i, ok := slices.BinarySearchFunc(s.Things, serial, func(t Thing, serial uint32) int { return cmp.Compare(t.Serial, serial) })
	if !ok {
		return nil
	}
	return &s.Things[i]
}

// Opening is a doorway whose other side has been staged, because the player is near
// it. Once it is no longer listed, whatever was built for it can be released.
type Opening struct {
	// Near is the doorway in the view's room, and Far the one in Beyond.
	Near, Far *level.Doorway
	// Beyond has its level. It may be the view's own room, and several openings may share it.
	Beyond *Scene
	// Transform takes Beyond's coordinates to those of the view's room.
	Transform physics.Pose
	// Live says that Beyond has its things, and may be shown through the doorway.
	// Otherwise the doorway is drawn closed.
	Live bool
	// Behind marks the way by which the traveler has just come, wherever Near leads.
	// It is listed for a few seconds, for a camera that has yet to follow.
	Behind bool
}
