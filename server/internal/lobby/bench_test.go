package lobby

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
)

// benchDesk serves 10,000 rooms of the example court, with the embedded journal on disk.
func benchDesk(b *testing.B) *desk {
	r := &region{TB: b}
	court, err := assets.LoadWorld("../../../examples/court.json")
	r.must(err)
	r.plan = assets.Region{ID: "west", Worlds: []assets.RegionWorld{{ID: "court", Level: court, Instances: 10000, PlayerCap: 16}}}
	r.store, err = journal.Open(b.Context(), journal.Config{Dir: b.TempDir()})
	r.must(err)
	return r.start()
}

// join goes from the lobby to the first snapshot, and hangs up.
func (d *desk) join(q Request) {
	grant, err := d.Enter(d.Context(), Caller{}, q)
	if err != nil {
		d.Error(err)
		return
	}
	p := d.present(grant.Ticket)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hangUp(); p.closed != nil {
		d.Error(p.closed.Reason)
	}
}

// BenchmarkBurst is 1,000 new guests who arrive at once.
func BenchmarkBurst(b *testing.B) {
	const guests = 1000
	for range b.N {
		b.StopTimer()
		d := benchDesk(b)
		b.StartTimer()
		var arrivals sync.WaitGroup
		for range guests {
			arrivals.Go(func() { d.join(Request{}) })
		}
		arrivals.Wait()
		b.StopTimer()
		d.end()
	}
	b.ReportMetric(float64(guests*b.N)/b.Elapsed().Seconds(), "joins/s")
}

// BenchmarkColdRoom is one guest after another, each into a room that has never run.
func BenchmarkColdRoom(b *testing.B) {
	d := benchDesk(b)
	defer d.end()
	var took []time.Duration
	for b.Loop() {
		began := time.Now()
		d.join(Request{Room: fmt.Sprint("court:", len(took)+1)})
		took = append(took, time.Since(began))
	}
	b.ReportMetric(slices.Max(took).Seconds()*1000, "slowest-ms")
}

// BenchmarkRanking is the most that choosing among 10,000 rooms can cost an arrival.
func BenchmarkRanking(b *testing.B) {
	d := benchDesk(b)
	defer d.end()
	for b.Loop() {
		d.vacancies.rank(d.vacancies.worlds[0], time.Now())
	}
}
