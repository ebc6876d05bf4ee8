package level

import (
	"encoding/hex"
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
	for _, objects := range [][]Object{l.Objects, l.Templates} {
		for i := range objects {
			if m := objects[i].Model; m != nil && m.Data != nil {
				byHash[m.Asset] = m.Data
			}
		}
	}
	for _, hash := range slices.Sorted(maps.Keys(byHash)) {
		assets = append(assets, byHash[hash])
	}
	return assets
}

func (m *Model) fields(c *codec) {
	c.text(1, &m.Asset)
	c.pose(2, &m.Pose)
	c.vector(4, &m.Scale)
	list(c, 5, &m.Wheels)
	c.meshName(6, &m.Mesh)
	sum, err := hex.DecodeString(m.Asset)
	c.require(err == nil && len(sum) == 32, "a model's asset is not a hash")
}

func (w *ModelWheel) fields(c *codec) {
	number(c, 1, &w.Node, 1<<31-1)
	c.vector(2, &w.Hub)
	c.floats(3, &w.Radius)
	c.require(w.Radius > 0, "a wheel has no size")
}
