package vehicle

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// A pace is how one tyre, or the mean of them all, goes over the ground.
type pace struct {
	speed float32 // the way that the chassis faces, however the wheel is steered
	slide float32 // the speed across the wheel; in the mean, that of the chassis' centre across the chassis
	climb float32 // the sine of the ground's slope along the wheel
	swing float32 // the rate at which the chassis' turning makes sideways speed into forward speed
}

// cruise makes motors of the wheels, which the solver gives whatever force it takes to change the speed by one tick's
// worth. That needs no knowledge of the load.
//
// Each aims at its own present speed plus that change, and measures along the chassis even when it is steered. Motors that
// aimed at one rolling speed would spend their grip against each other in every bend and over every bump.
func (v *Vehicle) cruise(scene *rigid.Scene, tyres *[Wheels]tyre) {
	upright := scene.Bodies[v.Chassis].Box.Axes[1].Y >= tuning.MinUprightCosine
	var paces [Wheels]pace
	mean := v.measure(scene, tyres, &paces)
	most := geom.Mul(v.Cruise.Acceleration, tuning.Tick)
	// In a tight bend the centre also goes sideways, and it is its whole speed that is wanted.
	whole := geom.Sqrt(geom.Mul(mean.speed, mean.speed) + geom.Mul(mean.slide, mean.slide))
	change := geom.Clamp(v.Cruise.Speed-geom.CopySign(whole, mean.speed), -most, most)
	if whole > most {
		change = geom.Mul(change, geom.Max(geom.Abs(mean.speed)/whole, tuning.MinMotorCosine))
	}
	parked := v.Cruise.Speed == 0 && geom.Abs(mean.speed) <= most
	for i, t := range tyres {
		if t.Wheel == nil {
			continue
		}
		p := &paces[i]
		t.Drive, t.Brake = 0, 0
		switch tooSteep := t.Normal.Y < tuning.MinDriveCosine && (p.climb*mean.speed > 0 || p.climb*v.Cruise.Speed > 0); {
		case parked:
			t.Drive, t.Brake = t.guess(scene, 0, p.climb), unlimited
		case !upright || tooSteep:
			if mean.speed*v.Cruise.Speed <= 0 {
				t.Brake = unlimited
			}
		case v.Handbrake:
			// A motor would undo the handbrake.
			if push := t.guess(scene, geom.Mul(change, tuning.TickRate), 0); change*mean.speed < 0 {
				t.Brake = geom.Abs(push)
			} else {
				t.Drive = push
			}
		case !steers(i) || v.cos >= tuning.MinMotorCosine:
			t.Drive = t.guess(scene, geom.Mul(change, tuning.TickRate), p.climb)
			t.aim(p.speed, change-geom.Mul(mean.swing, tuning.Tick))
			if steers(i) {
				t.Speed, t.Gain, t.Skew = t.Speed/v.cos, t.Gain/v.cos, -v.sin/v.cos
			}
			if trails := steers(i) == (mean.speed < 0); trails {
				t.spare(p)
			}
		}
	}
}

func (v *Vehicle) measure(scene *rigid.Scene, tyres *[Wheels]tyre, paces *[Wheels]pace) (mean pace) {
	chassis := &scene.Bodies[v.Chassis]
	var count float32
	for i, t := range tyres {
		if t.Wheel == nil {
			continue
		}
		left := t.Normal.Cross(t.Heading)
		left = left.Scale(1 / geom.Max(left.Length(), tuning.Stillness))
		ahead := left.Cross(t.Normal)
		paces[i].climb = ahead.Y
		slip := v.slip(scene, t)
		paces[i].slide = slip.Dot(left)
		if steers(i) {
			ahead, left = ahead.Scale(v.cos).AddScaled(left, -v.sin), left.Scale(v.cos).AddScaled(ahead, v.sin)
		}
		spin := chassis.Spin
		if t.ground != 0 {
			spin = spin.Sub(scene.Bodies[t.ground].Spin)
		}
		paces[i].speed = slip.Dot(ahead)
		mean.speed += paces[i].speed
		slide := slip.Sub(spin.Cross(t.TyreArm)).Dot(left)
		mean.slide += slide
		mean.swing += geom.Mul(spin.Dot(t.Normal), slide)
		count++
	}
	count = geom.Max(count, 1)
	return pace{speed: mean.speed / count, slide: mean.slide / count, swing: mean.swing / count}
}

// guess returns the push that would give an acceleration to the mass that the spring carries. Starting from it, the solver
// shares the work out by load.
func (t tyre) guess(scene *rigid.Scene, acceleration, climb float32) float32 {
	gravity := -scene.Gravity.Y
	if gravity <= 0 {
		return 0
	}
	weight := geom.Mul(t.Stiffness, t.Travel-t.Gap) / geom.Max(t.Normal.Y, tuning.MinDriveCosine)
	return geom.Mul(weight, geom.Clamp(acceleration/gravity+climb, -t.Grip, t.Grip))
}

// spare keeps a tyre's motor from the grip that it needs sideways. When the trailing axle is spared, a cart that is too
// fast for a bend runs wide instead of spinning.
func (t tyre) spare(p *pace) {
	needed := geom.Mul(geom.Abs(p.slide), tuning.CorneringStiffness*tuning.SideReserve) / geom.Max(geom.Abs(p.speed), 1)
	if needed > geom.Mul(t.Grip, tuning.Straight) {
		left := geom.Sqrt(geom.Max(geom.Mul(t.Grip, t.Grip)-geom.Mul(needed, needed), 0))
		t.Drive, t.Brake = 0, geom.Mul(geom.Mul(t.Stiffness, t.Travel-t.Gap), left)
	}
}

// aim has a wheel go from one speed to another, evenly through the tick. A tyre takes back some of the way that it has
// come, which stops a parked one creeping; the aim makes up for that.
func (t tyre) aim(speed, change float32) {
	const recovered = tuning.TyreRecovery * (tuning.Substeps - 1)
	recovery := geom.Clamp(geom.Mul(speed+geom.Mul(change, 0.5), recovered), -tuning.MaxTyreRecovery, tuning.MaxTyreRecovery)
	t.Brake, t.Speed, t.Gain = unlimited, speed+recovery, geom.Mul(change, 1.0/tuning.Substeps)
}
