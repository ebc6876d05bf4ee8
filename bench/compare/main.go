// Compare runs each benchmark that has a peer or an aim, in turn with that peer, and
// prints one table of the medians. Run it from the repository's root.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
)

const (
	page    = "docs/performance.md"
	picture = "docs/performance.svg"
)

func main() {
	rounds := flag.Int("rounds", 1, "how many times everything runs")
	only := flag.String("only", "", "a pattern that chooses groups by the names that are printed as they run, like physics or crowd")
	write := flag.Bool("write", false, "also put the table in "+page+", and its plot in "+picture)
	flag.Parse()
	if err := compare(*only, *rounds, *write); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func compare(only string, rounds int, write bool) error {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	groups := slices.DeleteFunc(plan(), func(g group) bool { return !chosen.MatchString(g.name) })
	switch {
	case len(groups) == 0:
		return fmt.Errorf("no group's name matches %q", only)
	case rounds < 1:
		return errors.New("-rounds must be at least 1")
	case write && only != "":
		return errors.New("-write needs every group, so leave out -only")
	}
	measured, failures := measure(groups, rounds)
	var rows []row
	for _, g := range groups {
		rows = append(rows, g.rows...)
	}
	fmt.Print(table(rows, measured))
	fmt.Println("\nLess is better. A ratio is Wayfare's figure over the least beside it: 1/10 is ten times as fast.")
	if write {
		return errors.Join(failures, publish(rows, measured))
	}
	return failures
}

// measure goes on after a failure, so that one busy moment does not waste the rest.
func measure(groups []group, rounds int) (measured results, failures error) {
	measured = results{}
	for round := 1; round <= rounds; round++ {
		for _, g := range groups {
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round, rounds, g.name)
			for _, r := range g.runs {
				failures = errors.Join(failures, r.measure(measured))
			}
		}
	}
	return measured, failures
}

var tableInPage = regexp.MustCompile(regexp.QuoteMeta(heading) + `(\|.*\n)*`)

func publish(rows []row, measured results) error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	if !tableInPage.Match(text) {
		return fmt.Errorf("%s has no table to replace", page)
	}
	return errors.Join(
		os.WriteFile(page, tableInPage.ReplaceAllLiteral(text, []byte(table(rows, measured))), 0o644),
		os.WriteFile(picture, []byte(plot(rows, measured)), 0o644))
}
