package main

import (
	"strings"
	"testing"
)

func TestTheRatioIsToTheFastestPeerThatPasses(t *testing.T) {
	var results []result
	for _, mean := range []string{"900", "100", "90.5"} {
		r, err := parseBenchmark("yard", "BenchmarkScene/yard-2  600  1 ns/op  150 p99-us  "+mean+" us/tick\nPASS")
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, r)
	}
	results = append(results, result{"bullet", "yard", 200, 250, false}, result{"rapier", "yard", 450, 500, true}, result{"jolt", "yard", 600, 700, true})

	want := "| yard | 100 (150) | 200 (250), fails | 450 (500) | 600 (700) | 4.5 |"
	if got := table([]string{"yard"}, results); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
	if _, err := parseBenchmark("garden", "PASS"); err == nil {
		t.Error("an unknown scene gave a result")
	}
}
