// Package assets reads the files that authors write (worlds, scenarios and
// regions), compiles worlds into levels, and holds the built-in worlds.
//
// Every function that reads a file fails with [Problems], which lists all that
// is wrong in one go. docs/worlds.md is the reference of the files.
package assets

import (
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
)

type (
	// Problems is an error that lists everything wrong with a file and the
	// files that it names, one line for each [Problem].
	Problems = schema.Problems //nolint:errname // It reads as what it is: a list.

	// Problem is one mistake: struct{ Place; Message string }. It prints as
	// "file:line:column: field: what is wrong; allowed: values".
	Problem = schema.Problem

	// Place is a spot in a file: struct{ File string; Line, Column int; Field string }.
	// It prints as "file:line:column: field".
	Place = schema.Place
)

const (
	kindWorld    = "world"
	kindScenario = "scenario"
	kindRegion   = "region"
)

// Check validates a file and those that it names. It tells from the file's
// fields whether its kind is "world", "scenario" or "region". The kind is empty
// if the file cannot be read as JSON.
//
// Once all else is sound, it also demands clear floor beyond each walk-through
// doorway. Loading does not: such a world runs, and a blocked doorway stops those who try it.
func Check(path string) (kind string, err error) {
	verdict := Catalog{}.CheckTogether([]string{path})[0]
	return verdict.Kind, verdict.Err
}

// Verdict is what [Catalog.CheckTogether] finds of one file.
type Verdict struct {
	Kind string
	Err  error
	// Doubts are a lone world's doorways to worlds that were not among the files,
	// and the releases that a region names and that were out of reach.
	Doubts Problems
}

// CheckTogether is [Check] for several files. It also follows doorways from one world file
// to another. Regions may name the catalog's worlds and releases.
func (c Catalog) CheckTogether(paths []string) []Verdict {
	verdicts, loaders, given := make([]Verdict, len(paths)), make([]loader, len(paths)), atlas{}
	for i, path := range paths {
		l := &loaders[i]
		c.stock(l)
		if verdicts[i].Kind = l.anyKind(path); verdicts[i].Kind == kindWorld && l.linked != nil {
			given[l.linked[0].level.ID] = hosted{world: l.linked[0]}
		}
	}
	for i := range paths {
		l := &loaders[i]
		sound := l.report.Err() == nil
		for _, w := range l.linked {
			if verdicts[i].Kind == kindWorld {
				l.doubts = l.linkAbroad(w, given)
			}
			if sound {
				l.checkClearance(w)
			}
		}
		verdicts[i].Err, verdicts[i].Doubts = l.report.Err(), l.doubts
	}
	return verdicts
}

// anyKind compiles a file, and returns its kind.
func (l *loader) anyKind(path string) (kind string) {
	root, ok := l.open(path, schema.Node{})
	if !ok {
		return ""
	}
	switch kind = kindOf(root, kindWorld); kind {
	case kindScenario:
		l.scenario(root)
	case kindRegion:
		l.region(root)
	default:
		l.linkAlone(compileWorld(folderOf(path), root))
	}
	return kind
}

// kindOf returns the kind that knows the most of a file's fields, so that a
// misspelt field does not change it. A tie goes to the presumed kind.
func kindOf(root schema.Node, presumed string) string {
	votes := map[string]int{
		kindWorld:    countKnown[worldFile](root),
		kindScenario: countKnown[scenarioFile](root),
		kindRegion:   countKnown[regionFile](root),
	}
	// Scenarios and regions both have "worlds", but what is in it differs.
	if first := root.At("worlds").Index(0); root.Has("worlds") && (first.Has("file") || first.Has("builtin") || first.Has("release")) {
		votes[kindRegion]++
	}
	best := presumed
	for _, kind := range []string{kindWorld, kindScenario, kindRegion} {
		if votes[kind] > votes[best] {
			best = kind
		}
	}
	return best
}

func countKnown[T any](root schema.Node) (count int) {
	fields := schema.Fields[T]()
	for key := range root.Keys() {
		if slices.Contains(fields, key) {
			count++
		}
	}
	return count
}
