package faults

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/bots"
)

var rounds = flag.Int("rounds", 1, "how many times each fault strikes")

// mostRewound is the motion that a fault may undo while the database is up.
const mostRewound = 5 * time.Second

// fault befalls a node, until mend is called.
type fault struct {
	name   string
	strike func(r *region, n *node) (mend func())
}

var (
	kill = fault{"kill -9", func(r *region, n *node) func() {
		r.signal(n, syscall.SIGKILL)
		if <-n.ended == nil {
			r.t.Error("a killed node exited in good order")
		}
		return func() { r.start(n) }
	}}
	drain = fault{"SIGTERM", func(r *region, n *node) func() {
		r.signal(n, syscall.SIGTERM)
		check(r.t, <-n.ended)
		return func() { r.start(n) }
	}}
	freeze = fault{"SIGSTOP", func(r *region, n *node) func() {
		r.signal(n, syscall.SIGSTOP)
		return func() { r.signal(n, syscall.SIGCONT) }
	}}
	unplug = fault{"cut off from everything", func(r *region, n *node) func() {
		return r.cut(n.machine, append(r.peersOf(n), r.database, r.visitors)...)
	}}
	loseDatabase = fault{"cut off from the database", func(r *region, n *node) func() { return r.cut(n.machine, r.database) }}
	losePeers    = fault{"cut off from its peers", func(r *region, n *node) func() { return r.cut(n.machine, r.peersOf(n)...) }}
)

func (r *region) peersOf(n *node) (addresses []string) {
	for _, other := range r.nodes {
		if other != n {
			addresses = append(addresses, other.address)
		}
	}
	return addresses
}

// suffer strikes the node that has the pacer's room. Everyone must be playing again before it is mended.
func (r *region) suffer(f fault) (rewound time.Duration) {
	r.t.Helper()
	victim := r.roadTenure().node
	r.logf("=== %s: %s", victim.address, f.name)
	r.pacer.rewound.Store(0)
	mend := f.strike(r, victim)
	r.until("the road opens elsewhere", func() bool { return r.roadTenure().node != victim })
	r.awaitPlay()
	r.logf("=== mended")
	mend()
	r.awaitHealth()
	r.awaitPlay()
	if rewound = time.Duration(r.pacer.rewound.Load()); rewound > mostRewound {
		r.t.Errorf("%s rewound %v of motion", f.name, rewound)
	}
	return rewound
}

// restartDatabase keeps it down for as long as the pacer takes to walk on for a time.
func (r *region) restartDatabase(outage time.Duration) {
	r.t.Helper()
	r.logf("=== the database crashes")
	before := r.roadTenure()
	r.postgres.Crash()
	r.awaitWalk(outage)
	r.postgres.Recover()
	r.logf("=== the database is back")
	r.awaitHealth()
	r.awaitPlay()
	if after := r.roadTenure(); after != before {
		r.t.Errorf("the road went from epoch %d to %d", before.epoch, after.epoch)
	}
}

// crowd has bots walk through doorways until finish is called.
func (r *region) crowd(count int, flags ...string) (finish func()) {
	r.t.Helper()
	cmd, out := r.command(append([]string{"bots", r.nodes[0].page() + "/?room=yard:1", "--cross", "--json", "--count", fmt.Sprint(count), "--duration", "24h"}, flags...)...)
	check(r.t, cmd.Start())
	return func() {
		r.t.Helper()
		check(r.t, cmd.Process.Signal(syscall.SIGTERM))
		_ = cmd.Wait() // It fails if a bot is between two connections, which the report tells.
		var report bots.Report
		if err := json.Unmarshal(out.Bytes(), &report); err != nil || report.Playing != count || report.Crossings < count {
			r.t.Errorf("the bots report %s, %v", out, err)
		}
		r.logf("the bots crossed %d times, over %d connections", report.Crossings, report.Connections)
	}
}

// settle lets the couriers finish, and then checks what everyone saw and what is stored.
func (r *region) settle(travelers int) {
	r.t.Helper()
	for _, c := range r.couriers {
		c.retiring.Store(true)
	}
	r.until("the last deliveries", func() bool {
		return !slices.ContainsFunc(r.couriers, func(c *courier) bool { return !c.retired.Load() })
	})
	check(r.t, r.history.sight(r.t.Context(), r.store))
	for _, violation := range r.history.violations() {
		r.t.Error(violation)
	}
	// A lamp that has never moved is in no row, and the faults may have cut short every autosave of its hall so far.
	r.until("the audit finds every lamp", func() bool {
		report, err := r.store.Audit(r.t.Context())
		if err != nil || len(report.Problems) > 0 || report.Travelers != travelers || report.Items > 3*halls {
			r.t.Fatalf("the audit gives %+v, %v", report, err)
		}
		return report.Items == 3*halls
	})
}

func TestThreeNodesLoseNothingWhateverFails(t *testing.T) {
	t.Parallel()
	for name, faults := range map[string][]fault{"processes": {kill, freeze, drain}, "links": {unplug, loseDatabase, losePeers}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const couriers, walkers = 4, 4
			r := newRegion(t, 3, 0)
			finish := r.crowd(walkers)
			r.populate(couriers)
			for range *rounds {
				for _, f := range faults {
					r.logf("%v of motion was rewound", r.suffer(f))
				}
				r.restartDatabase(journal.LeaseLasts + time.Second)
			}
			finish()
			r.settle(1 + couriers + walkers)
		})
	}
}

func TestTwoNodesBehindPgBouncerHaveOneWriterAndOutlastAnOutage(t *testing.T) {
	t.Parallel()
	const couriers, pool = 2, 2
	r := newRegion(t, 2, pool)
	r.populate(couriers)
	r.suffer(freeze)
	r.suffer(kill)
	r.restartDatabase(30 * time.Second)
	r.settle(1 + couriers)
}

// BenchmarkRecovery reports the longest that any of five players is without a snapshot after a fault.
func BenchmarkRecovery(b *testing.B) {
	faults := map[string]fault{"kill": kill, "stop": freeze, "unplug": unplug, "database": loseDatabase, "peers": losePeers, "drain": drain}
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		b.Run(name, func(b *testing.B) {
			r := newRegion(b, 3, 0)
			r.populate(4)
			r.awaitWalk(4 * time.Second) // No node takes over in its first 3 s.
			var gap, rewound time.Duration
			for b.Loop() {
				rewound = max(rewound, r.suffer(faults[name]))
			}
			for _, p := range r.players {
				gap = max(gap, time.Duration(p.longestGap.Load()))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(gap.Seconds(), "s-worst-gap")
			b.ReportMetric(rewound.Seconds(), "s-worst-rewind")
		})
	}
}
