package level

import (
	"math"

	"github.com/wayfare/wayfare/physics"
)

// Doorway is an opening that leads to another room. It is entered by moving
// the way its yaw faces.
type Doorway struct {
	ID            string
	Label         string       // the prompt for using it
	Position      physics.Vec3 // the middle of its threshold
	Yaw           float32
	Width, Height float32
	Reach         float32 // how near one must be to use it
	To            Route
	Window        bool      // shows the destination
	WalkThrough   bool      // passing its plane crosses
	Requires      Condition // of each traveler who crosses
}

// Frame returns the doorway's own coordinates. Its front, where one comes from, is at +Z.
func (d *Doorway) Frame() physics.Pose {
	return physics.Pose{Position: d.Position, Rotation: physics.QuatFromYaw(d.Yaw)}
}

// Shift returns the transform that takes whatever goes into d out of far: from the
// coordinates of d's room to those of far's.
func (d *Doorway) Shift(far *Doorway) physics.Pose {
	return far.Frame().Mul(physics.Pose{Rotation: physics.QuatFromYaw(math.Pi)}).Mul(d.Frame().Inverse())
}

// Route says where a doorway leads.
type Route struct {
	World    string
	Instance int    // from 1; 0 means "next"
	Doorway  string // where travelers come out
}

func (d *Doorway) fields(c *codec) {
	c.text(1, &d.ID)
	c.text(2, &d.Label)
	c.vector(3, &d.Position)
	c.floats(4, &d.Yaw)
	c.floats(5, &d.Width, &d.Height)
	c.floats(6, &d.Reach)
	c.record(7, &d.To)
	c.flag(8, &d.Window)
	c.flag(9, &d.WalkThrough)
	c.record(10, &d.Requires)
}

func (r *Route) fields(c *codec) {
	c.text(1, &r.World)
	number(c, 2, &r.Instance, math.MaxInt32)
	c.text(3, &r.Doorway)
}
