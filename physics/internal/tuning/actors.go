package tuning

// Driving.
const (
	// TippingMargin is the share of the lean that would lift a wheel which full grip may cause. It shortens WheelLever for
	// wheels that stand close together.
	TippingMargin = 0.5
	// MinMotorCosine is the cosine of the steering angle beyond which a wheel cannot govern the forward speed.
	MinMotorCosine = 0.3
	// SideReserve is the multiple of its sideways push that a trailing tyre keeps from its motor, once that is more than
	// the share Straight of its grip.
	SideReserve = 2
	Straight    = 0.3
	// SkidSpeed is the speed, in metres a second, above which a locked wheel slides rather than stands.
	SkidSpeed = 0.5
	// SkidGrip is the share of its grip that a locked wheel keeps while it slides.
	SkidGrip = 0.7
	// RaftGrip is a raft's greatest push as a multiple of its buoyancy, unless its cruise needs more, up to MaxRaftGrip.
	RaftGrip    = 0.6
	MaxRaftGrip = 1.5
	// RaftLever is how far out a mover's weight acts on a raft, as a share of how far out it stands. At 1, one who stands
	// on the corner of a small light raft would capsize it.
	RaftLever = 0.3
)

// Water.
const (
	// HeaveDamping, in metres a second, times the density and the wetted area, is the force that resists each metre a
	// second of rise or fall. A light body settles in HeaveDamping / gravity seconds.
	HeaveDamping = 1.5
	// WaterDrag is the share of the displaced water's momentum that a slow body loses each second.
	WaterDrag = 0.5
	// Stilling is a constant deceleration, in metres a second squared, so that drifting ends and a body can sleep.
	Stilling = 0.01
	// FormDrag is half the drag coefficient, for the part of the drag that grows with the square of the speed.
	FormDrag = 0.4
	// MaxBuoyancy is the most that water lifts a body by, in multiples of its weight. A lighter one would float at a depth
	// too small for float32, and chatter.
	MaxBuoyancy = 1000
)

// EscapeRise is how far up or down a squeezed mover may slip out, as a share of its height: onto a cart, but not over a wall.
const EscapeRise = 0.6

// Swimming.
const (
	// Draught is the share of a swimmer's height that is under water.
	Draught = 0.7
	// SwimShare is the share of its wished speed that a swimmer makes.
	SwimShare = 0.6
	// SwimResponse is the rate, per second, at which a swimmer's velocity nears the one it wants. It rises at a quarter of
	// that times its depth, which damps it critically, and at no more than MaxRise metres a second.
	SwimResponse = 16
	MaxRise      = 2
	// ClimbHeight is how far above the water a bank may be for a mover to climb it, at ClimbSpeed metres a second.
	ClimbHeight = 0.8 + 4*Slop
	ClimbSpeed  = 3
)
