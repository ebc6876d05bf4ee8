package insight

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func warm(m *Monitor) *Stopwatch {
	w := m.Stopwatch("hall:1", "hall")
	w.Begin(pprof.WithLabels(context.Background(), pprof.Labels("room", "hall:1")))
	for range coldTicks {
		w.Wake("inputs")
		w.Ticked(0)
	}
	return w
}

func TestATickIsSplitBySystemWithWhatCameBeforeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := New()
		w := warm(m)
		w.Wake("activation")
		time.Sleep(4 * time.Millisecond)
		w.Rest()
		time.Sleep(time.Second)
		w.Wake("physics")
		time.Sleep(time.Millisecond)
		w.Code("the script")
		time.Sleep(5 * time.Millisecond)
		w.Code("")
		time.Sleep(time.Millisecond)
		w.Ticked(61)
		m.review()
		want := []SlowTick{{Tick: 61, At: time.Now().Add(-7 * time.Millisecond), Ms: 11, Systems: []Share{{"script", 5}, {"activation", 4}, {"physics", 2}}}}
		if diff := cmp.Diff(want, w.Slowest()); diff != "" {
			t.Error(diff)
		}
	})
}

func TestOnlyTheSlowestAreKeptAndNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := New()
		w := warm(m)
		kept := func(ticks ...uint64) (numbers []uint64) {
			for _, number := range ticks {
				w.Wake(fmt.Sprint("system ", number))
				time.Sleep(time.Duration(number%50+1) * time.Millisecond)
				w.Ticked(number)
			}
			m.review()
			for _, tick := range w.Slowest() {
				numbers = append(numbers, tick.Tick)
			}
			return numbers
		}
		if got := fmt.Sprint(kept(3, 9, 1, 4, 12, 2, 8, 7, 11, 5, 6, 10)); got != "[12 11 10 9 8 7 6 5]" {
			t.Errorf("got %s", got)
		}
		time.Sleep(Memory)
		if got := fmt.Sprint(kept(50)); got != "[50]" {
			t.Errorf("got %s", got)
		}
		for number := range uint64(maxSystems) {
			kept(100 + 50*number)
		}
		if kept(49); w.Slowest()[0].Systems[0].Name != "other" {
			t.Errorf("got %+v", w.Slowest()[0])
		}
	})
}

func TestACollectionIsChargedToItsTickAlone(t *testing.T) {
	m := New()
	w := warm(m)
	w.Wake("physics")
	runtime.GC()
	w.Ticked(1)
	w.Wake("physics")
	w.Ticked(2)
	m.review()
	for _, tick := range w.Slowest() {
		if (tick.GCMs > 0) != (tick.Tick == 1) || len(w.Slowest()) != 2 {
			t.Errorf("got %+v", w.Slowest())
		}
	}
}

func TestProfilesNameTheRoomAndTheSystem(t *testing.T) {
	w := warm(New())
	w.Wake("physics")
	defer w.Rest()
	w.Code("the hook OnJoin")
	var profile strings.Builder
	if err := pprof.Lookup("goroutine").WriteTo(&profile, 1); err != nil || !strings.Contains(profile.String(), `{"room":"hall:1", "system":"hook OnJoin"}`) {
		t.Errorf("got %v, %s", err, &profile)
	}
}

func tick(w *Stopwatch) {
	w.Wake("inputs")
	for _, phase := range []string{"movement", "physics", "aftermath", "requests", "crossings", "staging", "admission", "snapshots"} {
		w.Phase(phase)
	}
	w.Ticked(1)
}

func TestMeasuringATickAllocatesNothing(t *testing.T) {
	w := warm(New())
	if allocations := testing.AllocsPerRun(100, func() { tick(w) }); allocations > 0 {
		t.Errorf("got %v", allocations)
	}
}

func BenchmarkStopwatch(b *testing.B) {
	for w := warm(New()); b.Loop(); {
		tick(w)
	}
}

func TestRefusalsAreCountedByReasonAndBounded(t *testing.T) {
	m := New()
	w := warm(m)
	for i := range 2 * maxRefusals {
		w.Refused(fmt.Sprint("reason ", i), false)
		w.Refused("it is full", true)
		m.review()
	}
	m.Wrote(false, time.Millisecond, nil)
	m.Wrote(false, time.Second, errors.New("away"))
	totals, err := m.Totals()
	if got := m.Refusals(); len(got) != maxRefusals || got[0].Reason != "it is full" || got[0].Count != 2*maxRefusals {
		t.Errorf("got %+v", got)
	}
	if commits := totals.Histograms["wayfare_commit_seconds"]; err != nil || totals.Crossings["aborted"] != 2*maxRefusals || commits[3] != 0 || commits[4] != 1 || commits[len(Bounds)] != 1 {
		t.Errorf("got %+v, %v", totals, err)
	}
}
