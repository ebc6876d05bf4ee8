// Package schema reads JSON files, as people save them, into Go types that
// declare what is allowed, and reports every problem with its place.
//
// A field of a file is one line of a struct:
//
//	Speed float32 `json:"speed" range:"0.5 40" default:"4"`
//
// The tags are:
//
//	json      the field's name
//	required  "true" if it must be there
//	range     the least and greatest number; on a list, of its elements
//	count     the least and greatest length of a list or map
//	choices   the allowed texts
//	default   the value of an absent field, as JSON
//
// A type that many fields share gives its rule once, as a [Ruled]. A struct
// that embeds a [Node] learns where in the file it came from.
package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// MaxProblems is the most problems that a Report lists. It counts the rest.
const MaxProblems = 100_000

// Place is a spot in a file.
type Place struct {
	File         string
	Line, Column int    // from 1, in characters; 0 for the file as a whole
	Field        string // like objects[2].box; empty for the file as a whole
}

// String returns "file:line:column: field", without the parts that are unset.
func (p Place) String() string {
	s := p.File
	if p.Line > 0 {
		s += fmt.Sprintf(":%d:%d", p.Line, p.Column)
	}
	if p.Field != "" {
		s += ": " + p.Field
	}
	return s
}

// Problem is one thing that is wrong with a file.
type Problem struct {
	Place
	Message string // what is wrong, then what is allowed
}

// String returns the place and the message, on one line.
func (p Problem) String() string { return p.Place.String() + ": " + p.Message }

// Problems is everything that is wrong with a file and the files that it names.
type Problems []Problem //nolint:errname // It reads as what it is: a list.

// Error returns one line for each problem.
func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i := range p {
		lines[i] = p[i].String()
	}
	return strings.Join(lines, "\n")
}

// Report collects problems. Its zero value is empty and ready.
type Report struct {
	problems Problems
	seen     map[Problem]bool
	omitted  int
}

// Addf records a problem, unless the same one is there already.
func (r *Report) Addf(place Place, format string, args ...any) {
	if r.full() {
		r.omitted++
		return
	}
	problem := Problem{Place: place, Message: fmt.Sprintf(format, args...)}
	if r.seen[problem] {
		return
	}
	if r.seen == nil {
		r.seen = map[Problem]bool{}
	}
	r.seen[problem] = true
	r.problems = append(r.problems, problem)
}

func (r *Report) full() bool { return len(r.problems) >= MaxProblems }

// Err returns the [Problems] in order of file and position, or nil if there are none.
func (r *Report) Err() error {
	if len(r.problems) == 0 {
		return nil
	}
	problems := slices.Clone(r.problems)
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	if r.omitted > 0 {
		problems = append(problems, Problem{
			Place:   Place{File: problems[len(problems)-1].File},
			Message: fmt.Sprintf("%d more problems are not listed", r.omitted),
		})
	}
	return problems
}
