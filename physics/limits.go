package physics

import (
	"strconv"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// The limits on arguments. They are far beyond any use, and keep every product that the solver forms finite.
const (
	minSize     = 1e-4
	maxSize     = 1e6
	maxDistance = 1e9
	minMass     = 1e-6
	maxMass     = 1e12
	maxGravity  = 1e3
	maxFriction = 1e3
	maxRate     = 1e6
	maxForce    = 1e15
	maxSlope    = 1.55 // 89 degrees
)

// MaxDynamicSize is the greatest width, height or length of a dynamic body, in metres.
const MaxDynamicSize = 1000

// The speeds that a step limits bodies to.
const (
	// MaxSpeed is the greatest speed of a body or a mover, in m/s.
	MaxSpeed = tuning.MaxSpeed
	// MaxSpin is the greatest spin of a body, in rad/s.
	MaxSpin = tuning.MaxSpin
)

func misuse(message string) { panic("physics: " + message) }

func number(x float32) string { return strconv.FormatFloat(float64(x), 'g', -1, 32) }

func outOfRange(name string, x, low, high float32) string {
	return name + " is " + number(x) + ", but must be from " + number(low) + " to " + number(high)
}

// inRange is false for NaN.
func inRange(x, low, high float32) bool { return x >= low && x <= high }

func requireRange(name string, x, low, high float32) {
	if !inRange(x, low, high) {
		misuse(outOfRange(name, x, low, high))
	}
}

func requireComponents(name string, v Vec3, low, high float32) {
	for i, x := range geom.Array(v) {
		if !inRange(x, low, high) {
			misuse(outOfRange(name+"."+"XYZ"[i:i+1], x, low, high))
		}
	}
}

func requireWithin(name string, v Vec3, limit float32) { requireComponents(name, v, -limit, limit) }

// checkedPose makes a rotation's length 1, but leaves the bits of one that is as near to that as a step leaves it.
func checkedPose(pose Pose) Pose {
	requireWithin("Pose.Position", pose.Position, maxDistance)
	squared := pose.Rotation.Dot(pose.Rotation)
	if !geom.Finite(squared) {
		misuse("Pose.Rotation is not finite")
	}
	if geom.Abs(squared-1) > 1e-5 {
		pose.Rotation = pose.Rotation.Normalized()
	}
	return pose
}
