package bench

import (
	"fmt"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// BenchmarkTick times a room's whole tick: every client's input, the systems,
// the physics, every client's snapshot, and the capture of autosaves. Everyone
// keeps moving. The clients are real ones, in memory, and their work is left out.
func BenchmarkTick(b *testing.B) {
	court, err := assets.Builtin("alder-court")
	if err != nil {
		b.Fatal(err)
	}
	b.Run("court-2", func(b *testing.B) { benchmarkTick(b, court, 2) })
	b.Run("court-64", func(b *testing.B) { benchmarkTick(b, court, 64) })
	b.Run("hills-256", func(b *testing.B) { benchmarkTick(b, hillsWithCarts(64), 256) })
	b.Run("resting-10000", func(b *testing.B) { benchmarkTick(b, restingCrates(10000), 2) })
}

func benchmarkTick(b *testing.B, world *level.Level, travelers int) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var began, took time.Duration
	store, err := journal.OpenMemory(b.Context())
	region := startRegion(b, world, 1, rig.Config{Journal: closeAfter(b, store, err), Observe: func(phase rig.Phase, _ *sim.State) {
		if now := threadTime(); phase == rig.PhaseTick {
			began = now
		} else if began > 0 {
			took, began = now-began, 0
		}
	}})
	clients := addTravelers(b, region, world, travelers, 1)
	tick := func() {
		for i, client := range clients {
			client.Steer(1, 1)
			client.Look(0.02+0.0001*float32(i), 0)
		}
		runTicks(b, region, 1)
	}
	for range 300 {
		tick()
	}

	times := make(timings, 0, 1<<20)
	b.ReportAllocs()
	for b.Loop() {
		tick()
		times = append(times, took)
	}
	times.report(b)
	b.ReportMetric(float64(times.mean()), "ns/op")
	for i, client := range clients {
		if view := client.View(region.Now()); view.Self == nil || len(view.Things) < travelers {
			b.Fatalf("client %d sees %d things", i, len(view.Things))
		}
	}
}

func closeAfter(b *testing.B, store *journal.Store, err error) *journal.Store {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		if err := store.Close(); err != nil {
			b.Error(err)
		}
	})
	return store
}

func startRegion(b *testing.B, world *level.Level, instances int, config rig.Config) rig.Region {
	b.Helper()
	config.Region = &assets.Region{ID: "bench", Worlds: []assets.RegionWorld{{ID: world.ID, Level: world, Instances: instances, PlayerCap: 256}}}
	region, err := rig.Start(b.Context(), config)
	if err != nil {
		b.Fatal(err)
	}
	return region
}

func runTicks(b *testing.B, region rig.Region, ticks int) {
	for range ticks {
		if err := region.Tick(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}

// addTravelers seats so many in each of the world's carts, and leaves the rest by the spawn.
func addTravelers(b *testing.B, region rig.Region, world *level.Level, travelers, perCart int) (clients []*netcode.Client) {
	b.Helper()
	var besideCarts []*level.Spawn
	for _, o := range world.Objects {
		for seat := 0; o.Vehicle != nil && seat < perCart; seat++ {
			besideCarts = append(besideCarts, &level.Spawn{Position: o.Pose.Position.Add(physics.Vec3{X: -1.5})})
		}
	}
	for i := range travelers {
		t := rig.Traveler{Name: fmt.Sprint(i), Client: netcode.NewClient(netcode.Config{})}
		if i < len(besideCarts) {
			t.At = besideCarts[i]
		}
		if err := region.Add(b.Context(), t); err != nil {
			b.Fatal(err)
		}
		if clients = append(clients, t.Client); t.At != nil {
			runTicks(b, region, 2)
			t.Client.Press(sim.Interact)
			runTicks(b, region, 6)
			if state, e := region.Find(t.Name); !state.Seats.Has(e) {
				b.Fatalf("traveler %d found no seat", i)
			}
		}
	}
	return clients
}

// hillsWithCarts returns rolling terrain with a grid of carts, 20 m apart.
func hillsWithCarts(carts int) *level.Level {
	const samples = 257
	height := func(x, z float64) float32 { return float32(0.6 * math.Sin(0.15*x) * math.Cos(0.12*z)) }
	world := &level.Level{ID: "hills", Terrain: &level.Terrain{SamplesX: samples, SamplesZ: samples, Cell: 1, Friction: 0.6}}
	for i := range samples * samples {
		world.Terrain.Heights = append(world.Terrain.Heights, height(float64(i%samples-samples/2), float64(i/samples-samples/2)))
	}
	for i := range carts {
		x, z := float64(i%8*20-70), float64(i/8*20-70)
		world.Objects = append(world.Objects, level.Object{
			ID: fmt.Sprint("cart-", i), Box: physics.Vec3{X: 1.6, Y: 0.3, Z: 2.4}, Mass: 200, Friction: 0.6,
			Pose:    physics.Pose{Position: physics.Vec3{X: float32(x), Y: height(x, z) + 0.6, Z: float32(z)}, Rotation: physics.IdentityQuat()},
			Vehicle: &level.Vehicle{Speed: 4, Acceleration: 2, Steering: 0.5, Travel: 0.25, Grip: 0.8, EyeHeight: 1.1, Seats: [][2]float32{{0, -0.6}, {0, 0.6}}},
		})
	}
	return world
}

// restingCrates returns flat ground with crates that are out of the travelers' way.
func restingCrates(crates int) *level.Level {
	world := &level.Level{ID: "store", Terrain: &level.Terrain{SamplesX: 513, SamplesZ: 513, Cell: 1, Friction: 0.6}}
	for i := range crates {
		world.Objects = append(world.Objects, level.Object{
			ID: fmt.Sprint("crate-", i), Box: physics.Vec3{X: 0.5, Y: 0.5, Z: 0.5}, Mass: 5, Friction: 0.6,
			Pose: physics.Pose{Position: physics.Vec3{X: float32(20 + i%100*2), Y: 0.25, Z: float32(i / 100 * 2)}, Rotation: physics.IdentityQuat()},
		})
	}
	return world
}
