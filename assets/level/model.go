package level

import (
	"iter"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/physics"
)

// Model is the glTF model that an object is drawn as.
type Model struct {
	// Asset is the [Hash] of a GLB that holds all of the model, textures too.
	Asset string
	// Data is that GLB. It is not encoded, so only a level that was compiled from its files has it.
	Data []byte
	// Pose and then Scale lead from the object's coordinates to the model's.
	Pose   physics.Pose
	Scale  physics.Vec3
	Wheels []ModelWheel
	// Mesh, if set, is what the object collides as. Only scenery has one.
	Mesh *Mesh
	// Clip is the name of the animation that it plays, if any.
	Clip string
	Gaze *Gaze
}

// Gaze is where a model's head is held: towards a point of the world, or else at angles to its body.
type Gaze struct {
	AtPoint    bool
	Point      physics.Vec3
	Yaw, Pitch float32
}

// ModelWheel is a node of a vehicle's model that spins, and steers if it is at the front.
type ModelWheel struct {
	Node   int          // its index in the glTF
	Hub    physics.Vec3 // in the object's coordinates
	Radius float32
}

// Assets returns the files that are stored with the level's release, in the order of their hashes.
// A decoded level has none: they are stored already.
func (l *Level) Assets() (assets [][]byte) {
	byHash := map[string][]byte{}
	for hash, data := range l.AssetsByHash() {
		if data != nil {
			byHash[hash] = data
		}
	}
	for _, hash := range slices.Sorted(maps.Keys(byHash)) {
		assets = append(assets, byHash[hash])
	}
	return assets
}

// AssetsByHash yields each model and image that the level names, perhaps repeatedly, with its data if the level has that.
func (l *Level) AssetsByHash() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, objects := range [...][]Object{l.Objects, l.Templates} {
			for i := range objects {
				m, d := objects[i].Model, objects[i].Decor
				if m != nil && !yield(m.Asset, m.Data) || d != nil && d.Image != "" && !yield(d.Image, d.Data) {
					return
				}
			}
		}
	}
}

func (g *Gaze) fields(c *codec) {
	c.flag(1, &g.AtPoint)
	c.vector(2, &g.Point)
	c.floats(3, &g.Yaw, &g.Pitch)
}

func (m *Model) fields(c *codec) {
	c.text(1, &m.Asset)
	c.pose(2, &m.Pose)
	c.vector(4, &m.Scale)
	list(c, 5, &m.Wheels)
	c.meshName(6, &m.Mesh)
	c.text(7, &m.Clip)
	optional(c, 8, &m.Gaze)
	c.require(isHash(m.Asset), "a model's asset is not a hash")
}

func (w *ModelWheel) fields(c *codec) {
	number(c, 1, &w.Node, 1<<31-1)
	c.vector(2, &w.Hub)
	c.floats(3, &w.Radius)
	c.require(w.Radius > 0, "a wheel has no size")
}
