package bench

import (
	"runtime"
	"testing"

	"github.com/wayfare/wayfare/physics"
)

func mustShape(tb testing.TB) func(physics.Shape, error) physics.Shape {
	return func(shape physics.Shape, err error) physics.Shape {
		if err != nil {
			tb.Fatal(err)
		}
		return shape
	}
}

// dimpledMesh is 128 m square, in 131,072 triangles, with a hollow every 16 m.
func dimpledMesh(tb testing.TB) physics.Shape {
	const side = 257
	var vertices []physics.Vec3
	var triangles [][3]int32
	for i := range int32(side * side) {
		x, z := float32(i%side-side/2)/2, float32(i/side-side/2)/2
		_, alongX := physics.SinCos(x * 0.3927)
		_, alongZ := physics.SinCos(z * 0.3927)
		vertices = append(vertices, physics.Vec3{X: x, Y: -(alongX + alongZ) / 2, Z: z})
		if i%side > 0 && i > side {
			triangles = append(triangles, [3]int32{i, i - side, i - side - 1}, [3]int32{i, i - side - 1, i - 1})
		}
	}
	return mustShape(tb)(physics.NewMesh(vertices, triangles))
}

// mixedShapes are a box, a sphere, a capsule, a hull of 12 corners and a compound of three parts, each about 0.7 m long.
func mixedShapes(tb testing.TB) []physics.Shape {
	var corners []physics.Vec3
	for i := range 12 {
		sin, cos := physics.SinCos(float32(i) * 0.5236)
		corners = append(corners, physics.Vec3{X: sin * 0.35, Y: float32(i%2) * 0.5, Z: cos * 0.35})
	}
	weight := physics.Box(physics.Vec3{X: 0.4, Y: 0.15, Z: 0.4})
	return []physics.Shape{
		physics.Box(physics.Vec3{X: 0.7, Y: 0.5, Z: 0.6}), physics.Sphere(0.35), physics.Capsule(0.2, 0.9),
		mustShape(tb)(physics.NewHull(corners)),
		mustShape(tb)(physics.NewCompound([]physics.Part{
			{Shape: physics.Capsule(0.08, 0.6)},
			{Shape: weight, Pose: physics.Pose{Position: physics.Vec3{Y: 0.3}}},
			{Shape: weight, Pose: physics.Pose{Position: physics.Vec3{Y: -0.3}}},
		})),
	}
}

// mixedPile drops 500 bodies that never sleep, in five layers.
func mixedPile(ground physics.Shape, pose physics.Pose, shapes []physics.Shape) (*physics.World, []physics.BodyID) {
	world := physics.NewWorld(physics.Settings{})
	world.AddBody(physics.BodySettings{Shape: ground, Pose: pose, Friction: 0.6})
	ids := make([]physics.BodyID, 500)
	for i := range ids {
		ids[i] = world.AddBody(physics.BodySettings{
			Kind: physics.Dynamic, Shape: shapes[(i+i/10+i/100)%len(shapes)], Mass: 10, Friction: 0.6, Sleepless: true,
			Pose: physics.Pose{
				Position: physics.Vec3{X: float32(i%10) - 4.5, Y: float32(i/100) + 1.5, Z: float32(i/10%10) - 4.5},
				Rotation: physics.QuatFromEuler(physics.Vec3{X: float32(i), Y: float32(2 * i)}),
			},
		})
	}
	return world, ids
}

// BenchmarkShapePile times a pile as it falls and settles. An op is one tick, and the pile is dropped anew every 600.
func BenchmarkShapePile(b *testing.B) {
	for _, ground := range []struct {
		name  string
		shape physics.Shape
		pose  physics.Pose
	}{
		{"box", physics.Box(physics.Vec3{X: 400, Y: 2, Z: 400}), physics.Pose{Position: physics.Vec3{Y: -1}}},
		{"mesh", dimpledMesh(b), physics.Pose{}},
	} {
		b.Run(ground.name, func(b *testing.B) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			var times timings
			var world *physics.World
			var ids []physics.BodyID
			for b.Loop() {
				if len(times)%measuredTicks == 0 {
					world, ids = mixedPile(ground.shape, ground.pose, mixedShapes(b))
				}
				times.measure(world.Step)
			}
			for _, id := range ids {
				if position := world.Body(id).Pose.Position; !(position.Y > -1) {
					b.Errorf("a body fell to %v", position)
				}
			}
			b.ReportMetric(microseconds(times.mean()), "us/tick")
			times.report(b)
		})
	}
}

// BenchmarkMeshQuery times queries that slant 10 m down onto a large mesh.
func BenchmarkMeshQuery(b *testing.B) {
	world := physics.NewWorld(physics.Settings{})
	world.AddBody(physics.BodySettings{Shape: dimpledMesh(b)})
	motion, shapes := physics.Vec3{X: 3, Y: -10, Z: 2}, mixedShapes(b)
	run := func(name string, query func(physics.Vec3) (physics.Hit, bool)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if _, ok := query(physics.Vec3{X: float32(i%97) - 48.3, Y: 5, Z: float32(i%89) - 44.1}); !ok {
					b.Fatal("a query missed the mesh")
				}
			}
		})
	}
	run("ray", func(from physics.Vec3) (physics.Hit, bool) { return world.CastRay(from, motion, physics.Filter{}) })
	for i, name := range []string{"box", "sphere", "capsule", "hull"} {
		run(name, func(from physics.Vec3) (physics.Hit, bool) {
			return world.Sweep(shapes[i], physics.Pose{Position: from}, motion, physics.Filter{})
		})
	}
}
