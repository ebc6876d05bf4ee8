package bench

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// BenchmarkScale does each job at its usual size and at ten times that. It counts the CPU time of the job's thread, and
// the bytes that are allocated meanwhile. The editor's history has a benchmark of the same name, in its own package.
func BenchmarkScale(b *testing.B) {
	_, err := assets.LoadWorld("../examples/court.json") // The first world to be read compiles the built-in ones.
	failOn(b, err)
	for _, job := range []struct {
		name  string
		usual int
		run   func(b *testing.B, size int, cost *expense)
	}{
		{"players", 25, scalePlayers}, {"objects", 2000, scaleObjects}, {"brushes", 200, scaleBrushes},
		{"rooms", 50, scaleRooms}, {"history", 500, scaleHistory},
	} {
		for _, times := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dx", job.name, times), func(b *testing.B) {
				runtime.LockOSThread()
				defer runtime.UnlockOSThread()
				var cost expense
				for b.Loop() {
					job.run(b, times*job.usual, &cost)
				}
				b.ReportAllocs()
				b.ReportMetric(float64(times*job.usual), "size")
				b.ReportMetric(float64(cost.time)/float64(b.N), "ns/op")
				b.ReportMetric(float64(cost.bytes)/float64(b.N), "B/op")
				b.ReportMetric(float64(cost.allocations)/float64(b.N), "allocs/op")
			})
		}
	}
}

// expense adds up what is used between each start and stop.
type expense struct {
	time               time.Duration
	bytes, allocations int64
	running            bool
}

func (e *expense) start() { e.count(true) }
func (e *expense) stop()  { e.count(false) }

func (e *expense) count(running bool) {
	if running == e.running {
		return
	}
	before := threadTime()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if e.running = running; running {
		e.time, e.bytes, e.allocations = e.time-threadTime(), e.bytes-int64(memory.TotalAlloc), e.allocations-int64(memory.Mallocs)
	} else {
		e.time, e.bytes, e.allocations = e.time+before, e.bytes+int64(memory.TotalAlloc), e.allocations+int64(memory.Mallocs)
	}
}

func memoryJournal(b *testing.B) *journal.Store {
	store, err := journal.OpenMemory(b.Context())
	return closeAfter(b, store, err)
}

// scalePlayers has them join one room and walk for two seconds. Their clients' work is left out.
func scalePlayers(b *testing.B, players int, cost *expense) {
	world := restingCrates(0)
	region := startRegion(b, world, 1, rig.Config{Journal: memoryJournal(b), Observe: func(phase rig.Phase, _ *sim.State) {
		cost.count(phase != rig.PhaseClients)
	}})
	cost.start()
	clients := addTravelers(b, region, world, players, 0)
	for range 120 {
		for i, client := range clients {
			client.Steer(1, 0)
			client.Look(0.01+0.0001*float32(i), 0)
		}
		runTicks(b, region, 1)
	}
	cost.stop()
	if view := clients[0].View(region.Now()); len(view.Things) < players {
		b.Fatalf("a client sees %d things", len(view.Things))
	}
}

// mixedWorld writes a file of scenery, crates, children, hinged things, items and balls, 3 m apart.
func mixedWorld(b *testing.B, objects int) (path string) {
	var text strings.Builder
	text.WriteString(`{"format": 1, "id": "town", "terrain": {"size": [2048, 2048]}, "objects": [`)
	const box = `"box": [1, 1, 1]`
	for i, side := 0, int(math.Sqrt(float64(objects))); i < objects; i++ {
		placed := fmt.Sprintf(`"position": [%d, 0.5, %d]`, 10+i%side*3, i/side*3)
		fields := []string{
			placed + ", " + box,
			placed + ", " + box + `, "mass": 10`,
			fmt.Sprintf(`"position": [0, 1, 0], %s, "parent": "o%d"`, box, i-1),
			placed + ", " + box + `, "mass": 10, "joint": {}`,
			placed + `, "item": {}`,
			placed + `, "sphere": 0.5, "mass": 10, "velocity": [1, 0, 0]`,
		}
		fmt.Fprintf(&text, "\n{\"id\": \"o%d\", %s},", i, fields[i%len(fields)])
	}
	path = filepath.Join(b.TempDir(), "town.json")
	failOn(b, os.WriteFile(path, []byte(text.String()+"\n]}\n"), 0o600))
	return path
}

// playAndRestart has a traveler in each room for a second, and then saves the rooms and opens them again.
func playAndRestart(b *testing.B, world *level.Level, rooms int) {
	config := rig.Config{Journal: memoryJournal(b), KeepAbsent: true}
	region := startRegion(b, world, rooms, config)
	for i := range rooms {
		failOn(b, region.Add(b.Context(), rig.Traveler{Name: fmt.Sprint(i), Room: fmt.Sprint(world.ID, ":", i+1)}))
	}
	runTicks(b, region, 60)
	failOn(b, region.Save(b.Context()))
	if state, _ := startRegion(b, world, rooms, config).Find(fmt.Sprint(rooms - 1)); state == nil {
		b.Fatal("a traveler was lost")
	}
}

func scaleObjects(b *testing.B, objects int, cost *expense) {
	path := mixedWorld(b, objects)
	cost.start()
	defer cost.stop()
	world, err := assets.LoadWorld(path)
	failOn(b, err)
	playAndRestart(b, world, 1)
}

func scaleRooms(b *testing.B, rooms int, cost *expense) {
	world, err := assets.LoadWorld("../examples/court.json")
	failOn(b, err)
	cost.start()
	defer cost.stop()
	playAndRestart(b, world, rooms)
}

// scaleBrushes digs one crater on each tick, each in a tile of its own, and then opens the room again.
func scaleBrushes(b *testing.B, brushes int, cost *expense) {
	world := &level.Level{ID: "hills", Terrain: &level.Terrain{SamplesX: 2049, SamplesZ: 2049, Cell: 1, Hills: &level.Hills{Height: 8, Wavelength: 60}}}
	config := rig.Config{Journal: memoryJournal(b)}
	region := startRegion(b, world, 1, config)
	cost.start()
	defer cost.stop()
	for i := range brushes {
		failOn(b, region.Reshape(level.Brush{Kind: level.Crater, X: float32(i%60*32 - 1008), Z: float32(i/60*32 - 1008), Radius: 3, Amount: 1}))
		runTicks(b, region, 1)
	}
	for _, state := range startRegion(b, world, 1, config).Rooms() {
		if version := state.Ground().Version(); version != uint64(brushes) {
			b.Fatalf("%d of %d craters are there", version, brushes)
		}
	}
}

// scaleHistory commits crossings, each of which leaves a receipt, and then audits, backs up and sweeps the journal.
func scaleHistory(b *testing.B, receipts int, cost *expense) {
	store := memoryJournal(b)
	cross := crossingIn(b, store)
	cost.start()
	defer cost.stop()
	for range receipts {
		failOn(b, cross())
	}
	_, err := store.Audit(b.Context())
	failOn(b, err)
	failOn(b, store.Backup(b.Context(), io.Discard, func(string, int64, int64) {}))
	_, err = store.Sweep(b.Context(), time.Now().Add(time.Hour))
	failOn(b, err)
}
