//go:build linux

package capacity

import (
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
)

// BenchmarkCrossingRate has 256 players go back and forth on foot between 32 pairs of rooms, each
// asking again as soon as they have arrived. One op is 5 s. Only committed crossings are counted.
func BenchmarkCrossingRate(b *testing.B) {
	b.Run("one-node", func(b *testing.B) { benchmarkCrossings(b, "one") })
	b.Run("two-nodes", func(b *testing.B) { benchmarkCrossings(b, "one", "two") })
}

func benchmarkCrossings(b *testing.B, nodes ...string) {
	const pairs, players = 32, 8
	near, rooms := instancesOf(smallCourt(), "near", pairs, 2*players, nodes[0])
	far, _ := instancesOf(smallCourt(), "far", pairs, 2*players, nodes[len(nodes)-1])
	r := startRegion(b, &assets.Region{ID: "bench", Worlds: []assets.RegionWorld{near, far}}, nodes...)
	r.fill(rooms, players)
	opposite, asked := strings.NewReplacer(":near:", ":far:", ":far:", ":near:"), map[*player]int{}
	shuttle := func(p *player) {
		if p.refusal != "" {
			b.Fatalf("a player was told: %s", p.refusal)
		}
		if asked[p] == p.crossings {
			asked[p]++
			p.Visit(opposite.Replace(p.room))
		}
	}
	r.act = shuttle
	r.play(2 * time.Second)
	r.act = nil
	r.play(time.Second)
	still := r.play(3 * time.Second)

	const committed, stored = `SELECT COUNT(*) FROM receipts WHERE committed`, `SELECT pg_total_relation_size('receipts')`
	r.act = shuttle
	var total usage
	before, size, logged := r.query(committed), r.query(stored), r.logged()
	for b.Loop() {
		spell := r.play(5 * time.Second)
		total = usage{total.wall + spell.wall, total.cpu + spell.cpu}
	}
	crossings := r.query(committed) - before
	if crossings < pairs*players {
		b.Fatalf("only %v crossings were committed", crossings)
	}
	extra := total.cpu.Seconds() - still.cpu.Seconds()*total.wall.Seconds()/still.wall.Seconds()
	b.ReportMetric(crossings/total.wall.Seconds(), "crossings/s")
	b.ReportMetric(extra/crossings*1e6, "cpu-us/crossing")
	b.ReportMetric((r.query(stored)-size)/crossings, "stored-B/crossing")
	b.ReportMetric((r.logged()-logged)/crossings, "wal-B/crossing")
}
