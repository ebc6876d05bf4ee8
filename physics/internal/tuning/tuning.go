// Package tuning holds every tolerance and limit of the simulation. The kernels have some of them built in, so run
// go generate after a change.
package tuning

import "math"

// Time. Substeps buy more stiffness than the same number of iterations would, because each sees the gaps that the last
// one left.
const (
	TickRate = 60
	Tick     = 1.0 / TickRate
	Substeps = 4
	Substep  = Tick / Substeps
)

// Lengths, all derived from Slop.
const (
	// Slop is the length that is too small to see, in metres.
	Slop = 0.005
	// Margin is the gap at which two bodies at rest get a contact. It covers what a tick's gravity can add to their motion.
	Margin = 4 * Slop
	// Reuse is how far two bodies may move, as a fraction of the thinner one's half size and at most Slop, before their
	// contact points are found again.
	Reuse = 0.05
	// Skin is the overlap that sweeps and movers take for mere touching. It exceeds the depth at which bodies rest.
	Skin = Slop / 5
	// Padding surrounds a body in the broad phase, so that small motions leave the tree alone.
	Padding = 16 * Slop
	// Lookahead is how many ticks of a body's motion its box in the broad phase covers, up to MaxLookahead metres.
	Lookahead    = 24
	MaxLookahead = 2
	// Swerve is the padding that each metre of lookahead adds all round, for a body that turns.
	Swerve = 0.15
	// Bedrock is how far the ground stays solid under a terrain's lowest sample.
	Bedrock = 16
)

// Speeds.
const (
	// MaxSpeed limits bodies and movers, in metres a second.
	MaxSpeed = 200
	// MaxSpin is an eighth of a turn a tick. Contacts are linear in rotation within a tick, so more would tunnel.
	MaxSpin = math.Pi / 4 * TickRate
	// MaxShift and MaxTurn bound a tick's motion, even if absurd proportions make the solver diverge.
	MaxShift = 2 * MaxSpeed * Tick
	MaxTurn  = 2 * MaxSpin * Tick
	// MaxPushOut is the speed at which overlapping bodies part. They do not keep it.
	MaxPushOut = 3
	// Stillness is the speed that is rounded to zero, so that decay never reaches the slow subnormal numbers.
	Stillness = 1e-10
)

// Contacts are heavily damped springs. An eighth of the substep rate is stable in tall stacks; against a static body,
// which cannot answer back, twice that is.
const (
	ContactHertz        = 1 / Substep / 8
	StaticContactHertz  = 2 * ContactHertz
	ContactDampingRatio = 10
)

// A tick starts from the impulses that the last one ended with. That suits a load, but a blow would be dealt twice, and
// what the solver failed to take back would be new energy. So no more is remembered than LoadGrowth times what the tick
// began with, plus what changes a point's speed by LoadOnset metres a second.
const (
	LoadGrowth = 2
	LoadOnset  = 1
)

// Joints are springs too, less damped so that they close their errors sooner.
const (
	JointHertz        = StaticContactHertz
	JointDampingRatio = 2
	// MaxJointPull is the speed at which the ends of a joint that are far apart come together. They do not keep it.
	MaxJointPull = 10 * MaxPushOut
)

// The last check against passing through things.
const (
	// HeldCore is the share of the ball within a body that must stay out of other bodies.
	HeldCore = 0.5
	// FastCores is the travel in a tick, in radii of its core, beyond which a body is checked even if it touched nothing.
	FastCores = 4
	// MaxSpineLooks bounds the places along its path at which a long body is checked.
	MaxSpineLooks = 32
)

// Bounces.
const (
	// BounceSpeed is the least speed of an impact that bounces: that of a fall from 13 mm.
	BounceSpeed = 0.5
	// BounceDrift is the most of an impact's speed that the solver leaves a point with.
	BounceDrift = 0.1
	// BouncePasses bounds the passes over the points of a tick's impacts. Too few leave a box that lands flat spinning.
	BouncePasses = 16
)

