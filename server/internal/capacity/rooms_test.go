//go:build linux

package capacity

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
)

const kibibyte = 1024

func smallCourt() *level.Level { return must(assets.LoadWorld("../../../examples/court.json")) }
func alderCourt() *level.Level { return must(assets.Builtin("alder-court")) }

// instancesOf returns a world and the names of its rooms. It has no doorways, so nobody leaves by chance.
func instancesOf(l *level.Level, id string, instances, playerCap int, nodes ...string) (world assets.RegionWorld, rooms []string) {
	l = l.Renamed(id)
	l.Doorways = nil
	for i := range instances {
		rooms = append(rooms, fmt.Sprint(id, ":", i+1))
	}
	return assets.RegionWorld{ID: id, Level: l, Instances: instances, PlayerCap: playerCap, Nodes: nodes}, rooms
}

// BenchmarkOccupiedRooms runs rooms whose players all walk in circles. One op is 10 s.
func BenchmarkOccupiedRooms(b *testing.B) {
	b.Run("small-500x1", func(b *testing.B) { benchmarkRooms(b, smallCourt(), 500, 1) })
	b.Run("alder-200x2", func(b *testing.B) { benchmarkRooms(b, alderCourt(), 200, 2) })
	b.Run("alder-32x16", func(b *testing.B) { benchmarkRooms(b, alderCourt(), 32, 16) })
}

func benchmarkRooms(b *testing.B, l *level.Level, rooms, players int) {
	world, names := instancesOf(l, "court", rooms, players)
	r := startRegion(b, &assets.Region{ID: "bench", Worlds: []assets.RegionWorld{world}}, "one")
	empty := memory()
	r.fill(names, players)
	r.act = func(p *player) { p.Steer(1, 0); p.Look(0.04, 0) }
	r.play(5 * time.Second)

	for _, p := range r.players {
		p.plug.watch()
	}
	var total usage
	logged := r.logged()
	for b.Loop() {
		spell := r.play(10 * time.Second)
		total = usage{total.wall + spell.wall, total.cpu + spell.cpu}
	}
	seconds := total.wall.Seconds()
	r.reportLinks(seconds)
	b.ReportMetric(total.cpu.Seconds()/seconds, "cores")
	b.ReportMetric((r.logged()-logged)/seconds/float64(rooms), "wal-B/room/s")
	b.ReportMetric(r.query(`SELECT AVG(length(data)) FROM checkpoints`), "checkpoint-B")

	// The clients go, and the server does not notice for some seconds.
	for _, p := range r.players {
		if self := p.View(time.Since(began)).Self; self == nil || self.Pose.Position == world.Level.Spawn.Position {
			b.Fatalf("a player in %s has not walked", p.room)
		}
		p.Client = nil
	}
	b.ReportMetric((memory()-empty)/float64(rooms)/kibibyte, "KiB/room")
}

func (r *region) reportLinks(seconds float64) {
	var lateness []time.Duration
	var bytes int
	for _, p := range r.players {
		sent, late := p.plug.watched()
		if len(late) == 0 {
			r.Fatalf("a player in %s has had no snapshot", p.room)
		}
		bytes, lateness = bytes+sent, append(lateness, late...)
	}
	slices.Sort(lateness)
	playerSeconds := seconds * float64(len(r.players))
	r.ReportMetric(float64(bytes)/playerSeconds, "B/player/s")
	r.ReportMetric(float64(len(lateness))/playerSeconds, "snapshots/player/s")
	r.ReportMetric(lateness[len(lateness)/2].Seconds()*1000, "late-median-ms")
	r.ReportMetric(lateness[len(lateness)*99/100].Seconds()*1000, "late-p99-ms")
}

// BenchmarkLargeRegion reads a region file of 1,000 worlds and 10,000 rooms, publishes
// them to an empty journal, starts a node, and has one player enter the last room.
func BenchmarkLargeRegion(b *testing.B) {
	var worlds []string
	for i := range 1000 {
		worlds = append(worlds, fmt.Sprintf(`{"id": "w%d", "builtin": "alder-court", "instances": 10, "playerCap": 256}`, i))
	}
	path := filepath.Join(b.TempDir(), "region.json")
	if err := os.WriteFile(path, []byte(`{"format": 1, "region": "bench", "worlds": [`+strings.Join(worlds, ",")+`]}`), 0o600); err != nil {
		b.Fatal(err)
	}
	empty := memory()
	for b.Loop() {
		startRegion(b, must(assets.LoadRegion(path)), "one").fill([]string{"w999:10"}, 1)
	}
	b.ReportMetric((memory()-empty)/float64(b.N)/kibibyte/kibibyte, "MiB")
}
