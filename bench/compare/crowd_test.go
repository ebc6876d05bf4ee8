package main

import (
	"errors"
	"strings"
	"testing"
)

func TestEachTransportIsSetBesideItsOwnPeer(t *testing.T) {
	runs := crowdRuns{}
	for _, cpu := range []string{"900", "200", "150.5"} {
		if err := errors.Join(
			runs.addPeer("256", []byte(`{"cpu_ms_per_s": 400, "bytes_out_per_client_s": 160000, "ok": true}`)),
			runs.addBenchmarks("256", "goos: linux\n"+
				"BenchmarkCrowd/256/websocket-2  1  20000 B/client/s  "+cpu+" cpu-ms/s  29.5 nearby-updates/s  200 stalest-ms\n"+
				"BenchmarkCrowd/256/webtransport-2  1  600 cpu-ms/s\nBenchmarkCrowd/256/bare  1  500 cpu-ms/s\nPASS\n"),
		); err != nil {
			t.Fatal(err)
		}
	}
	want := "| 256 | colyseus | 400 | 160000 | | |\n| 256 | websocket | 200 (0.500) | 20000 (0.125) | 29.5 | 200 |\n" +
		"| 256 | bare | 500 | | | |\n| 256 | webtransport | 600 (1.200) | | | |\n"
	if got := runs.table([]string{"256"}); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
	if runs.addPeer("256", []byte(`{"cpu_ms_per_s": 1, "ok": false}`)) == nil || runs.addBenchmarks("7", "PASS") == nil {
		t.Error("a failed peer, or an unknown crowd, gave a result")
	}
}