// Sleep.
const (
	// RestTicks is the time between two looks for islands that can sleep.
	RestTicks = TickRate / 2
	// RestDrift is how far, in metres, any point of a body may have moved between two looks for it to count as resting.
	RestDrift = Slop / 50
	// RestSpeed is the most, in metres a second, that it may then be trembling at.
	RestSpeed = 4 * Slop
	// CreepDrift and CreepSpeed take their place for a body that has kept within them for CreepReviews, and on which
	// friction bears by more than GripShare of a contact's load. The solver's error keeps a body that is wedged in a heap
	// creeping, and one that is perched on a peak rocking.
	CreepSpeed   = 50 * Slop
	CreepDrift   = Slop
	CreepReviews = 6
	GripShare    = 0.01
	// CreepSwing is the share of its corners' swing that counts against CreepDrift. A box that rocks on a ridge swings them
	// about a centre that stays put, whereas one that topples or rolls moves its centre too.
	CreepSwing = 0.25
)

// Directions of contacts.
const (
	// Crease is the bend, as a change of slope, below which a terrain edge counts as flat and cannot be touched.
	Crease = 1e-4
	// NormalTolerance is how far, as a sine, a contact's normal may lean beyond the faces round an edge or a peak.
	NormalTolerance = 0.04
	// SameNormal is the cosine within which contact points share a manifold.
	SameNormal = 0.999
	// SimilarNormal is the cosine within which a manifold starts from the impulses of the last tick's.
	SimilarNormal = 0.9
)

// Wheels.
const (
	// WheelLever places a wheel's push this fraction of the way from the chassis' middle down to the ground. At 1, as in
	// life, a narrow cart with good grip rolls over in a turn; at 0 it would not lean at all.
	WheelLever = 0.25
	// CorneringStiffness is a rolling tyre's sideways push, as a multiple of its load, for each radian by which it slips.
	// It is why a bend costs speed.
	CorneringStiffness = 6
	// TyreRecovery is the share of a tyre's slip, so far in this tick, that a substep takes back, at no more than
	// MaxTyreRecovery metres a second. This is what stops creep, although wheels start each tick knowing nothing.
	TyreRecovery    = 0.5
	MaxTyreRecovery = 0.002
	// BumpRecovery and MaxBumpRecovery do the same for a suspension pressed beyond its travel.
	BumpRecovery    = 0.05
	MaxBumpRecovery = 0.5
	// MaxBumpAcceleration, in metres a second squared, is all that the stop can give. It leaves a crash landing to the
	// chassis, whose points are solved together; four rigid stops, solved in turn, would flip the cart.
	MaxBumpAcceleration = 100
	// MinWheelCosine is the cosine between a suspension and the ground's normal below which the wheel finds no ground.
	MinWheelCosine = 0.3
	// MinDriveCosine is the cosine of the steepest ground that a wheel drives on: 45 degrees, and a hair for rounding.
	MinDriveCosine = math.Sqrt2/2 - 1e-4
	// MinUprightCosine is the cosine of the tilt at which a vehicle has tipped over.
	MinUprightCosine = 0.5
)

// Movers.
const (
	// Stride is the longest move between two collision checks, in radii. Under 1, a mover's axis never enters a solid.
	Stride = 0.5
	// MaxStrides bounds the checks of one move, and so the speed of a very thin mover.
	MaxStrides = 64
	// MaxPushes bounds the attempts to get clear of walls after a stride.
	MaxPushes = 6
	// AirAcceleration is how fast a mover can change its course in the air, in metres a second squared.
	AirAcceleration = 5
	// PushAcceleration, times a mover's mass, is the force with which it pushes dynamic bodies.
	PushAcceleration = 8
	// MaxLoad is the most that a mover weighs on a body, in multiples of that body's mass. Contacts are only as stiff as
	// their bodies are heavy, so more would press a light crate into the floor.
	MaxLoad = 20
	// EscapeRings is how many strides away a crushed mover looks for a free spot.
	EscapeRings = 48
)
