package sim_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestACartGainsSpeedAsAuthoredThenCoastsAndStaysPut(t *testing.T) {
	for _, c := range []struct{ mass, speed, acceleration, travel float32 }{
		{200, 4, 2, 0.25}, {20, 0.5, 0.25, 0.1}, {20, 12, 5, 0.4}, {5000, 20, 6, 0.1},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r := newRoom(t, floor(), cart(func(o *level.Object) {
				o.Mass, o.Pose.Position.Z = c.mass, 150
				o.Vehicle.Speed, o.Vehicle.Acceleration, o.Vehicle.Travel, o.Vehicle.Grip = c.speed, c.acceleration, c.travel, 1
			}))
			r.run(60)
			driver, body := r.board("driver"), r.object("cart")
			r.board("rider")
			r.run(60)

			r.hold(driver, sim.Input{Forward: 1}, 60)
			near(t, "the speed after 1 s", -r.motion(body).Velocity.Z, c.acceleration, 0.05*c.acceleration)
			r.hold(driver, sim.Input{Forward: 1}, 240)
			near(t, "the top speed", -r.motion(body).Velocity.Z, c.speed, 0.01*c.speed)

			r.run(int(c.speed / 0.5 * 60))
			parked := r.motion(body).Position
			r.run(600)
			nearPoint(t, "the parked cart", r.motion(body).Position, parked, 0.001)
			near(t, "the drift sideways", parked.X, 0, 0.05)
		})
	}
}

func TestSteeringRightTurnsRightAndTurnsTheRiders(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver, rider := r.board("driver"), r.board("rider")
	r.hold(driver, sim.Input{Forward: 1, Right: 1}, 120)

	m := r.motion(r.object("cart"))
	if yaw := m.Rotation.Yaw(); yaw > -0.5 || m.Position.X < 0.5 {
		t.Errorf("the cart is at %v with yaw %v", m.Position, yaw)
	}
	near(t, "the passenger's gaze", r.Gazes.Get(rider).Yaw, m.Rotation.Yaw(), 0.02)
}

func TestReverseThrottleBrakesAndThenBacksUp(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver := r.board("driver")
	r.hold(driver, sim.Input{Forward: 1}, 180)
	r.hold(driver, sim.Input{Forward: -1}, 120)
	if speed := r.motion(r.object("cart")).Velocity.Z; speed < 2 {
		t.Errorf("it backs up at %v m/s", speed)
	}
}

func TestAPassengerCannotDriveAndNoInputIsTooLarge(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver, rider := r.board("driver"), r.board("rider")
	r.hold(rider, sim.Input{Forward: 1, Right: 1}, 120)
	r.hold(driver, sim.Input{Forward: float32(math.NaN()), Right: float32(math.NaN())}, 10)
	near(t, "the distance driven", r.motion(r.object("cart")).Position.Z, 0, 0.02)

	r.hold(driver, sim.Input{Forward: float32(math.Inf(1))}, 300)
	near(t, "the speed", r.motion(r.object("cart")).Velocity.Length(), 4, 0.05)
}

// onSlope returns a room whose floor and cart are pitched up by some degrees.
func onSlope(t *testing.T, degrees, yaw float32) *room {
	tilt := physics.QuatFromEuler(vec(degrees*math.Pi/180, 0, 0))
	slope := floor()
	slope.Pose = physics.Pose{Position: tilt.Rotate(slope.Pose.Position), Rotation: tilt}
	r := newRoom(t, slope, cart(func(o *level.Object) {
		o.Pose = physics.Pose{Position: tilt.Rotate(o.Pose.Position), Rotation: tilt.Mul(physics.QuatFromYaw(yaw))}
		o.Vehicle.Grip = 1
	}))
	return r
}

func TestAnIdleCartHoldsOnASlope(t *testing.T) {
	for _, degrees := range []float32{3, 10, 20} {
		for _, yaw := range []float32{0, math.Pi / 2, math.Pi} {
			r := onSlope(t, degrees, yaw)
			r.board("driver")
			r.run(120)
			parked := r.motion(r.object("cart")).Position
			r.run(3600)
			nearPoint(t, fmt.Sprintf("the cart on %v degrees at yaw %v", degrees, yaw), r.motion(r.object("cart")).Position, parked, 0.01)
		}
	}
}

