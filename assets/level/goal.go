package level

import "github.com/wayfare/wayfare/physics"

// Goal is a line of guidance. A page shows the last of its world's whose conditions its traveler meets.
type Goal struct {
	Text string
	// At is pointed to, if it is Marked.
	At     physics.Vec3
	Marked bool
	// The conditions, of which an empty one always holds.
	Keepsake, Item string
	Seated         bool
}

func (g *Goal) fields(c *codec) {
	c.text(1, &g.Text)
	c.vector(2, &g.At)
	c.flag(3, &g.Marked)
	c.text(4, &g.Keepsake)
	c.text(5, &g.Item)
	c.flag(6, &g.Seated)
}
