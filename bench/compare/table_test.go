package main

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

func yard(t *testing.T) ([]row, results) {
	t.Helper()
	r := results{}
	for _, mean := range []string{"900", "100", "90.5"} {
		if err := r.addBenchmarks("goos: linux\nBenchmarkScene/yard-2  600  150 p99-us  "+mean+" us/tick\nPASS", "-2"); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(
		r.addPeer(peer{"Rapier", "yard"}, []byte(`{"us_per_tick": 450, "ok": true}`)),
		r.addPeer(peer{"Jolt", "yard"}, []byte(`{"us_per_tick": 1800, "ok": true}`)),
	); err != nil {
		t.Fatal(err)
	}
	if r.addPeer(peer{"Bullet", "yard"}, []byte(`{"us_per_tick": 200, "ok": false}`)) == nil || r.addBenchmarks("PASS", "") == nil {
		t.Error("a peer that failed, or a benchmark that did not run, gave a result")
	}
	return scene("yard", "Yard", 5).rows, r
}

func TestTheRatioIsToTheFastestPeerThatPasses(t *testing.T) {
	rows, r := yard(t)
	tail := figure{"Scene/yard", "p99-us"}
	rows = append(rows, row{"Tail", tail, nil, 4000}, row{"Over", tail, bare("Mean", rows[0].of), 3}, row{"Alone", tail, bare("Gone", figure{}), 3}, row{label: "Lost"})
	want := `| Yard, µs a tick | 100 | Rapier 450; Jolt 1,800 | 1/4.5 | 1/5 | no |
| Tail | 150 | | | 4,000 | yes |
| Over | 150 | Mean 100 | 1.5 | 3 | yes |
| Alone | 150 | not run | | 3 | |
| Lost | failed | | | | no |
`
	if got := table(rows, r); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestBarsAreToScale(t *testing.T) {
	var picture struct {
		Rects []struct {
			Width string `xml:"width,attr"`
		} `xml:"rect"`
	}
	err := xml.Unmarshal([]byte(plot(yard(t))), &picture)
	if got, want := fmt.Sprint(picture.Rects, err), "[{100%} {30.0} {135.0} {540.0}] <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestThePageHasEveryRow(t *testing.T) {
	text, err := os.ReadFile("../../" + page)
	if err != nil {
		t.Fatal(err)
	}
	published := tableInPage.FindString(string(text))
	for _, g := range plan() {
		for _, row := range g.rows {
			if !strings.Contains(published, "| "+row.label+" |") {
				t.Errorf("%s lacks %q: run make bench ARGS=-write", page, row.label)
			}
		}
	}
}
