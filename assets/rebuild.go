package assets

import (
	"bytes"
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// Rebuild returns a generated object as its generator in a world's level makes it.
// That is o itself if it is up to date, or if the level has no such generator.
func Rebuild(o *level.Object, l *level.Level) (*level.Object, error) {
	g := l.Generator(o.Generated.Name)
	if g == nil || g.Version() == o.Generated.Version {
		return o, nil
	}
	// The level's own is taken to the bit, or its room would think that it had been edited.
	for i := range l.Objects {
		if own := &l.Objects[i]; own.ID == o.ID && own.Generated != nil && bytes.Equal(recipeOf(*own), recipeOf(*o)) {
			return own, nil
		}
	}
	built, err := generate(g, o.Generated.Parameters)
	if err != nil {
		return nil, err
	}
	if largest := max(built.box.X, built.box.Y, built.box.Z); largest > maxDynamicSize && o.Mass > 0 {
		return nil, fmt.Errorf("%s makes it %v a side, and a dynamic object is at most %v", g.File, largest, maxDynamicSize)
	}
	next, made := *o, *o.Generated
	made.Version = g.Version()
	built.fit(&next, made)
	keepInPlace(&next, made.Centre.Sub(built.centre))
	return &next, checkPortable(&next)
}

// keepInPlace moves what an object places from its centre. One that is saved has no path and is no door.
func keepInPlace(o *level.Object, by physics.Vec3) {
	if o.Joint != nil {
		joint := *o.Joint
		joint.Own.Position, o.Joint = joint.Own.Position.Add(by), &joint
	}
	if o.Model != nil {
		model := *o.Model
		model.Pose.Position, o.Model = model.Pose.Position.Add(by), &model
	}
}

// recipeOf encodes all of an object but what follows from its generator's source.
func recipeOf(o level.Object) []byte {
	made := *o.Generated
	made.Version, made.Centre = "", physics.Vec3{}
	o.Parts, o.Box, o.Pose.Position, o.Generated = nil, physics.Vec3{}, physics.Vec3{}, &made
	if o.Joint != nil {
		joint := *o.Joint
		joint.Own, joint.Other, o.Joint = physics.Pose{}, physics.Pose{}, &joint
	}
	if o.Model != nil {
		model := *o.Model
		model.Pose.Position, o.Model = physics.Vec3{}, &model
	}
	return o.Encode()
}
