// Package doctor checks what a server needs of its machine, and says what to do about each lack.
package doctor

import "fmt"

// Verdict is how a check came out.
type Verdict string

// A server runs with a warning, and not with a failure.
const (
	Passed Verdict = "ok"
	Warned Verdict = "warning"
	Failed Verdict = "FAILED"
)

// Finding is the result of one check.
type Finding struct {
	Verdict               Verdict
	Subject, Fact, Remedy string
}

// String returns one line, and another for the remedy.
func (f Finding) String() string {
	text := fmt.Sprintf("%-8s %-12s %s\n", f.Verdict, f.Subject, f.Fact)
	if f.Remedy != "" {
		text += fmt.Sprintf("%21s → %s\n", "", f.Remedy)
	}
	return text
}

func pass(subject, fact string) Finding { return Finding{Passed, subject, fact, ""} }

// Warn returns a warning.
func Warn(subject, fact, remedy string) Finding { return Finding{Warned, subject, fact, remedy} }

func fail(subject, fact, remedy string) Finding { return Finding{Failed, subject, fact, remedy} }
