package physics

// Image is all of a world at one moment, down to the order in which it solves things. The zero value is empty. It lives
// in memory only, shares nothing that can change with any world, and must not be copied once it is in use.
type Image struct{ world *World }

// Save overwrites an image with the world. It allocates only if the image has never held as large a one.
func (w *World) Save(image *Image) {
	if image.world == nil {
		image.world = NewWorld(Settings{})
	}
	image.world.copyFrom(w)
}

// Restore makes the world what an image holds, which may have been saved from another. The same calls then give the same
// bits as they did after Save.
//
// The handles that were valid at Save are valid again. Forget all others: they may be given out anew.
func (w *World) Restore(image *Image) {
	if image.world == nil {
		misuse("Restore needs an Image that has been saved to")
	}
	w.copyFrom(image.world)
	w.scene.Reserve()
}

func (w *World) copyFrom(from *World) {
	w.scene.CopyFrom(from.scene)
	w.bodies.copyFrom(&from.bodies)
	w.joints.copyFrom(&from.joints)
	w.actors.copyFrom(&from.actors)
}
