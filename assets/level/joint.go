package level

import "github.com/wayfare/wayfare/physics"

// JointType is how a joint lets an object move. The values are stored.
type JointType int

// The types of joint.
const (
	Hinge JointType = iota // It turns about its frames' Y axis.
	Ball
	Fixed
)

// Joint holds a dynamic object to another of its world, or to the world itself.
// Joints form no loops.
type Joint struct {
	Type JointType
	To   string // an object's id; empty for the world
	// Own and Other are the joint's frame, in the coordinates of this object and of To.
	Own, Other physics.Pose
	// Least and Most limit a hinge's angle, in radians, unless both are zero.
	Least, Most float32
	Friction    float32 // N·m
	Collide     bool    // whether the two still collide with each other
}

func (j *Joint) fields(c *codec) {
	number(c, 1, &j.Type, uint64(Fixed))
	c.text(2, &j.To)
	c.pose(3, &j.Own)
	c.pose(5, &j.Other)
	c.floats(7, &j.Least, &j.Most)
	c.floats(8, &j.Friction)
	c.flag(9, &j.Collide)
	c.require(j.Own.Position.Length() <= physics.MaxDynamicSize, "a joint is too far from its object")
	c.require(j.Least <= j.Most && j.Friction >= 0, "a joint's limits or friction are out of range")
}
