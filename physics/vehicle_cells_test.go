package physics

import (
	"math/rand/v2"
	"testing"
)

// A cart keeps copies of the ground under its wheels and its chassis. A cart that is made anew for each tick has none.
func TestACartDrivesAsIfItRememberedNoGround(t *testing.T) {
	const samples = 40
	random := rand.New(rand.NewPCG(1, 1))
	bumpy := func() *Terrain {
		heights := make([]float32, samples*samples)
		for i := range heights {
			heights[i] = random.Float32() / 25
		}
		terrain, err := NewTerrain(TerrainSettings{SamplesX: samples, SamplesZ: samples, Cell: 0.6 + random.Float32(), Heights: heights})
		if err != nil {
			t.Fatal(err)
		}
		return terrain
	}
	build := func(terrain *Terrain, state BodyState) (w *World, ground, chassis BodyID) {
		w = NewWorld(Settings{})
		ground = w.AddBody(BodySettings{Shape: terrain.Shape()})
		chassis = w.AddBody(BodySettings{Kind: Dynamic, Shape: Box(Vec3{X: 1.6, Y: 0.3, Z: 2.4}), Mass: 200})
		w.Drive(w.AddVehicle(chassis, VehicleSettings{
			Mounts:  [4]Vec3{{X: 0.7, Z: 0.9}, {X: -0.7, Z: 0.9}, {X: 0.7, Z: -0.9}, {X: -0.7, Z: -0.9}},
			Forward: Vec3{Z: 1}, WheelRadius: 0.3, Travel: 0.25, Stiffness: 5000, Damping: 500, Grip: 1,
		}), VehicleInput{Steer: 0.4, Cruise: Cruise{Speed: 3, Acceleration: 3}})
		w.SetBody(chassis, state)
		return w, ground, chassis
	}
	terrain := bumpy()
	kept, ground, chassis := build(terrain, BodyState{Pose: Pose{Position: Vec3{Y: 0.5}}})
	for tick := range 600 {
		if tick%100 == 99 {
			terrain = bumpy()
			kept.SetTerrain(ground, terrain)
		}
		fresh, _, twin := build(terrain, kept.Body(chassis))
		kept.Step()
		fresh.Step()
		if got, want := kept.Body(chassis), fresh.Body(twin); got != want {
			t.Fatalf("at tick %d the cart is at %+v, want %+v", tick, got, want)
		}
	}
	if speed := kept.Body(chassis).Velocity.Length(); speed < 2.5 {
		t.Errorf("the cart goes at %v m/s, want about 3", speed)
	}
}

func TestGroundThatRisesUnderAFallingBoxCatchesIt(t *testing.T) {
	level := func(height float32) *Terrain {
		row := []float32{height, height, height, 5} // a far hill puts the box within the terrain's bounds
		terrain, err := NewTerrain(TerrainSettings{SamplesX: 4, SamplesZ: 2, Cell: 20, Heights: append(row, row...)})
		if err != nil {
			t.Fatal(err)
		}
		return terrain
	}
	w := NewWorld(Settings{})
	ground := w.AddBody(BodySettings{Shape: level(0).Shape()})
	box := w.AddBody(BodySettings{Kind: Dynamic, Shape: Box(Vec3{X: 1, Y: 1, Z: 1}), Mass: 1, Pose: Pose{Position: Vec3{Y: 0.6}}})
	w.Step()
	w.SetTerrain(ground, level(0.09))
	for range 30 {
		if w.Step(); w.Body(box).Pose.Position.Y < 0.585 {
			t.Fatalf("the box sank to %v, want it to stop at 0.59", w.Body(box).Pose.Position.Y)
		}
	}
}
