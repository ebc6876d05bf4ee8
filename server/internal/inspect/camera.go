package inspect

import (
	"errors"
	"math"

	"github.com/wayfare/wayfare/physics"
)

// Camera is where a picture is taken from.
type Camera struct {
	Position Point   `json:"position"`
	Yaw      float32 `json:"yaw"`
	Pitch    float32 `json:"pitch"`
	// FOV is the angle from the picture's top to its bottom, and Aspect its width over its height.
	FOV    float32 `json:"fov"`
	Aspect float32 `json:"aspect"`
}

func (c *Camera) check() error {
	if c.FOV < 0.01 || c.FOV > 3 || c.Aspect < 0.01 || c.Aspect > 100 || max(c.Yaw, -c.Yaw, c.Pitch, -c.Pitch) > 1000 {
		return errors.New("the camera is out of range; allowed: a fov from 0.01 to 3 radians, an aspect from 0.01 to 100, and angles within 1000")
	}
	return nil
}

func (c *Camera) rotation() physics.Quat {
	return physics.QuatFromYaw(c.Yaw).Mul(physics.QuatFromAxisAngle(physics.Vec3{X: 1}, c.Pitch))
}

// through returns the direction of a place in the picture, from 0, 0 at the top left to 1, 1.
func (c *Camera) through(x, y float32) physics.Vec3 {
	half := float32(math.Tan(float64(c.FOV) / 2))
	return c.rotation().Rotate(physics.Vec3{X: (2*x - 1) * half * c.Aspect, Y: (1 - 2*y) * half, Z: -1}).Normalized()
}

// frame moves the camera back from a box until all of that is in the picture.
func (c *Camera) frame(b Bounds) {
	const margin, leastRadius = 1.15, 0.25
	low, high := b.Min.Vec(), b.Max.Vec()
	narrowest := math.Atan(math.Tan(float64(c.FOV)/2) * float64(min(1, c.Aspect)))
	distance := margin * max(leastRadius, high.Sub(low).Length()/2) / float32(math.Sin(narrowest))
	c.Position = pointOf(low.Lerp(high, 0.5).Add(c.rotation().Rotate(physics.Vec3{Z: distance})))
}
