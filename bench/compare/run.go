package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// figure names a number: a benchmark, without "Benchmark", and one of its units.
type figure struct{ benchmark, unit string }

// results has each figure from each round.
type results map[figure][]float64

func (r results) add(f figure, value float64) { r[f] = append(r[f], value) }

func (r results) median(f figure) (value float64, measured bool) {
	if len(r[f]) == 0 {
		return 0, false
	}
	return slices.Sorted(slices.Values(r[f]))[len(r[f])/2], true
}

// A run measures some figures, once.
type run interface {
	measure(into results) error
}

type goBench struct{ pkg, name, benchtime string }

func (b goBench) measure(into results) error {
	pattern := "^Benchmark" + strings.ReplaceAll(b.name, "/", "$/^") + "$"
	text, err := output("go", "test", b.pkg, "-vet=off", "-run=^$", "-bench="+pattern, "-benchtime="+b.benchtime)
	if err != nil {
		return err
	}
	return into.addBenchmarks(string(text), processorSuffix())
}

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark(\S+)\s+\d+\s+(.*)`)

// addBenchmarks reads the output of go test, which ends each name with a suffix.
func (r results) addBenchmarks(text, suffix string) error {
	lines := benchmarkLine.FindAllStringSubmatch(text, -1)
	if lines == nil {
		return fmt.Errorf("no benchmark ran:\n%s", text)
	}
	for _, line := range lines {
		for pair := range slices.Chunk(strings.Fields(line[2]), 2) {
			value, err := strconv.ParseFloat(pair[0], 64)
			if err != nil {
				return err
			}
			r.add(figure{strings.TrimSuffix(line[1], suffix), pair[len(pair)-1]}, value)
		}
	}
	return nil
}

func processorSuffix() string {
	if n := runtime.GOMAXPROCS(0); n > 1 {
		return fmt.Sprint("-", n)
	}
	return ""
}

type peer struct{ engine, scene string }

func (p peer) figure(unit string) other {
	return other{p.engine, figure{p.engine + "/" + p.scene, unit}, true}
}

// measure goes on without a peer that is not installed, or that fails the scene's checks.
func (p peer) measure(into results) error {
	text, err := output("bench/peers/run", strings.ToLower(p.engine), "--scene", p.scene)
	if err == nil {
		err = into.addPeer(p, text)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s is left out of %s: %v\n", p.engine, p.scene, err)
	}
	return nil
}

func (r results) addPeer(p peer, text []byte) error {
	var fields map[string]any
	if err := json.Unmarshal(text, &fields); err != nil || fields["ok"] != true {
		return fmt.Errorf("it fails the scene's checks: %s", text)
	}
	for unit, field := range fields {
		if value, isNumber := field.(float64); isNumber {
			r.add(p.figure(unit).of, value)
		}
	}
	return nil
}

func output(name string, args ...string) ([]byte, error) {
	command := exec.Command(name, args...)
	command.Stderr = os.Stderr
	text, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, text)
	}
	return text, nil
}
