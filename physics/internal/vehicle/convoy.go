package vehicle

import "github.com/wayfare/wayfare/physics/internal/rigid"

// Convoy adds carts' wheels to a scene's next step, eight carts at a time. While one squad waits for its terrain to come
// from memory, the other is worked on.
type Convoy struct {
	squads  [2]squad
	filling int
}

// Add takes a cart that is awake. The last one must be followed by Flush.
func (c *Convoy) Add(scene *rigid.Scene, v *Vehicle) {
	if c.squads[c.filling].add(scene, v) {
		c.advance(scene)
	}
}

// Flush deals with the carts that have been added.
func (c *Convoy) Flush(scene *rigid.Scene) {
	for range len(c.squads) {
		c.advance(scene)
	}
}

func (c *Convoy) advance(scene *rigid.Scene) {
	c.squads[c.filling].aim(scene)
	c.filling ^= 1
	c.squads[c.filling].land(scene)
}
