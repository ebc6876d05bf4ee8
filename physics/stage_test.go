package physics

import (
	"flag"
	"math"
	"os"
	"testing"
)

const (
	gravity = StandardGravity
	degree  = math.Pi / 180
	second  = TickRate
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func v(x, y, z float32) Vec3  { return Vec3{X: x, Y: y, Z: z} }
func at(x, y, z float32) Pose { return Pose{Position: v(x, y, z), Rotation: IdentityQuat()} }
func abs(x float32) float32   { return max(x, -x) }
func tan(x float32) float32   { return float32(math.Tan(float64(x))) }
func flat(u Vec3) Vec3        { return v(u.X, 0, u.Z) }

// A stage is a world with shorthand for setting scenes and judging them.
type stage struct {
	*World
	t testing.TB
}

func newStage(t testing.TB) stage { return stage{NewWorld(Settings{}), t} }

func (s stage) run(ticks int) { s.watch(ticks, func() {}) }

// watch calls a function after each tick, until the test fails.
func (s stage) watch(ticks int, each func()) {
	for range ticks {
		s.Step()
		if each(); s.t.Failed() {
			s.t.FailNow()
		}
	}
}

func (s stage) near(what string, got, want, tolerance float32) {
	s.t.Helper()
	if !(abs(got-want) <= tolerance) {
		s.t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func (s stage) nearVec(what string, got, want Vec3, tolerance float32) {
	s.t.Helper()
	if !(got.Sub(want).Length() <= tolerance) {
		s.t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func (s stage) expect(holds bool, format string, args ...any) {
	s.t.Helper()
	if !holds {
		s.t.Errorf(format, args...)
	}
}

func (s stage) solid(size Vec3, pose Pose) BodyID {
	return s.AddBody(BodySettings{Shape: Box(size), Pose: pose, Friction: 0.6})
}

func (s stage) floor() BodyID { return s.solid(v(2000, 1, 2000), at(0, -0.5, 0)) }

// slope returns the pose of a plane through the origin that rises towards -Z.
func slope(angle float32) Pose { return Pose{Rotation: QuatFromEuler(v(angle, 0, 0))} }

func (s stage) ramp(angle float32) {
	s.solid(v(60, 1, 60), slope(angle).Mul(at(0, -0.5, 0)))
}

func (s stage) platform(size Vec3, pose Pose) BodyID {
	return s.AddBody(BodySettings{Kind: Kinematic, Shape: Box(size), Pose: pose, Friction: 0.6})
}

func (s stage) crate(size Vec3, mass float32, pose Pose) BodyID {
	return s.AddBody(BodySettings{Kind: Dynamic, Shape: Box(size), Mass: mass, Pose: pose, Friction: 0.6})
}

// hills returns a terrain of 1 m cells that is a number of them wide.
func hills(t testing.TB, cells int, height func(x, z float32) float32) *Terrain {
	t.Helper()
	samples := cells + 1
	heights := make([]float32, samples*samples)
	for i := range heights {
		heights[i] = height(float32(i%samples-cells/2), float32(i/samples-cells/2))
	}
	terrain, err := NewTerrain(TerrainSettings{SamplesX: samples, SamplesZ: samples, Cell: 1, Heights: heights})
	if err != nil {
		t.Fatal(err)
	}
	return terrain
}

func level(_, _ float32) float32 { return 0 }

func rolling(x, z float32) float32 {
	sin, _ := SinCos(x * 0.4)
	_, cos := SinCos(z * 0.3)
	return float32(0.5*sin) * cos
}

func (s stage) ground(height func(x, z float32) float32) BodyID {
	return s.AddBody(BodySettings{Shape: hills(s.t, 128, height).Shape(), Friction: 0.6})
}

func (s stage) position(id BodyID) Vec3 { return s.Body(id).Pose.Position }
func (s stage) up(id BodyID) Vec3       { return s.Body(id).Pose.Rotation.Rotate(v(0, 1, 0)) }

func (s stage) launch(id BodyID, velocity Vec3) {
	state := s.Body(id)
	state.Velocity = velocity
	s.SetBody(id, state)
}

type cart struct {
	body  BodyID
	id    VehicleID
	tuned VehicleSettings
}

// wheelsUnder returns wheels at a deck's underside that a mass presses a third of the way in.
func wheelsUnder(deck Vec3, mass, travel, grip float32) VehicleSettings {
	x, y, z := float32(deck.X/2)-0.1, -deck.Y/2, float32(deck.Z/2)-0.2
	stiffness := mass * gravity / 4 / (travel / 3)
	return VehicleSettings{
		Mounts: [4]Vec3{v(-x, y, -z), v(x, y, -z), v(-x, y, z), v(x, y, z)}, Forward: v(0, 0, -1),
		WheelRadius: 0.2, Travel: travel, Stiffness: stiffness, Damping: 0.6 * Sqrt(stiffness*mass), Grip: grip,
	}
}

var deck = v(1.6, 0.3, 2.4)

// cart stands a cart on the ground, facing -Z.
func (s stage) cart(mass float32, on Pose) cart {
	return s.customCart(deck, mass, wheelsUnder(deck, mass, 0.25, 0.8), on)
}

func (s stage) customCart(size Vec3, mass float32, wheels VehicleSettings, on Pose) cart {
	body := s.crate(size, mass, on.Mul(at(0, float32(size.Y/2)+0.2+float32(wheels.Travel*2/3), 0)))
	return cart{body, s.AddVehicle(body, wheels), wheels}
}

// cruise drives towards a speed at no more than an acceleration.
func (s stage) cruise(c cart, speed, acceleration, steer float32) {
	state := s.Body(c.body)
	lack := speed - state.Velocity.Dot(flat(state.Pose.Rotation.Rotate(v(0, 0, -1))).Normalized())
	s.Drive(c.id, VehicleInput{Force: s.Mass(c.body) * min(max(lack*10, 0), acceleration), Steer: steer})
}

func (s stage) traveler(feet Vec3) MoverID {
	return s.AddMover(MoverSettings{Position: feet, Radius: 0.3, Height: 1.8, Mass: 75, StepHeight: 0.35, MaxSlope: 45 * degree})
}

func (s stage) feet(id MoverID) Vec3 { return s.Mover(id).Position }

func (s stage) expectClear(id MoverID) {
	s.t.Helper()
	if overlap, ok := s.Overlap(Capsule(0.3, 1.8), Pose{Position: s.feet(id).Add(v(0, 0.9, 0))}, Filter{}); ok {
		s.t.Errorf("the mover at %v is inside a body: %+v", s.feet(id), overlap)
	}
}