func TestACartCoastingDownhillStillStops(t *testing.T) {
	r := onSlope(t, 15, math.Pi)
	driver := r.board("driver")
	r.hold(driver, sim.Input{Forward: 1}, 240)
	near(t, "the speed downhill", r.motion(r.object("cart")).Velocity.Length(), 4, 0.1)
	r.run(8 * 60)
	near(t, "the speed after coasting", r.motion(r.object("cart")).Velocity.Length(), 0, 0.01)
}

func TestACartClimbsUpTo45Degrees(t *testing.T) {
	for degrees, climbs := range map[float32]bool{25: true, 48: false} {
		r := onSlope(t, degrees, 0)
		r.hold(r.board("driver"), sim.Input{Forward: 1}, 180)
		if height := r.motion(r.object("cart")).Position.Y; height > 1 != climbs {
			t.Errorf("on %v degrees it reached a height of %v", degrees, height)
		}
	}
}

func TestACartDrivesRelativeToAMovingPlatform(t *testing.T) {
	barge := box("barge", vec(10, 1, 100), vec(0, -0.5, 0))
	barge.Path = &level.Path{To: vec(0, -0.5, -200), Seconds: 100}
	r := newRoom(t, barge, cart())
	r.run(120)
	r.hold(r.board("driver"), sim.Input{Forward: 1}, 240)
	near(t, "the speed over the world", -r.motion(r.object("cart")).Velocity.Z, 2+4, 0.05)
	near(t, "the speed at which its wheels are drawn", r.Wheels.Get(r.object("cart")).Speed, 4, 0.05)
}

func TestAParkedCartKeepsItsBrakeOnWhenItsFerryTurnsBack(t *testing.T) {
	ferry := box("ferry", vec(10, 1, 20), vec(0, -0.5, 0))
	ferry.Path = &level.Path{To: vec(0, -0.5, -10), Seconds: 5}
	r := newRoom(t, ferry, cart())
	aboard := func() float32 { return r.motion(r.object("cart")).Position.Z - r.motion(r.object("ferry")).Position.Z }
	r.run(240)
	before := aboard()
	r.run(240)
	const jolt, braking = 4.0, 7.0
	near(t, "the way that it rolled", before-aboard(), jolt*jolt/(2*braking), 0.1)
}

func TestNoCartIsSoLightThatItsSpringsThrowIt(t *testing.T) {
	for _, mass := range []float32{0.001, 0.1, 1, 20} {
		r := newRoom(t, floor(), cart(func(o *level.Object) { o.Mass, o.Vehicle.Travel = mass, 0.4 }))
		const unloaded = 0.15 + sim.WheelRadius + 0.4
		for range 180 {
			if r.Step(); r.motion(r.object("cart")).Position.Y > unloaded+0.05 {
				t.Fatalf("a cart of %v kg has %+v", mass, r.motion(r.object("cart")))
			}
		}
		nearPoint(t, fmt.Sprint("a cart of ", mass, " kg"), r.motion(r.object("cart")).Position, vec(0, unloaded-0.03, 0), 0.03)
	}
}

func TestCargoDoesNotChangeTheHandling(t *testing.T) {
	for _, c := range []struct{ degrees, cargo float32 }{{0, 40}, {0, 400}, {20, 250}} {
		l := *onSlope(t, c.degrees, 0).blueprint.Level
		load := crate("load", physics.Vec3{})
		load.Mass, load.Friction, load.Box, load.Pose = c.cargo, 2, vec(1, 0.4, 0.8), l.Objects[1].Pose.Mul(frame(0, 0.36, 0.6))
		l.Objects = append(l.Objects[:2:2], load)
		r := roomOf(t, "a", &l)
		driver := r.board("driver")
		r.run(120)
		r.hold(driver, sim.Input{Forward: 1}, 60)
		near(t, fmt.Sprint("the speed after 1 s with ", c), r.motion(r.object("cart")).Velocity.Length(), 2, 0.1)
		r.run(30)
		near(t, fmt.Sprint("the speed after coasting with ", c), r.motion(r.object("cart")).Velocity.Length(), 1.25, 0.15)
	}
}

