package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

const colyseus = "colyseus"

// crowdRuns holds a figure from each round.
type crowdRuns map[crowdFigure][]float64

// crowdFigure is named as in BenchmarkCrowd: "256", "websocket", "cpu-ms/s".
type crowdFigure struct{ size, server, unit string }

func compareCrowds(binary string, sizes []string, rounds int) error {
	runs := crowdRuns{}
	for round := 1; round <= rounds; round++ {
		for _, size := range sizes {
			fmt.Fprintf(os.Stderr, "round %d of %d: a crowd of %s\n", round, rounds, size)
			if err := runs.run(binary, size); err != nil {
				return err
			}
		}
	}
	fmt.Print(runs.table(sizes))
	return nil
}

func (r crowdRuns) run(binary, size string) error {
	if size == "64" || size == "256" {
		text, err := output("bench/peers/run", colyseus, "--scene", "crowd-"+size)
		if err == nil {
			err = r.addPeer(size, text)
		}
		if err != nil {
			return err
		}
	}
	text, err := output(binary, "-test.run=^$", "-test.bench=^BenchmarkCrowd$/^"+size+"$", "-test.benchtime=1x")
	if err != nil {
		return err
	}
	return r.addBenchmarks(size, string(text))
}

func (r crowdRuns) add(figure crowdFigure, value float64) { r[figure] = append(r[figure], value) }

func (r crowdRuns) addPeer(size string, text []byte) error {
	var peer struct {
		CPU   float64 `json:"cpu_ms_per_s"`
		Bytes float64 `json:"bytes_out_per_client_s"`
		OK    bool    `json:"ok"`
	}
	if err := json.Unmarshal(text, &peer); err != nil || !peer.OK {
		return fmt.Errorf("the peer did not serve its clients; is the machine busy?\n%s", text)
	}
	r.add(crowdFigure{size, colyseus, "cpu-ms/s"}, peer.CPU)
	r.add(crowdFigure{size, colyseus, "B/client/s"}, peer.Bytes)
	return nil
}

func (r crowdRuns) addBenchmarks(size, text string) error {
	err := fmt.Errorf("there is no crowd of %q", size)
	for line := range strings.Lines(text) {
		line, ok := strings.CutPrefix(line, "BenchmarkCrowd/"+size+"/")
		words := strings.Fields(line)
		for i := 2; ok && i+1 < len(words); i += 2 {
			var value float64
			if value, err = strconv.ParseFloat(words[i], 64); err != nil {
				return err
			}
			server, _, _ := strings.Cut(words[0], "-")
			r.add(crowdFigure{size, server, words[i+1]}, value)
		}
	}
	return err
}

func (r crowdRuns) median(figure crowdFigure) (float64, bool) {
	if len(r[figure]) == 0 {
		return 0, false
	}
	return slices.Sorted(slices.Values(r[figure]))[len(r[figure])/2], true
}

// table returns Markdown, with the median of each figure.
func (r crowdRuns) table(sizes []string) string {
	var b strings.Builder
	b.WriteString("| Clients | Server | CPU, ms/s | Bytes a client, a second | Nearby updates a second | Stalest, ms |\n")
	b.WriteString("| ---: | --- | ---: | ---: | ---: | ---: |\n")
	for _, size := range sizes {
		for _, row := range [...]struct{ server, against string }{{colyseus, ""}, {"websocket", colyseus}, {"bare", ""}, {"webtransport", "bare"}} {
			if _, ran := r.median(crowdFigure{size, row.server, "cpu-ms/s"}); !ran {
				continue
			}
			fmt.Fprintf(&b, "| %s | %s |", size, row.server)
			for _, column := range [...]struct{ unit, format string }{
				{"cpu-ms/s", " %.0f"}, {"B/client/s", " %.0f"}, {"nearby-updates/s", " %.1f"}, {"stalest-ms", " %.0f"},
			} {
				value, measured := r.median(crowdFigure{size, row.server, column.unit})
				if measured {
					fmt.Fprintf(&b, column.format, value)
				}
				if other, ok := r.median(crowdFigure{size, row.against, column.unit}); ok && measured {
					fmt.Fprintf(&b, " (%.3f)", value/other)
				}
				b.WriteString(" |")
			}
			b.WriteString("\n")
		}
	}
	return b.String() + "\nIn brackets: the ratio to the row above.\n"
}
