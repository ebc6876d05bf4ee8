package layout

// Width is the number of lanes in a batch.
const Width = 8

// Lanes holds one number for each lane.
type Lanes [Width]float32

// Indices names one record for each lane. Idle lanes name record 0, which is scratch space in every table: the vector
// path computes rubbish there and the portable path skips them.
type Indices [Width]int32

// Vector holds one vector for each lane.
type Vector [3]Lanes

// BodyBatch names eight bodies.
type BodyBatch struct {
	Count  int32
	_      [Width - 1]int32
	Body   Indices
	Motion Indices
}

// Links names eight constraints, no two of which move the same body.
type Links struct {
	Count  int32
	_      [Width - 1]int32
	Record Indices
	A      Indices // motions; A is always dynamic
	B      Indices
	WriteB Indices // B if that is dynamic. Otherwise 0, so that lanes can share a kinematic body.
}

// ContactBatch is eight manifolds, prepared for solving.
//
// The relative motion of two rigid bodies over a flat patch has only six numbers. So the kernels find those once, at the
// patch's centre, solve every point and the friction against one another through their couplings, and push the bodies
// once. That takes about two thirds of the memory of a Jacobian for each point, and has shorter chains of dependence.
type ContactBatch struct {
	Links
	Frame    [3]Vector // two tangents and the normal
	SideA    ContactSide
	Points   [ManifoldPoints]ContactPoint
	Coupling [6]Lanes // between points: 1 on 0, 2 on 0 and 1, 3 on 0, 1 and 2
	SideB    ContactSide

	// Only the relaxing pass reads the rest.
	StartGaps        [ManifoldPoints]Lanes
	Levers           [ManifoldPoints]Lanes // from the centre to each point
	Friction         Lanes
	SlideMass        Lanes
	TwistMass        Lanes
	TwistCoupling    [2]Lanes  // how a push along each tangent changes the spin about the normal
	FrictionImpulses [3]Lanes  // along each tangent, and about the normal
	FrictionCoupling [3]Vector // how the push along the normal and its two torques change those three speeds
}

// ContactSide is one body's part in a manifold.
type ContactSide struct {
	Arm            Vector // from the body's centre to the patch's
	InverseMass    Lanes
	InverseInertia [6]Lanes
}

// ContactPoint is one point of a manifold.
type ContactPoint struct {
	Tilt    [2]Lanes // the torque about each tangent of a unit push here
	Mass    Lanes
	Gap     Lanes
	Impulse Lanes
}

// WheelBatch is eight wheels, prepared for solving. Each has three rows: suspension, rolling and sideways.
type WheelBatch struct {
	Links
	Directions [3]Vector
	SideA      WheelSide
	Masses     [3]Lanes
	Coupling   [3]Lanes // between rows: 1 on 0, 2 on 0 and 1
	Impulses   [3]Lanes

	Gap, Travel               Lanes
	Spring, Damper, Softness  Lanes // impulse per metre, impulse per speed, and the share of an error that a pass removes
	Grip, LeastPush, MostPush Lanes
	Speed, Gain, Skew         Lanes
	SideB                     WheelSide
}

// WheelSide is one body's part in a wheel's three rows.
type WheelSide struct {
	Torques     [3]Vector // of a unit push
	Turns       [3]Vector // the spin that it gives
	InverseMass Lanes
}