func TestFullLockNeverExceedsTheTopSpeed(t *testing.T) {
	r := newRoom(t, floor(), cart(func(o *level.Object) { o.Vehicle.Steering, o.Vehicle.Acceleration = 1, 10 }))
	driver := r.board("driver")
	for range 600 {
		if r.hold(driver, sim.Input{Forward: 1, Right: 1}, 1); r.motion(r.object("cart")).Velocity.Length() > 4.2 {
			t.Fatalf("the cart goes at %v m/s", r.motion(r.object("cart")).Velocity.Length())
		}
	}
}

func TestTheHandbrakeStopsSoonerThanCoasting(t *testing.T) {
	distances := map[bool]float32{}
	for _, handbrake := range []bool{false, true} {
		r := newRoom(t, floor(), cart())
		driver := r.board("driver")
		r.hold(driver, sim.Input{Forward: 1}, 180)
		start := r.motion(r.object("cart")).Position
		r.hold(driver, sim.Input{Handbrake: handbrake}, 240)
		distances[handbrake] = r.motion(r.object("cart")).Position.Sub(start).Length()
		if r.Wheels.Get(r.object("cart")).Locked != handbrake {
			t.Error("the wheels are not drawn as they are")
		}
	}
	near(t, "the coasting distance", distances[false], 4*4/(2*1.5), 0.2)
	if distances[true] > 0.6*distances[false] {
		t.Errorf("with the handbrake it took %v m", distances[true])
	}
}

func TestWheelsGoWhereTheyAreAuthored(t *testing.T) {
	narrow := cart(func(o *level.Object) { o.Vehicle.Wheels = [][2]float32{{-0.3, -1}, {0.3, -1}, {-0.3, 1}, {0.3, 1}} })
	for _, c := range []struct {
		cart   level.Object
		height float32
	}{{narrow, 0.52}, {cart(), 0.15}} {
		r := newRoom(t, box("plank", vec(0.8, 1, 20), vec(0, -0.5, 0)), c.cart)
		r.run(120)
		near(t, "the cart's height over a narrow plank", r.motion(r.object("cart")).Position.Y, c.height, 0.01)
	}
}

func TestALoadedCartAndAllAboardStayOnTheNearSideOfAThinWall(t *testing.T) {
	for start := range 10 {
		objects := []level.Object{cart(func(o *level.Object) { o.Vehicle.Speed = 30 }), crate("load", vec(0.4, 0.96, 1.1))}
		for i := range objects {
			objects[i].Velocity.Z = -30
		}
		wall := -40 - 0.05*float32(start)
		r := newRoom(t, append(objects, floor(), box("wall", vec(200, 100, 0.1), vec(0, 50, wall)))...)
		driver := r.board("driver")
		r.board("rider")
		standing := r.add("standing", r.motion(r.object("cart")).Pose().Apply(vec(-0.4, 0.15, 1)))
		r.hold(driver, sim.Input{Forward: 1}, 60)
		if r.Stances.Get(standing).Support != r.object("cart") {
			t.Fatal("the standing rider is not aboard")
		}
		r.hold(driver, sim.Input{Forward: 1}, 120)
		for _, key := range []string{"cart@a", "load@a", "driver", "rider", "standing"} {
			if at := r.motion(r.ByKey(key)).Position; at.Z < wall || at.Y < -0.01 {
				t.Errorf("from start %d, %s is at %v", start, key, at)
			}
		}
	}
}

func TestATravelerCannotPushAParkedCartAlong(t *testing.T) {
	r := newRoom(t, floor(), cart())
	e := r.add("a", vec(0, 0, 3))
	r.hold(e, sim.Input{Forward: 1}, 300)
	near(t, "the distance that it moved", r.motion(r.object("cart")).Position.Z, 0, 0.02)
}
