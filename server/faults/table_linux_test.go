package faults

import (
	"fmt"
	"time"
)

var tabledLevels = []string{rooms, connections, heap, resident, goroutines, journalSize, recentReceipts}

// table prints a soak as it goes.
type table struct {
	began time.Time
	done  map[string]int // As of the last line.
}

func newTable() *table {
	fmt.Print("minute")
	for _, column := range append(tabledLevels, activities...) {
		fmt.Print("  ", column)
	}
	fmt.Println()
	return &table{began: time.Now()}
}

// add prints the medians of some samples, and what was done since the last line. It returns what was not done at all.
func (t *table) add(samples []sample) (missing []string) {
	fmt.Printf("%6.0f", time.Since(t.began).Minutes())
	for _, name := range tabledLevels {
		fmt.Printf("  %*.*f", len(name), decimalsOf(name), median(seriesOf(samples, name)))
	}
	done := samples[len(samples)-1].done
	for _, activity := range activities {
		fmt.Printf("  %*d", len(activity), done[activity]-t.done[activity])
		// Nobody can have been away for long enough by the first line.
		if done[activity] == t.done[activity] && (t.done != nil || activity != "leaves" && activity != "returns") {
			missing = append(missing, activity)
		}
	}
	fmt.Println()
	t.done = done
	return missing
}

func decimalsOf(level string) int {
	if level == heap || level == journalSize {
		return 1
	}
	return 0
}
