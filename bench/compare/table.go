package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const ours = "wayfare"

var engines = []string{ours, "bullet", "rapier", "jolt"}

// result is one run, as the peers' runners print it.
type result struct {
	Engine string  `json:"engine"`
	Scene  string  `json:"scene"`
	Mean   float64 `json:"us_per_tick"`
	P99    float64 `json:"p99_us"`
	OK     bool    `json:"ok"`
}

// parseBenchmark reads the output of go test, which would have failed had a check.
func parseBenchmark(scene, text string) (result, error) {
	r, words := result{Engine: ours, Scene: scene, OK: true}, strings.Fields(text)
	for unit, metric := range map[string]*float64{"us/tick": &r.Mean, "p99-us": &r.P99} {
		i := slices.Index(words, unit)
		if i < 1 {
			return r, fmt.Errorf("there is no scene %q", scene)
		}
		var err error
		if *metric, err = strconv.ParseFloat(words[i-1], 64); err != nil {
			return r, err
		}
	}
	return r, nil
}

// table returns Markdown, with each engine's median run of each scene.
func table(scenes []string, results []result) string {
	var b strings.Builder
	fmt.Fprintf(&b, "| Scene | %s | Times as fast |\n|%s\n", strings.Join(engines, " | "), strings.Repeat(" --- |", len(engines)+2))
	for _, scene := range scenes {
		fmt.Fprintf(&b, "| %s |", scene)
		fastest := math.Inf(1)
		for _, engine := range engines {
			r := median(results, engine, scene)
			fmt.Fprintf(&b, " %.0f (%.0f)%s |", r.Mean, r.P99, map[bool]string{false: ", fails"}[r.OK])
			if r.OK && engine != ours {
				fastest = min(fastest, r.Mean)
			}
		}
		fmt.Fprintf(&b, " %.1f |\n", fastest/median(results, ours, scene).Mean)
	}
	return b.String() + "\nMicroseconds a tick: mean (p99). The ratio is to the fastest peer that passes the scene's checks.\n"
}

func median(results []result, engine, scene string) result {
	runs := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.Engine != engine || r.Scene != scene })
	slices.SortFunc(runs, func(a, b result) int { return cmp.Compare(a.Mean, b.Mean) })
	return runs[len(runs)/2]
}
