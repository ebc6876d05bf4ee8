// Package layout declares the memory that the kernels work on. The generator reads these types, so run go generate after
// a change.
//
// A record describes one thing and is what ordinary Go code uses. A batch holds eight things, one in each vector lane, and
// names their records by index. Kernels read and write records four words at a time, so fields that a kernel writes
// together stand together.
package layout

import "github.com/wayfare/wayfare/physics/internal/geom"

// Body is the lasting state of a rigid body.
type Body struct {
	Box       geom.Box // Axes follow from Rotation
	Rotation  geom.Quat
	Velocity  geom.Vec3
	Spin      geom.Vec3
	Travelled float32     // no point of the body moved farther in the last tick
	Reach     float32     // nor will in the next, at its present velocity
	Bounds    geom.Bounds // holds Extent throughout the next tick, with the contact margin

	Extent         geom.Vec3 // half size of the box together with whatever its wheels can reach
	Radius         float32   // from the centre to a corner
	InverseMass    float32
	InverseInertia Tensor // about the body's own axes
	Gravity        geom.Vec3
	_              [2]float32
}

// Motion is a moving body as the solver sees it during one tick. Each row has a linear part in words 0 to 2 and an
// angular part in words 4 to 6.
type Motion struct {
	Velocity Lanes
	Previous Lanes // Velocity as the last substep left it
	Moved    Lanes // since the tick began

	InverseMass    float32
	InverseInertia Tensor // about the world's axes
	_              float32
}

// ManifoldPoints is the most points that a manifold has.
const ManifoldPoints = 4

// NoGap is the gap of a manifold's unused points, which is too wide ever to close.
const NoGap = 1e6

// Manifold is a patch over which body A touches, or is about to touch, body B. Directions are in the world's axes.
type Manifold struct {
	Normal   geom.Vec3 // from B to A
	Friction float32
	Offset   geom.Vec3 // added to an arm from A's centre, it gives the arm from B's
	_        float32
	Arms     [ManifoldPoints]geom.Vec3 // from A's centre to each point

	// The solver keeps these up to date. Impulses are those of one substep, on A.
	Gaps     [ManifoldPoints]float32
	Impulses [ManifoldPoints]float32
	Slide    geom.Vec3 // friction along the patch
	Twist    float32   // friction about the normal
}

// Wheel is a wheel of body A standing on body B for one tick. Directions are in the world's axes.
type Wheel struct {
	Normal    geom.Vec3
	Gap       float32   // along Normal, until the suspension has no travel left
	Arm       geom.Vec3 // from A's centre to where the spring's push acts
	Travel    float32   // the Gap at which the spring is relaxed
	TyreArm   geom.Vec3 // from A's centre to where the tyre's push acts
	Grip      float32
	Heading   geom.Vec3
	Drive     float32 // newtons
	Stiffness float32
	Damping   float32
	Brake     float32 // newtons
	Speed     float32 // along Heading and against B, that Brake aims at
	Gain      float32 // what Speed gains in each substep, so that a motor pushes evenly through the tick
	Skew      float32 // the share of the sideways speed that counts towards Speed, so that steered motors agree with the others
	_         [2]float32
	Offset    geom.Vec3 // added to an arm from A's centre, it gives the arm from B's
	_         float32
}
