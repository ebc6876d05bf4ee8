package node

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

// BenchmarkMove passes a room back and forth between two nodes, over QUIC and PostgreSQL, with half of its players
// connected to each. A pause lasts from the source's last tick until it has heard that the successor is running.
func BenchmarkMove(b *testing.B) {
	court, err := assets.Builtin("alder-court")
	if err != nil {
		b.Fatal(err)
	}
	court.Doorways = nil
	b.Run("court", func(b *testing.B) { benchmarkMove(b, court, 4, 0) })
	b.Run("crates", func(b *testing.B) { benchmarkMove(b, cratesOnHills(1000), 64, 20) })
}

func cratesOnHills(crates int) *level.Level {
	world := &level.Level{ID: "hills", Spawn: level.Spawn{Position: physics.Vec3{Y: 2, Z: -20}}, Terrain: &level.Terrain{
		SamplesX: 1025, SamplesZ: 1025, Cell: 1, Friction: 0.8, Hills: &level.Hills{Seed: 1, Height: 2, Wavelength: 80},
	}}
	for i := range crates {
		pose := physics.Pose{Position: physics.Vec3{X: 2 * float32(i%32), Y: 3, Z: 2 * float32(i/32)}, Rotation: physics.IdentityQuat()}
		world.Objects = append(world.Objects, level.Object{ID: fmt.Sprint("crate", i), Box: physics.Vec3{X: 1, Y: 1, Z: 1}, Pose: pose, Mass: 20, Friction: 0.8})
	}
	return world
}

func benchmarkMove(b *testing.B, world *level.Level, players, craters int) {
	log := pauseLog{slog.DiscardHandler, make(chan time.Duration, 1)}
	p := startPair(b, testdb.URL(b), "bench", world, log)
	for i := range craters {
		p.visit(func(r *room.Room) { _ = r.Reshape(level.Brush{X: -10 * float32(i+1), Radius: 4, Amount: 1}) })
	}
	var tenants []*tenant
	for i := range players {
		tenants = append(tenants, p.admit([]*Node{p.from, p.to}[i%2], fmt.Sprint(i)))
	}
	p.visit(func(r *room.Room) {
		if craters > 0 && r.State().Ground().Version() != uint64(craters) {
			b.Error("the craters are missing")
		}
	})
	var pauses []time.Duration
	for b.Loop() {
		p.must(p.from.Move(b.Context(), p.id))
		pauses = append(pauses, <-log.pauses)
		p.awaitPlay(1+len(pauses), tenants...)
		p.from, p.to = p.to, p.from
	}
	slices.Sort(pauses)
	b.ReportMetric(pauses[len(pauses)/2].Seconds()*1000, "median-pause-ms")
	b.ReportMetric(pauses[len(pauses)-1].Seconds()*1000, "longest-pause-ms")
}

// pauseLog picks the pauses out of what nodes log.
type pauseLog struct {
	slog.Handler
	pauses chan time.Duration
}

func (pauseLog) Enabled(context.Context, slog.Level) bool { return true }

func (l pauseLog) WithAttrs([]slog.Attr) slog.Handler { return l }

func (l pauseLog) Handle(_ context.Context, record slog.Record) error {
	for attr := range record.Attrs {
		if attr.Key == "paused" {
			l.pauses <- attr.Value.Duration()
		}
	}
	return nil
}
