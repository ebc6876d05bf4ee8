package autopilot

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
)

// onPlain is a cart at the origin, doing 9 m/s towards -Z, on ground of the given heights.
func onPlain(tb testing.TB, height func(x, z float64) float64) *Scene {
	tb.Helper()
	const samples = 129
	settings := physics.TerrainSettings{SamplesX: samples, SamplesZ: samples, Cell: 1}
	for i := range samples * samples {
		settings.Heights = append(settings.Heights, float32(height(float64(i%samples-samples/2), float64(i/samples-samples/2))))
	}
	terrain, err := physics.NewTerrain(settings)
	if err != nil {
		tb.Fatal(err)
	}
	cart := &level.Object{Box: physics.Vec3{X: 1.6, Y: 0.3, Z: 2.4}, Vehicle: &level.Vehicle{Speed: 9, Steering: 0.5, Travel: 0.25, Grip: 0.8}}
	return &Scene{Now: time.Second, Vehicle: cart, Pose: upright(0, 0.5, 0), Speed: 9, Terrain: terrain}
}

func upright(x, y, z float32) physics.Pose {
	return physics.Pose{Position: physics.Vec3{X: x, Y: y, Z: z}, Rotation: physics.IdentityQuat()}
}

func level0(_, _ float64) float64 { return 0 }

func craterAt(cx, cz float64) func(x, z float64) float64 {
	return func(x, z float64) float64 { return -(1 + math.Cos(math.Pi*min(1, math.Hypot(x-cx, z-cz)/3))) / 2 }
}

func north(s *Scene, width float32) *Trip {
	trip := &Trip{Path: NewPath([][2]float32{{0, 0}, {0, -60}}, width)}
	trip.Locate(s.Pose.Position)
	return trip
}

func TestWhatTheAutopilotMakesOfAScene(t *testing.T) {
	cart := func(z, speed float32) []Box {
		return []Box{{Pose: upright(0, 0.5, z), Size: physics.Vec3{X: 1.6, Y: 0.3, Z: 2.4}, Velocity: physics.Vec3{Z: -speed}}}
	}
	river := func(_, z float64) float64 { return max(-2, min(0, z+8)) }
	bridge := []Box{{Pose: upright(0, -0.1, -30), Size: physics.Vec3{X: 4, Y: 0.2, Z: 60}}}
	for name, c := range map[string]struct {
		height       func(x, z float64) float64
		fixed, loose []Box
		width        float32
		reason       agent.Reason
		side         float32 // Of the lane that it takes, or 0 for the middle.
	}{
		"a clear road":             {height: level0, width: 8},
		"a crater to the left":     {height: craterAt(-1, -18), width: 10, side: 1},
		"a crater to the right":    {height: craterAt(1, -18), width: 10, side: -1},
		"a crater in a lane":       {height: craterAt(0, -8), width: 2, reason: agent.Rough},
		"a slow cart in a lane":    {height: level0, loose: cart(-6, 3), width: 1, reason: agent.Traffic},
		"a fast cart ahead":        {height: level0, loose: cart(-6, 9), width: 8},
		"a cart close behind":      {height: level0, loose: cart(3, 12), width: 8},
		"deep water":               {height: river, width: 1, reason: agent.Obstacle},
		"deep water with a bridge": {height: river, fixed: bridge, width: 1},
	} {
		s := onPlain(t, c.height)
		s.Fixed, s.Loose, s.Sea = c.fixed, c.loose, &level.Sea{Level: -1}
		trip := north(s, c.width)
		got := trip.Drive(s, agent.Fast)
		if got.Reason != c.reason || (got.Forward == 1) != (c.reason == "") {
			t.Errorf("%s: got %+v, want the reason %q", name, got, c.reason)
		}
		if c.side == 0 && abs(trip.lane) > 0.3 || c.side != 0 && trip.lane*c.side < 2 {
			t.Errorf("%s: it takes the lane at %v", name, trip.lane)
		}
	}
}

func TestOfTwoWhoConvergeOnlyTheOneBehindGivesWay(t *testing.T) {
	// Each has the other ahead of its own nose.
	poses := [2]physics.Pose{
		{Position: physics.Vec3{X: 1.3, Y: 0.5, Z: -0.3}, Rotation: physics.QuatFromYaw(0.3)},
		{Position: physics.Vec3{X: -1.3, Y: 0.5}, Rotation: physics.QuatFromYaw(-0.3)},
	}
	for i, want := range []bool{false, true} {
		s, other := onPlain(t, level0), poses[1-i]
		s.Pose, s.Speed = poses[i], 4
		s.Loose = []Box{{Pose: other, Size: s.Vehicle.Box, Velocity: other.Rotation.Rotate(physics.Vec3{Z: -4})}}
		if got := north(s, 2).Drive(s, agent.Careful); (got.Reason == agent.Traffic) != want {
			t.Errorf("driver %d has %+v", i, got)
		}
	}
}

func TestTheAutopilotSlowsForACraterThatIsYetToOpen(t *testing.T) {
	s := onPlain(t, level0)
	s.Coming = []level.Brush{{Kind: level.Crater, Z: -8, Radius: 3, Amount: 1}}
	if got := north(s, 2).Drive(s, agent.Fast); got.Reason != agent.Rough || got.Forward > 0.9 {
		t.Errorf("got %+v", got)
	}
}

func TestARaftKeepsToTheWater(t *testing.T) {
	for shore, want := range map[float64]agent.Reason{-50: "", -5: agent.Obstacle} {
		s := onPlain(t, func(_, z float64) float64 { return max(-2, min(2, shore-z)) })
		s.Sea, s.Vehicle.Vehicle.Drive = &level.Sea{}, level.Water
		if got := north(s, 2).Drive(s, agent.Careful); got.Reason != want {
			t.Errorf("with the shore at %v, got %+v", shore, got)
		}
	}
}

func TestAnOverturnedVehicleIsNotDriven(t *testing.T) {
	s := onPlain(t, level0)
	s.Pose.Rotation = physics.QuatFromEuler(physics.Vec3{Z: 2})
	if got := north(s, 8).Drive(s, agent.Fast); got != (Controls{Reason: agent.Overturned}) {
		t.Errorf("got %+v", got)
	}
}

func TestControlsAreAlwaysInRange(t *testing.T) {
	plain := onPlain(t, craterAt(0, -5))
	rapid.Check(t, func(t *rapid.T) {
		number := func(limit float32) float32 { return rapid.Float32Range(-limit, limit).Draw(t, "number") }
		s := *plain
		s.Pose = physics.Pose{Position: physics.Vec3{X: number(100), Y: number(5), Z: number(100)}, Rotation: physics.QuatFromEuler(physics.Vec3{X: number(2), Y: number(4)})}
		s.Speed = number(40)
		trip := Trip{Path: NewPath([][2]float32{{number(50), number(50)}, {0, 0}, {number(50), number(50)}}, 1+abs(number(99)))}
		trip.Locate(s.Pose.Position)
		if c := trip.Drive(&s, agent.Fast); !(abs(c.Forward) <= 1 && abs(c.Right) <= 1) {
			t.Fatalf("got %+v", c)
		}
	})
}

func BenchmarkDrive(b *testing.B) {
	s := onPlain(b, craterAt(0, -12))
	trip := north(s, 10)
	for b.Loop() {
		trip.Drive(s, agent.Fast)
	}
}
