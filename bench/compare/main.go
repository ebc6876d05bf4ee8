// Compare runs Wayfare's physics scenes, or its crowds, and the peers' in turn, and
// prints a table of their medians. Run it from the repository's root.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	rounds := flag.Int("rounds", 3, "how many times each engine runs each scene")
	scenes := flag.String("scenes", "carts-256,carts-2560,yard,stacks,walkers", "the scenes to run")
	crowds := flag.String("crowds", "", "the sizes of crowd to run in place of the scenes, among 64, 128 and 256")
	flag.Parse()
	comparison, names := compareScenes, *scenes
	if *crowds != "" {
		comparison, names = compareCrowds, *crowds
	}
	if err := compare(comparison, strings.Split(names, ","), *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

// compare builds the benchmarks, for a comparison to run.
func compare(comparison func(binary string, names []string, rounds int) error, names []string, rounds int) (err error) {
	if rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	dir, err := os.MkdirTemp("", "wayfare-compare")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	binary := filepath.Join(dir, "bench.test")
	if _, err := output("go", "test", "-c", "-o", binary, "./bench"); err != nil {
		return err
	}
	return comparison(binary, names, rounds)
}

func compareScenes(binary string, scenes []string, rounds int) error {
	var results []result
	for round := 1; round <= rounds; round++ {
		for _, scene := range scenes {
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round, rounds, scene)
			for _, engine := range engines {
				r, err := run(binary, engine, scene)
				if err != nil {
					return err
				}
				results = append(results, r)
			}
		}
	}
	fmt.Print(table(scenes, results))
	return nil
}

func run(binary, engine, scene string) (r result, err error) {
	if engine == ours {
		text, err := output(binary, "-test.run=^$", "-test.bench=^BenchmarkScene$/^"+scene+"$", "-test.benchtime=600x")
		if err != nil {
			return r, err
		}
		return parseBenchmark(scene, string(text))
	}
	text, err := output("bench/peers/run", engine, "--scene", scene)
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	return r, err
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
