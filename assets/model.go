package assets

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// modelField is a model's file, alone or with how it is placed and collides.
type modelField = schema.Either[fileName, modelFile]

type modelFile struct {
	schema.Node
	File     fileName                           `json:"file" required:"true"`
	Scale    schema.Either[float32, [3]float32] `json:"scale" range:"0.0001 10000"`
	Position [3]float32                         `json:"position" range:"-10000 10000"`
	Rotation [3]angle                           `json:"rotation"`
	Collide  string                             `json:"collide" choices:"mesh hull box"`
	Clip     label                              `json:"clip"`
	Gaze     *gazeFile                          `json:"gaze"`
}

// placement leads from a model's coordinates to those of an object's position.
type placement struct {
	pose  physics.Pose
	scale physics.Vec3
}

func (p placement) apply(v physics.Vec3) physics.Vec3 { return p.pose.Apply(times(v, p.scale)) }

func (p placement) applyAll(vertices []physics.Vec3) []physics.Vec3 {
	placed := make([]physics.Vec3, len(vertices))
	for i, v := range vertices {
		placed[i] = p.apply(v)
	}
	return placed
}

func (f *modelFile) placement() placement {
	p := placement{
		pose:  physics.Pose{Position: vec3(f.Position), Rotation: physics.QuatFromEuler(vec3(f.Rotation))},
		scale: physics.Vec3{X: 1, Y: 1, Z: 1},
	}
	if f.Scale.First != nil {
		p.scale = p.scale.Scale(*f.Scale.First)
	} else if f.Scale.Second != nil {
		p.scale = vec3(*f.Scale.Second)
	}
	return p
}

// compileModel gives an object its model, after [objectFile.compileShape].
// If the object has no other shape, the model is that too.
func (f *objectFile) compileModel(o *level.Object, field modelField, shelf *modelShelf) {
	if !f.Has("model") || !f.Sound("model") {
		return
	}
	at, file := f.At("model"), field.Second
	if file == nil {
		file = &modelFile{File: *field.First}
	}
	source, err := shelf.load(string(file.File))
	if err != nil {
		at.At("file").Reportf("cannot use the model %q: %v", file.File, err)
		return
	}
	f.checkModel(file)
	place := file.placement()
	o.Model = &level.Model{Asset: source.hash, Data: source.packed, Pose: place.pose, Scale: place.scale}
	file.compilePose(o.Model, source)
	if !f.hasOwnShape() && !f.collideAsModel(o, shelf, colliderKey{source, place, file.Collide}) {
		return
	}
	// The object's pose has moved from its position to its centre.
	origin := o.Pose.ApplyInverse(f.frame.Position)
	place.pose.Position = place.pose.Position.Add(origin)
	o.Model.Pose = place.pose
	if f.Vehicle != nil && drives[f.Vehicle.Drive] != level.Water {
		o.Model.Wheels = source.wheels(place)
		f.adoptWheels(o.Model.Wheels)
	}
}

func (f *objectFile) hasOwnShape() bool { return slices.ContainsFunc(objectShapes, f.Has) }

// mobility returns the field that keeps an object from being mere scenery, or "".
func (f *objectFile) mobility() string {
	for _, field := range []string{"mass", "vehicle", "path", "door", "item", "parent", "kinematic", "sensor", "template"} {
		if f.Enables(field) {
			return field
		}
	}
	return ""
}

func (f *objectFile) checkModel(file *modelFile) {
	if f.Has("prop") {
		f.At("prop").Reportf("conflicts with model, as both say how the object looks; allowed: one of the two")
	}
	switch why := f.mobility(); {
	case file.Collide != "" && f.hasOwnShape():
		file.At("collide").Reportf("the object collides as its other shape; allowed: that shape, or collide")
	case file.Collide == collideAsMesh && why != "":
		file.At("collide").Reportf(`only scenery collides as a mesh, and this object has %s; allowed: "hull" or "box"`, why)
	}
}

// collideAsModel sets an object's shape, and moves its pose to that shape's centre.
func (f *objectFile) collideAsModel(o *level.Object, shelf *modelShelf, key colliderKey) bool {
	at := f.At("model")
	if f.Has("vehicle") {
		size := boundsOf(key.place.applyAll(key.source.vertices)).size()
		f.ReportMissing("box", fmt.Sprintf("the deck that a vehicle wears its model over, like [%.3g, 0.3, %.3g]", size.X, size.Z))
		return false
	}
	usual := collideAsMesh
	if f.Has("item") {
		usual = collideAsBox
	} else if f.mobility() != "" {
		usual = collideAsHull
	}
	key.kind = cmp.Or(key.kind, usual)
	c, err := shelf.collider(key)
	if err != nil {
		at.Reportf("%v", err)
		return false
	}
	o.Box, o.Parts, o.Model.Mesh, o.Pose.Position = c.size, c.parts, c.mesh, o.Pose.Apply(c.centre)
	f.checkDynamicSize(o, at)
	return true
}
