package faults

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/wayfare/wayfare/journal"
)

var (
	duration = flag.Duration("duration", 30*time.Minute, "how long the soak's bots play")
	seed     = flag.Uint64("seed", 1, "chooses the soak's faults, and when its bots come and go")
)

const (
	// Diggers play in the quarries. Walkers are `wayfare bots`, and walk or drive from yard to yard.
	diggers, walkers = 48, 16
	lamps, carts     = 36 * halls, 2 * halls

	// A cycle is one fault, the recovery from it, and a sample. It takes longer on a busy machine.
	cycle = 20 * time.Second
	// An outage may end before the leases do, or after.
	longestOutage = 6 * time.Second
	// keepReceipts stands in for --keep-receipts, whose least is longer than the soak.
	keepReceipts = 2 * time.Minute
	// emptying is above the 60 s until travelers go dormant, and the 60 s more until their rooms are parked.
	emptying = 5 * time.Minute
)

// soak is a region whose first node, the survivor, is never restarted, since that would hide a leak.
type soak struct {
	*region
	random   *rand.Rand
	survivor *node
	ledger   *ledger
	craters  craters
	visits   visits
	audited  journal.Report // The last.
	samples  []sample
}

// BenchmarkSoak is `make soak`. It is a benchmark so that it runs only on demand.
func BenchmarkSoak(b *testing.B) {
	log, err := os.Create(filepath.Join(b.ArtifactDir(), "nodes.log"))
	check(b, err)
	b.Cleanup(func() { check(b, log.Close()) })
	s := &soak{region: startRegion(b, "testdata/soak/region.json", 3, 0, log), random: rand.New(rand.NewPCG(*seed, 0))}
	s.survivor, s.ledger = s.nodes[0], newLedger(b, s.postgres.URL)
	unused := s.measureUnused()
	s.keepProfiles("unused")

	finishWalking, finishDigging := s.crowd(walkers, "--drive"), s.dig()
	s.endure()
	s.keepProfiles("busy")
	finishDigging()
	finishWalking()
	s.awaitEmptiness()

	s.checkMoves()
	s.checkCraters()
	s.checkCensus()
	s.checkLevels()
	s.checkRest(unused)
	b.ReportMetric(0, "ns/op")
}

// dig keeps the diggers coming and going. When finish returns, each has put its lamp down and left.
func (s *soak) dig() (finish func()) {
	open, closeDoors := context.WithCancel(s.t.Context())
	var places sync.WaitGroup
	for place := range diggers {
		places.Go(func() { s.takeTurns(open, place) })
	}
	s.t.Cleanup(places.Wait)
	return func() {
		closeDoors()
		places.Wait()
	}
}

// endure deals the faults from a shuffled deck, so that every part of the run has the same of each.
func (s *soak) endure() {
	mortal := func() *node { return s.nodes[1+s.random.IntN(len(s.nodes)-1)] }
	deck := []func(){
		func() { s.strike(kill, mortal()) },
		func() { s.strike(kill, mortal()) },
		func() { s.strike(drain, mortal()) },
		// It would otherwise gather the rooms, and never give one up.
		func() { s.strike(freeze, s.survivor) },
		func() { s.interruptDatabase("crashes", s.postgres.Crash) },
		func() { s.interruptDatabase("is shut down", s.postgres.Shutdown) },
	}
	table := newTable()
	for i := 0; time.Since(table.began) < *duration; i++ {
		if i%len(deck) == 0 {
			s.random.Shuffle(len(deck), func(a, b int) { deck[a], deck[b] = deck[b], deck[a] })
		}
		over := time.After(cycle)
		time.Sleep(s.upTo(cycle / 5))
		deck[i%len(deck)]()
		s.awaitHealth()
		<-over
		s.samples = append(s.samples, s.sample())
		if (i+1)%len(deck) == 0 {
			for _, activity := range table.add(s.samples[i+1-len(deck):]) {
				s.t.Errorf("there were no %s in the last %d cycles", activity, len(deck))
			}
		}
	}
}

func (s *soak) upTo(most time.Duration) time.Duration {
	return time.Duration(s.random.Int64N(int64(most)))
}

func (s *soak) strike(f fault, victim *node) {
	s.logf("=== %s: %s", victim.address, f.name)
	mend := f.strike(s.region, victim)
	time.Sleep(s.upTo(longestOutage))
	s.logf("=== mended")
	mend()
}

func (s *soak) interruptDatabase(how string, halt func()) {
	s.logf("=== the database %s", how)
	halt()
	time.Sleep(s.upTo(longestOutage))
	s.postgres.Recover()
	s.logf("=== the database is back")
}

func (s *soak) awaitEmptiness() {
	s.logf("=== everyone has left")
	for _, n := range s.nodes {
		s.poll(2*time.Second, emptying, fmt.Sprint(n.address, " parks its rooms"), func() bool { return s.figure(s.get(n, "/metrics"), "wayfare_rooms") == 0 })
	}
	s.ledger.read()
}
