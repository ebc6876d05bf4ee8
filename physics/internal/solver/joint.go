package solver

import (
	"math"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// JointKind says how two frames may turn against each other. Their origins are always held together.
type JointKind uint8

// The kinds of joint.
const (
	Ball JointKind = iota
	Hinge
	Fixed
)

// A joint's rows are three pushes along the world's axes, and then turns about the X, Z and Y axes of B's frame.
const (
	pushRows  = 3
	hingeRow  = 5
	jointRows = 6
)

// Joint is the lasting state of a joint.
type Joint struct {
	Kind              JointKind
	Frames            [2]geom.Pose // in A's coordinates and in B's
	Limited           bool
	Lower, Upper      float32
	Friction, Damping float32
	Impulses          [jointRows]float32 // of one substep, on A
}

// Link is a joint during one tick.
//
// Unlike a contact, it follows its bodies' turning from substep to substep, and aims at where they are about to be. With
// the relaxing pass that is the RATTLE integrator, under which a pendulum keeps its swing. All rows are solved at once,
// so a door is as firm on one hinge as on two.
type Link struct {
	*Joint
	Motions [2]int32     // 0 for what stands still
	Poses   [2]geom.Pose // of the bodies as the tick begins

	next    *Link // of its section
	bodies  [2]*layout.Motion
	arms    [2]geom.Vec3
	axes    geom.Axes          // of the turning rows
	errors  [jointRows]float32 // a hinge's last is its angle from the middle of its range
	system  system
	force   geom.Vec3    // what the velocities hold of this joint's impulses so far
	torques [2]geom.Vec3 // likewise
}

// measure finds the joint's rows and errors where the bodies are now.
func (l *Link) measure() {
	var frames [2]geom.Quat
	for side, m := range l.bodies {
		rotation := Turned(l.Poses[side].Rotation, angular(&m.Moved))
		l.arms[side], frames[side] = rotation.Rotate(l.Frames[side].Position), rotation.Mul(l.Frames[side].Rotation)
	}
	moved := linear(&l.bodies[0].Moved).Sub(linear(&l.bodies[1].Moved))
	apart := l.Poses[0].Position.Sub(l.Poses[1].Position).Add(l.arms[0].Sub(l.arms[1])).Add(moved)
	axes, q := geom.AxesOf(frames[1]), frames[1].Inverse().Mul(frames[0])
	l.axes = geom.Axes{axes[0], axes[2], axes[1]}
	askew := geom.V(q.X, q.Z, q.Y).Scale(geom.CopySign(2, q.W))
	if l.Kind == Hinge {
		axis := q.Rotate(geom.Vec3{Y: 1})
		askew = geom.V(axis.Z, -axis.X, 0)
		if l.Limited {
			askew.Z = geom.WrapAngle(Twist(frames[0], frames[1]) - geom.Mul(l.Lower+l.Upper, 0.5))
		}
	}
	l.errors = [jointRows]float32{apart.X, apart.Y, apart.Z, askew.X, askew.Y, askew.Z}
	l.couple()
}

// couple finds how a unit impulse on each row speeds up every other.
func (l *Link) couple() {
	l.system = system{size: jointRows}
	if l.Kind == Ball {
		l.system.size = pushRows
	}
	for side, m := range l.bodies {
		if m.InverseMass == 0 {
			continue
		}
		r := l.arms[side]
		torques := [jointRows]geom.Vec3{{Y: r.Z, Z: -r.Y}, {X: -r.Z, Z: r.X}, {X: r.Y, Y: -r.X}, l.axes[0], l.axes[1], l.axes[2]}
		l.system.add(m, &torques)
	}
	l.system.factor()
}

// apply brings the velocities into line with the impulses, along the rows as they are now.
func (l *Link) apply() {
	i := &l.Impulses
	l.push(geom.V(i[0], i[1], i[2]), l.axes.Out(geom.V(i[3], i[4], i[5])), l.force, l.torques)
}

// push applies a force at the joint and a twist, less what is given.
func (l *Link) push(force, twist, lessForce geom.Vec3, lessTorques [2]geom.Vec3) {
	added := force.Sub(lessForce)
	onA, onB := l.arms[0].Cross(force).Add(twist).Sub(lessTorques[0]), l.arms[1].Cross(force).Add(twist).Sub(lessTorques[1])
	accelerate(l.bodies[0], added, onA)
	if l.bodies[1].InverseMass != 0 {
		accelerate(l.bodies[1], added.Neg(), onB.Neg())
	}
	l.force, l.torques = l.force.Add(added), [2]geom.Vec3{l.torques[0].Add(onA), l.torques[1].Add(onB)}
}

// The joint as a damped spring, integrated implicitly over a substep: the speed at which it closes each unit of error, and
// the share of a rigid joint's impulse that it gives.
const (
	jointTurn     = 2 * math.Pi * tuning.JointHertz * tuning.Substep
	jointDamping  = 2*tuning.JointDampingRatio + jointTurn
	jointRate     = jointTurn / tuning.Substep / jointDamping
	jointFirmness = jointTurn * jointDamping / (1 + jointTurn*jointDamping)
)

// solve sets the velocities with which the bodies move through a substep, and so closes the errors.
func (l *Link) solve() {
	l.apply()
	e := &l.errors
	bias := geom.Limited(geom.V(e[0], e[1], e[2]).Scale(jointRate), tuning.MaxJointPull).Add(l.curve(0)).Sub(l.curve(1))
	l.correct(bias, geom.V(e[3], e[4], e[5]).Scale(jointRate), jointFirmness, jointRate)
}

// curve returns how a body's end of the joint veers from its tangent during a substep, as a mean velocity.
func (l *Link) curve(side int) geom.Vec3 {
	spin := geom.Limited(angular(&l.bodies[side].Previous), tuning.MaxSpin)
	return spin.Cross(spin.Cross(l.arms[side])).Scale(tuning.Substep / 2)
}

// relax follows the bodies through a substep, and takes back the speed that only served to close errors.
func (l *Link) relax() {
	l.measure()
	l.correct(geom.Vec3{}, geom.Vec3{}, 1, 0)
}

func (l *Link) correct(linearBias, angularBias geom.Vec3, firmness, rate float32) {
	a, b := &l.bodies[0].Velocity, &l.bodies[1].Velocity
	slip := linear(a).Add(angular(a).Cross(l.arms[0])).Sub(linear(b).Add(angular(b).Cross(l.arms[1]))).Add(linearBias)
	if l.Kind == Hinge {
		angularBias.Z = 0
	}
	turn := l.axes.In(angular(a).Sub(angular(b))).Add(angularBias)
	rows := [jointRows]float64{float64(slip.X), float64(slip.Y), float64(slip.Z), float64(turn.X), float64(turn.Y), float64(turn.Z)}
	l.system.eliminate(&rows)
	if firmness < 1 {
		l.system.soften(&rows, &l.Impulses, float64(1-firmness), l.Kind == Hinge)
	}
	if l.Kind == Hinge {
		// The last row now holds the excess impulse about the axis, given that all the others are satisfied.
		response := float32(l.system.pivot(hingeRow))
		free := geom.Mul(float32(rows[hingeRow])-l.Impulses[hingeRow], response)
		rows[hingeRow] = float64(l.Impulses[hingeRow] - (l.resisted(free, response, rate)-free)/response)
	}
	l.system.substitute(&rows)
	var change [jointRows]float32
	for i, excess := range rows[:l.system.size] {
		change[i] = -float32(excess)
		l.Impulses[i] += change[i]
	}
	l.push(geom.V(change[0], change[1], change[2]), l.axes.Out(geom.V(change[3], change[4], change[5])), geom.Vec3{}, [2]geom.Vec3{})
}
