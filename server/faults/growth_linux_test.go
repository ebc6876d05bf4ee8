package faults

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"
)

const (
	// A level may rise by this share, and by one, which a few rows do by chance.
	allowedRise = 0.2
	// A shorter soak is mostly warming up, and fewer samples have no median to speak of.
	shortestJudged, fewestJudged = 15 * time.Minute, 24

	// An emptied node may keep this much more than it started with: connections to the database, and the worlds that it has loaded.
	spareGoroutines, spareFiles, spareHeap = 8, 8, 4
)

func seriesOf(samples []sample, level string) (series []float64) {
	for _, s := range samples {
		series = append(series, s.levels[level])
	}
	return series
}

func median(series []float64) float64 {
	sorted := slices.Sorted(slices.Values(series))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// atMeanLoad takes out of a series what the loads explain. They are fitted by least squares together
// with time, one term after another, so that growth is not put down to a load that happens to rise.
func atMeanLoad(series []float64, loads ...[]float64) []float64 {
	const rounds = 1000
	times := make([]float64, len(series))
	for i := range times {
		times[i] = float64(i)
	}
	rest, adjusted := centred(series), slices.Clone(series)
	for range rounds {
		for k, term := range append([][]float64{times}, loads...) {
			term = centred(term)
			slope := dot(rest, term) / max(dot(term, term), math.SmallestNonzeroFloat64)
			for i := range term {
				if rest[i] -= slope * term[i]; k > 0 {
					adjusted[i] -= slope * term[i]
				}
			}
		}
	}
	return adjusted
}

func centred(series []float64) (offsets []float64) {
	mean := dot(series, slices.Repeat([]float64{1}, len(series))) / float64(len(series))
	for _, value := range series {
		offsets = append(offsets, value-mean)
	}
	return offsets
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// atPeakPace scales the journal's sizes to the most receipts that it ever had to hold, since PostgreSQL's files do not shrink.
func atPeakPace(sizes, receipts []float64) (scaled []float64) {
	for i, size := range sizes {
		scaled = append(scaled, size*slices.Max(receipts)/slices.Max(receipts[:i+1]))
	}
	return scaled
}

// levelsOff leaves out the first fifth as warming up, and compares the first third of the rest with the last.
func levelsOff(series []float64) (early, late float64, ok bool) {
	warm := series[len(series)/5:]
	third := len(warm) / 3
	early, late = median(warm[:third]), median(warm[len(warm)-third:])
	return early, late, late <= early*(1+allowedRise)+1
}

func (s *soak) checkLevels() {
	if *duration < shortestJudged {
		fmt.Printf("NOT CHECKED: whether anything levels off. That takes %v.\n", shortestJudged)
		return
	}
	if len(s.samples) < fewestJudged {
		s.t.Errorf("the machine was too busy: there are %d samples, and judging them takes %d", len(s.samples), fewestJudged)
		return
	}
	for _, level := range slices.Sorted(maps.Keys(s.samples[0].levels)) {
		series := seriesOf(s.samples, level)
		switch level {
		case rooms, players, connections, recentReceipts:
			continue
		case journalSize:
			series = atPeakPace(series, seriesOf(s.samples, recentReceipts))
		case heap, resident, goroutines, files:
			series = atMeanLoad(series, seriesOf(s.samples, rooms), seriesOf(s.samples, players), seriesOf(s.samples, connections))
		}
		if early, late, ok := levelsOff(series); !ok {
			s.t.Errorf("%s keeps growing: from %.1f to %.1f", level, early, late)
		} else if slices.Contains(tabledLevels, level) {
			fmt.Printf("Level: %s, from %.1f to %.1f.\n", level, early, late)
		}
	}
}

// checkRest finds leaks too small to show beside the load: with everyone gone, the survivor must be as it was before they came.
func (s *soak) checkRest(unused map[string]float64) {
	spare, levels := map[string]float64{goroutines: spareGoroutines, files: spareFiles, heap: spareHeap}, s.measure()
	over := func(level string) bool { return levels[level] > unused[level]+spare[level] }
	names := slices.Sorted(maps.Keys(spare))
	for deadline := time.Now().Add(patience); slices.ContainsFunc(names, over) && time.Now().Before(deadline); levels = s.measure() {
		time.Sleep(5 * time.Second)
	}
	s.keepProfiles("emptied")
	for _, level := range names {
		fmt.Printf("At rest: %s, %.*f before and %.*f after.\n", level, decimalsOf(level), unused[level], decimalsOf(level), levels[level])
		if over(level) {
			s.t.Errorf("with everyone gone, %s is over %v above where it began", level, spare[level])
		}
	}
}

func TestGrowthIsToldFromLevellingOff(t *testing.T) {
	swing := func(i float64) float64 { return 30 * math.Sin(i) }
	for name, c := range map[string]struct {
		at     func(i float64) float64
		levels bool
	}{
		"none at all":             {func(float64) float64 { return 0 }, true},
		"swinging":                {func(i float64) float64 { return 100 + swing(i) }, true},
		"warming up":              {func(i float64) float64 { return 100 - 100*math.Exp(-i/8) }, true},
		"a spike at the end":      {func(i float64) float64 { return 100 + 500*math.Floor(i/87) }, true},
		"a row for each restart":  {func(i float64) float64 { return 3 + i/2 }, false},
		"a leak under swings":     {func(i float64) float64 { return 100 + 0.8*i + swing(i) }, false},
		"a leak that starts late": {func(i float64) float64 { return 100 + 2*max(0, i-60) }, false},
		"slowing, without an end": {func(i float64) float64 { return 10 * math.Sqrt(i) }, false},
	} {
		series := make([]float64, 90)
		for i := range series {
			series[i] = c.at(float64(i))
		}
		if early, late, ok := levelsOff(series); ok != c.levels {
			t.Errorf("%s: from %.1f to %.1f, and levels off: %v", name, early, late, ok)
		}
	}
}

func TestALeakIsToldFromARisingLoad(t *testing.T) {
	for leak, levels := range map[float64]bool{0: true, 1.5: false} {
		var series, load []float64
		for i := range 90 {
			load = append(load, float64(i/20+i%3))
			series = append(series, 50+20*load[i]+leak*float64(i))
		}
		if early, late, ok := levelsOff(atMeanLoad(series, load, make([]float64, len(load)))); ok != levels {
			t.Errorf("leaking %v: from %.1f to %.1f, and levels off: %v", leak, early, late, ok)
		}
	}
}

func TestSpaceThatIsNotUsedAgainIsToldFromAFasterPace(t *testing.T) {
	for wasted, levels := range map[float64]bool{0: true, 0.2: false} {
		var sizes, receipts []float64
		for i := range 90 {
			receipts = append(receipts, float64(3000+3000*(i/45)))
			sizes = append(sizes, receipts[i]/1000+wasted*float64(i*i)/45)
		}
		if early, late, ok := levelsOff(atPeakPace(sizes, receipts)); ok != levels {
			t.Errorf("wasting %v: from %.1f to %.1f, and levels off: %v", wasted, early, late, ok)
		}
	}
}
