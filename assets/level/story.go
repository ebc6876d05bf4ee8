package level

import "github.com/wayfare/wayfare/physics"

// Limits on what a traveler keeps.
const (
	MaxKeepsakes = 256           // of one traveler
	MaxResources = 64            // different names, of one traveler
	MaxClaims    = 1024          // objects whose resources one traveler has had
	MaxCount     = 1_000_000_000 // of one resource
	MaxNameSize  = 128           // of a keepsake's or a resource's name, in bytes
)

// Condition is what a traveler must meet: every part that is not empty.
type Condition struct {
	Flag     string // a story flag that is set in the room
	Item     string // the object id of an item that they carry, from any room
	Keepsake string
	// Refusal follows the name of whoever does not meet it, like "needs a light".
	// If it is empty, the part that they lack is named.
	Refusal string
}

// Resource is a named count.
type Resource struct {
	Name  string
	Count uint32
}

// Grant is what comes of taking an item, using an object or opening a door.
type Grant struct {
	Flag      string // set in the room, if that is of the object's world
	Keepsake  string
	Resources []Resource
	// Claim names the object among all worlds. A traveler has its resources only once.
	Claim string
	Text  string // shown to the player
}

// Door makes an object kinematic. It is authored shut, and opens by turning and sliding.
type Door struct {
	Hinge   physics.Vec3 // a point on the upright axis that it turns about
	Turn    float32      // radians, to the left
	Slide   physics.Vec3
	Seconds float32 // each way
}

func (n *Condition) fields(c *codec) {
	c.text(1, &n.Flag)
	c.text(2, &n.Item)
	c.text(3, &n.Keepsake)
	c.text(4, &n.Refusal)
}

func (r *Resource) fields(c *codec) {
	c.text(1, &r.Name)
	number(c, 2, &r.Count, MaxCount)
}

func (g *Grant) fields(c *codec) {
	c.text(1, &g.Flag)
	c.text(2, &g.Keepsake)
	list(c, 3, &g.Resources)
	c.text(4, &g.Claim)
	c.text(5, &g.Text)
}

func (d *Door) fields(c *codec) {
	c.vector(1, &d.Hinge)
	c.floats(2, &d.Turn)
	c.vector(3, &d.Slide)
	c.floats(4, &d.Seconds)
	c.require(d.Seconds > 0, "a door takes no time")
}
